//! The rules of a plan, spelt out with no thought for speed.

use alloc::collections::{BTreeMap, BTreeSet};

use grid::{Moves, Pos, Rect};

use super::Plan;

/// How a plan breaks the rules. Units are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// There is no path for this trip, or no trip for this path, or their ends differ.
    #[error("the path of unit {0} does not lead from its start to its goal")]
    Ends(usize),
    /// This unit is where no step has led, or where it does not fit, at this tick.
    #[error("unit {0} cannot get to where it is at tick {1}")]
    Step(usize, usize),
    /// These two units share a tile at this tick.
    #[error("units {0} and {1} collide at tick {2}")]
    Collision(usize, usize, usize),
    /// These two units have each just entered a tile of the other's at this tick.
    #[error("units {0} and {1} swap tiles at tick {2}")]
    Swap(usize, usize, usize),
}

impl Plan {
    /// Checks that this makes `trips`, each a start and a goal, by the rules of a
    /// [`Planner`](crate::Planner). `moves` comes from [`Movement::on`](grid::Movement::on).
    ///
    /// # Errors
    /// The first fault.
    pub fn check(&self, moves: &Moves, trips: &[(Pos, Pos)]) -> Result<(), Fault> {
        let wrapped = |pos| moves.grid().normalize(pos);
        for unit in 0..trips.len().max(self.paths().len()) {
            let ends = (self.position(unit, 0), self.position(unit, usize::MAX));
            if trips.get(unit).is_none_or(|&(start, goal)| ends != (wrapped(start), wrapped(goal)))
            {
                return Err(Fault::Ends(unit));
            }
        }
        (0..=self.makespan()).try_for_each(|tick| self.check_tick(moves, tick))
    }

    fn check_tick(&self, moves: &Moves, tick: usize) -> Result<(), Fault> {
        let body = |pos| Rect::square(pos, moves.unit_size()).tiles(moves.grid());
        let (mut before, mut after) = (BTreeMap::new(), BTreeMap::new());
        for unit in 0..self.paths().len() {
            let step = self.position(unit, tick.saturating_sub(1)).zip(self.position(unit, tick));
            let (from, to) = step.ok_or(Fault::Ends(unit))?;
            if !moves.fits(to) || (from != to && moves.steps_from(from).all(|step| step.to != to)) {
                return Err(Fault::Step(unit, tick));
            }
            before.extend(body(from).map(|tile| (tile, unit)));
            if let Some(other) = body(to).find_map(|tile| after.insert(tile, unit)) {
                return Err(Fault::Collision(other, unit, tick));
            }
        }
        let follows: BTreeSet<_> =
            after.iter().filter_map(|(tile, &unit)| Some((unit, *before.get(tile)?))).collect();
        let swap =
            follows.iter().find(|&&(one, other)| one < other && follows.contains(&(other, one)));
        swap.map_or(Ok(()), |&(one, other)| Err(Fault::Swap(one, other, tick)))
    }
}
