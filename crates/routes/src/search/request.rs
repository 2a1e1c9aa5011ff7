use alloc::vec::Vec;

use grid::{Grid, Pos};

use crate::error::{Error, on_map};
use crate::map::Lattice;
use crate::trip::Trip;
use crate::turns::Clock;

/// A trip that has been checked, and borrows nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub(crate) start: Pos,
    pub(crate) goals: Vec<Pos>,
    pub(crate) budget: u32,
    pub(crate) or_nearest: bool,
    pub(crate) bend: u32,
    pub(crate) clock: Option<Clock>,
}

impl Request {
    #[inline]
    pub(crate) fn read(&mut self, grid: Grid, trip: &Trip) -> Result<(), Error> {
        self.clock = trip.turns.map(|turns| turns.clock);
        if let Some(clock) = self.clock {
            clock.check()?;
            if trip.budget != u32::MAX {
                return Err(Error::BudgetByTurns);
            }
        }
        (self.budget, self.or_nearest, self.bend) = (trip.budget, trip.or_nearest, trip.bend);
        self.start = on_map(grid, trip.start)?;
        copy_on_map(grid, trip.goals(), &mut self.goals)
    }

    /// The first of the goals that are nearest on open ground.
    pub(super) fn nearest_goal(&self, lattice: &Lattice) -> Pos {
        let goals = self.goals.iter().copied();
        goals.min_by_key(|&goal| lattice.least_cost(self.start, goal)).unwrap_or(self.start)
    }

    /// Whether a step costs the same however the unit got to it.
    #[inline]
    pub(crate) const fn is_plain(&self) -> bool {
        self.bend == 0 && self.clock.is_none()
    }
}

#[inline]
pub(crate) fn copy_on_map(grid: Grid, given: &[Pos], copy: &mut Vec<Pos>) -> Result<(), Error> {
    copy.clear();
    copy.extend_from_slice(given);
    let is_off = |pos: &Pos| pos.x as u32 >= grid.width() || pos.y as u32 >= grid.height();
    if given.iter().fold(false, |any, pos| any | is_off(pos)) {
        for pos in copy {
            *pos = on_map(grid, *pos)?;
        }
    }
    Ok(())
}
