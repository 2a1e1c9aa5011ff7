//! Influence maps.

use std::collections::BTreeMap;

use grid::{Pos, Terrain, choose};
use imap::{Falloff, Sight, Stamp, StampId};
use pyo3::prelude::*;

use crate::arguments::{Int, Object, OrRaise, wrong_value};
use crate::arrays::{Array, array_of};
use crate::board::{self, Board, Keywords, StepCosts, unlocked};
use crate::positions::{Pair, position};

#[derive(Clone, Copy)]
enum Spread {
    Walking,
    Steps,
    Disc,
    Sight,
}

const SPREADS: [(&str, Spread); 4] = [
    ("walking", Spread::Walking),
    ("steps", Spread::Steps),
    ("disc", Spread::Disc),
    ("sight", Spread::Sight),
];

const FALLOFFS: [(&str, Falloff); 3] = [
    ("constant", Falloff::Constant),
    ("linear", Falloff::Linear),
    ("quadratic", Falloff::Quadratic),
];

/// A [`Stamp`] that borrows no map.
#[derive(Clone, Copy)]
struct Mark {
    at: Pos,
    radius: u32,
    strength: u32,
    falloff: Falloff,
    spread: Spread,
}

impl Mark {
    fn on<T>(self, terrain: &Terrain, work: impl FnOnce(Stamp) -> T) -> T {
        let stamp = Stamp::new(self.at, self.radius, self.strength).falloff(self.falloff);
        let is_opaque = |tile| terrain.is_barred(tile);
        work(match self.spread {
            Spread::Walking => stamp.walking(terrain.movement()),
            Spread::Steps => stamp,
            Spread::Disc => stamp.straight(),
            Spread::Sight => stamp.straight().in_sight(Sight::new().opaque(&is_opaque)),
        })
    }
}

/// An influence map, such as of threat: on each tile, the sum of the stamps that reach it.
///
/// Every step costs 1 by default, so that a radius is in tiles on ground of cost 1.
#[pyclass(module = "margrave")]
pub(crate) struct Influence {
    terrain: Terrain,
    influence: imap::Influence,
    /// By the ids that Python knows, which count up from 0.
    marks: BTreeMap<i64, (StampId, Mark)>,
    next_id: i64,
}

#[pymethods]
impl Influence {
    #[new]
    #[pyo3(
        signature = (costs, step_costs=StepCosts(1, 1), **rules),
        text_signature = "(costs, step_costs=(1, 1), **rules)"
    )]
    fn new(costs: &Object, step_costs: StepCosts, rules: Option<&Keywords>) -> PyResult<Self> {
        let terrain = Board::new(costs, step_costs, rules)?.into_terrain()?;
        let influence = imap::Influence::new(terrain.grid());
        Ok(Self { terrain, influence, marks: BTreeMap::new(), next_id: 0 })
    }

    /// Puts a stamp of `strength` at `pos`, and gives its id.
    ///
    /// `falloff` is "constant", "linear" or "quadratic". It spreads by "walking", for which `radius`
    /// is a cost; through walls in "steps" or as a "disc"; or by "sight", as a disc that walls hide.
    #[pyo3(signature = (pos, radius, strength, *, falloff="linear", spread="walking"))]
    fn add(
        &mut self,
        pos: &Object,
        radius: Int,
        strength: Int,
        falloff: &str,
        spread: &str,
    ) -> PyResult<i64> {
        let mark = Mark {
            at: self.at(pos)?,
            radius: radius.amount("radius")?,
            strength: strength.amount("strength")?,
            falloff: choose("falloff", falloff, &FALLOFFS).or_raise()?,
            spread: choose("spread", spread, &SPREADS).or_raise()?,
        };
        let stamp = mark.on(&self.terrain, |stamp| self.influence.add(stamp)).or_raise()?;
        self.marks.insert(self.next_id, (stamp, mark));
        self.next_id += 1;
        Ok(self.next_id - 1)
    }

    /// Moves the stamp `id` to `pos`.
    #[pyo3(name = "move")]
    fn move_to(&mut self, id: Int, pos: &Object) -> PyResult<()> {
        let at = self.at(pos)?;
        let (id, mark) = self.marks.get_mut(&id.0).ok_or_else(|| no_such_stamp(id))?;
        mark.at = at;
        mark.on(&self.terrain, |stamp| self.influence.update(*id, stamp)).or_raise()
    }

    /// Takes the stamp `id` off the map.
    fn remove(&mut self, id: Int) -> PyResult<()> {
        let (id, _) = self.marks.remove(&id.0).ok_or_else(|| no_such_stamp(id))?;
        self.influence.remove(id).or_raise()
    }

    /// A new `uint32` map of the influence.
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u32>> {
        array_of(py, self.terrain.layout(), self.influence.values().to_vec())
    }

    /// The influence at `pos`.
    fn value(&self, pos: &Object) -> PyResult<u32> {
        Ok(self.influence.get(self.at(pos)?))
    }

    /// The tile with the least influence that a unit at `pos` can walk to within `budget`.
    fn safest_near(&mut self, pos: &Object, budget: Int) -> PyResult<Pair> {
        let (from, budget) = (self.at(pos)?, budget.amount("budget")?);
        let safest = self.influence.safest_near(from, budget, self.terrain.movement());
        Ok(self.terrain.layout().column_row(safest.or_raise()?))
    }

    /// Gives `cost` to `area`, which is `(x, y, width, height)` or one position.
    fn set_cost(&mut self, area: &Object, cost: Int) -> PyResult<()> {
        board::set_cost(&mut self.terrain, area, cost, |_, _| Ok(()))?;
        self.lay_anew(area.py())
    }

    /// Takes in the whole map anew.
    fn update(&mut self, costs: &Object) -> PyResult<()> {
        board::update(&mut self.terrain, costs, |_, _| Ok(()))?;
        self.lay_anew(costs.py())
    }
}

impl Influence {
    fn at(&self, pos: &Object) -> PyResult<Pos> {
        position(self.terrain.layout(), pos, "pos")
    }

    fn lay_anew(&mut self, py: Python) -> PyResult<()> {
        unlocked(py, self.terrain.layout(), || {
            let marks = self.marks.values();
            marks
                .filter(|(_, mark)| matches!(mark.spread, Spread::Walking | Spread::Sight))
                .try_for_each(|&(id, mark)| {
                    mark.on(&self.terrain, |stamp| self.influence.update(id, stamp))
                })
        })
        .or_raise()
    }
}

fn no_such_stamp(id: Int) -> PyErr {
    wrong_value(format!("no stamp has the id {}", id.0))
}
