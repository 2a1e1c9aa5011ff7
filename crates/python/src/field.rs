//! Distance fields.

use gradients::{Edit, Options, Sources};
use grid::{Grid, Layout, Movement, Pos, Rules};
use pyo3::prelude::*;

use crate::arguments::{Int, Object, OrRaise, each, wrong_value};
use crate::arrays::{Array, Map, array_of};
use crate::board::{Board, Keywords, StepCosts, unlocked};
use crate::positions::{Pair, area, pairs, position, positions};

/// The cost of the cheapest walk from any of `sources` to each tile: a Dijkstra map.
///
/// `sources` is a position `(x, y)`, several, or a boolean map, and `values` may give each a
/// starting value. A step costs its step cost times the tile that it enters. Walks lead away from
/// the sources, or with `towards` to them. The result is a `uint32` array shaped like `costs`, with
/// `UNREACHABLE` on barred tiles, on those that no walk reaches, and past `limit`.
#[pyfunction]
#[pyo3(
    signature = (costs, sources, step_costs=StepCosts::USUAL, *, values=None, limit=None, towards=false, **rules),
    text_signature = "(costs, sources, step_costs=(10, 14), *, values=None, limit=None, towards=False, **rules)"
)]
pub(crate) fn distances<'py>(
    costs: &Object<'py>,
    sources: &Object,
    step_costs: StepCosts,
    values: Option<&Object>,
    limit: Option<Int>,
    towards: bool,
    rules: Option<&Keywords>,
) -> PyResult<Array<'py, u32>> {
    let board = Board::new(costs, step_costs, rules)?;
    let (grid, walks) = (board.layout.grid(), Walks::new(limit, towards)?);
    let seeds = valued(board.layout, sources, values)?;
    let distances = board.with(|movement| Ok(widened(&walks.field(grid, &seeds, movement)?)))?;
    array_of(costs.py(), board.layout, distances)
}

/// The options of a field that are no part of its movement.
#[derive(Clone, Copy)]
struct Walks {
    limit: Option<u32>,
    towards: bool,
}

impl Walks {
    fn new(limit: Option<Int>, towards: bool) -> PyResult<Self> {
        Ok(Self { limit: limit.map(|limit| limit.amount("limit")).transpose()?, towards })
    }

    fn options(self, movement: Movement) -> Options {
        let options = if self.towards { Options::towards } else { Options::away }(movement);
        self.limit.map_or(options, |limit| options.limit(limit))
    }

    fn field(
        self,
        grid: Grid,
        seeds: &[(Pos, i32)],
        movement: Movement,
    ) -> PyResult<gradients::Field> {
        gradients::Field::compute(grid, Sources::valued(seeds), self.options(movement)).or_raise()
    }
}

fn valued(layout: Layout, sources: &Object, values: Option<&Object>) -> PyResult<Vec<(Pos, i32)>> {
    let sources = positions(layout, sources, "sources")?;
    let values = match values {
        Some(values) => each(values, "values", |value| starting_value(value.extract()?))?,
        None => vec![0; sources.len()],
    };
    if values.len() != sources.len() {
        let (sources, values) = (sources.len(), values.len());
        return Err(wrong_value(format!("there are {sources} sources, but {values} values")));
    }
    Ok(sources.into_iter().zip(values).collect())
}

fn starting_value(value: Int) -> PyResult<i32> {
    value.within("a starting value", 0..=i32::MAX)
}

fn widened(field: &gradients::Field) -> Vec<u32> {
    let mut values = vec![0; field.grid().area()];
    field.distances().write_to(&mut values);
    values
}

/// A distance field that is kept, and mended in place as the map and its sources change.
///
/// It takes the arguments of `distances`. Followed downhill it is a flow field, which leads any
/// number of units. An edit that is refused leaves it as it was.
#[pyclass(module = "margrave")]
pub(crate) struct Field {
    layout: Layout,
    rules: Rules,
    walks: Walks,
    field: gradients::Field,
}

#[pymethods]
impl Field {
    #[new]
    #[pyo3(
        signature = (costs, sources, step_costs=StepCosts::USUAL, *, values=None, limit=None, towards=false, **rules),
        text_signature = "(costs, sources, step_costs=(10, 14), *, values=None, limit=None, towards=False, **rules)"
    )]
    fn new(
        costs: &Object,
        sources: &Object,
        step_costs: StepCosts,
        values: Option<&Object>,
        limit: Option<Int>,
        towards: bool,
        rules: Option<&Keywords>,
    ) -> PyResult<Self> {
        let board = Board::new(costs, step_costs, rules)?;
        let (grid, walks) = (board.layout.grid(), Walks::new(limit, towards)?);
        let seeds = valued(board.layout, sources, values)?;
        let field = board.with(|movement| walks.field(grid, &seeds, movement))?;
        Ok(Self { layout: board.layout, rules: board.rules, walks, field })
    }

    /// A new `uint32` array of all distances, with `UNREACHABLE` where there is none.
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u32>> {
        array_of(py, self.layout, widened(&self.field))
    }

    /// The distance at `pos`, or `None`.
    fn distance(&self, pos: &Object) -> PyResult<Option<u32>> {
        Ok(self.field.get(self.at(pos)?))
    }

    /// The next tile from `pos` towards a source; `None` at the end, and where there is no way.
    fn downhill(&self, pos: &Object) -> PyResult<Option<Pair>> {
        Ok(self.field.downhill(self.at(pos)?).map(|next| self.layout.column_row(next)))
    }

    /// A cheapest path from `pos` to a source, both included; empty if there is no way.
    fn path(&self, pos: &Object) -> PyResult<Vec<Pair>> {
        Ok(pairs(self.layout, &self.field.straight_path(self.at(pos)?)))
    }

    /// The source that gives `pos` its distance, or `None`.
    fn nearest(&self, pos: &Object) -> PyResult<Option<Pair>> {
        Ok(self.field.nearest(self.at(pos)?).map(|source| self.layout.column_row(source)))
    }

    /// A new field that leads away from this one's sources: a flee map.
    ///
    /// Above 100 `percent`, it leads past a threat to open country and not into a corner. Its
    /// lowest value is 0.
    #[pyo3(signature = (percent=Int(120)), text_signature = "($self, percent=120)")]
    fn fleeing(&self, py: Python, percent: Int) -> PyResult<Self> {
        let (percent, mut field) = (percent.amount("percent")?, self.field.clone());
        unlocked(py, self.layout, || field.recompute(Sources::fleeing(&self.field, percent)))
            .or_raise()?;
        Ok(Self { rules: self.rules.clone(), field, ..*self })
    }

    /// Makes `pos` a source that starts at `value`.
    #[pyo3(signature = (pos, value=Int(0)), text_signature = "($self, pos, value=0)")]
    fn add_source(&mut self, pos: &Object, value: Int) -> PyResult<()> {
        self.repair(pos.py(), Edit::AddSource(self.at(pos)?, starting_value(value)?))
    }

    /// Makes `pos` no source.
    fn remove_source(&mut self, pos: &Object) -> PyResult<()> {
        self.repair(pos.py(), Edit::RemoveSource(self.at(pos)?))
    }

    /// Computes the field afresh from other sources, on the same map.
    #[pyo3(signature = (sources, values=None))]
    fn set_sources(&mut self, sources: &Object, values: Option<&Object>) -> PyResult<()> {
        let seeds = valued(self.layout, sources, values)?;
        unlocked(sources.py(), self.layout, || self.field.recompute(Sources::valued(&seeds)))
            .or_raise()
    }

    /// Gives `cost` to `area`, which is `(x, y, width, height)` or one position.
    #[pyo3(signature = (area, cost))]
    fn set_cost(&mut self, area: &Object, cost: Int) -> PyResult<()> {
        let (tiles, cost) = (self::area(self.layout, area)?, cost.cost()?);
        self.repair(area.py(), Edit::Terrain(tiles, cost))
    }

    /// Takes in the whole map anew, and mends what differs.
    fn update(&mut self, costs: &Object) -> PyResult<()> {
        let map = Map::new(costs, "costs", self.layout)?;
        let cells = map.cells()?;
        unlocked(costs.py(), self.layout, || {
            let costs = cells.costs()?;
            let movement = self.rules.movement(&costs);
            self.field.update_options(self.walks.options(movement)).or_raise()
        })
    }
}

impl Field {
    fn at(&self, pos: &Object) -> PyResult<Pos> {
        position(self.layout, pos, "pos")
    }

    fn repair(&mut self, py: Python, edit: Edit) -> PyResult<()> {
        unlocked(py, self.layout, || self.field.repair([edit])).or_raise()
    }
}
