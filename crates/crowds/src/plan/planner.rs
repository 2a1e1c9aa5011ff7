use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use grid::{Grid, Movement, Pos};

use super::attempt::{Attempt, Verdict};
use super::improve::Improver;
use super::paths::Plan;
use super::puzzle::Puzzle;

use crate::{Error, Tile};

/// Plans a whole set of trips at once. It finds a plan wherever there is one, given the work, and
/// then improves it for as long as it is given more.
///
/// In each tick every unit takes one step, whatever that costs, or waits. No two share a tile or
/// swap, but one may enter a tile that another is leaving. A unit stays on the map when it has
/// arrived, and may still step aside. All have the movement's size. The search does not turn
/// large units in a ring, so a puzzle that needs that counts as impossible.
///
/// It takes two bytes for each unit and open tile, and for a while twice that. Its plan depends only on the work that it has
/// been given in all, and is the same on every CPU.
#[derive(Clone)]
pub struct Planner {
    puzzle: Puzzle,
    phase: Phase,
    /// The work that has been given, less what has been done.
    credit: i128,
}

#[derive(Clone)]
enum Phase {
    Measuring,
    Searching(Box<Attempt>),
    Improving(Box<Improver>),
    Impossible,
}

/// How far a [`Planner`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
#[non_exhaustive]
pub enum Progress {
    /// It has no plan yet.
    Searching,
    /// It has a plan, which more work may improve.
    Solved,
    /// It has a plan in which no unit is delayed.
    Perfect,
    /// It has tried everything, and the units cannot get past each other.
    Impossible,
}

impl Planner {
    /// Reads the map and `trips`, each a start and a goal.
    ///
    /// # Errors
    /// If `movement` does not hold on `grid`; if a start or goal is off the map,
    /// in a wall or another unit's too; or if the units times the open tiles pass 2<sup>31</sup>.
    pub fn new(grid: Grid, movement: Movement, trips: &[(Pos, Pos)]) -> Result<Self, Error> {
        let moves = movement.on(grid)?;
        Ok(Self { puzzle: Puzzle::new(&moves, trips)?, phase: Phase::Measuring, credit: 0 })
    }

    /// Works until there is a plan, or for about `work`. It improves nothing.
    ///
    /// # Errors
    /// As for [`advance`](Self::advance).
    pub fn solve(&mut self, work: u64) -> Result<Progress, Error> {
        self.credit += i128::from(work);
        self.work_while(|progress| progress == Progress::Searching)?;
        self.credit = self.credit.min(0);
        Ok(self.progress())
    }

    /// Does about `work` units of work, on the first plan and then on better ones. A unit is the time
    /// to choose one step, 100 to 400 ns. A slice may run over by a field, a step of all units or the
    /// paths of a few, and the excess is taken from the next.
    ///
    /// # Errors
    /// If the map has no way from a start to its goal, or none of under 65,535 steps.
    pub fn advance(&mut self, work: u64) -> Result<Progress, Error> {
        self.credit += i128::from(work);
        self.work_while(|progress| matches!(progress, Progress::Searching | Progress::Solved))?;
        Ok(self.progress())
    }

    /// The best plan so far.
    pub fn plan(&self) -> Option<Plan> {
        let Phase::Improving(improver) = &self.phase else { return None };
        let placed = |path: &Vec<Tile>| path.iter().map(|&tile| self.puzzle.pos(tile)).collect();
        Some(Plan::new(improver.best().paths().iter().map(placed).collect()))
    }

    /// The steps that the units would take if each were alone, once they have been measured. No
    /// plan's [sum of costs](Plan::sum_of_costs) is less.
    pub fn lower_bound(&self) -> Option<u64> {
        let steps = (0..self.puzzle.units()).map(|unit| u64::from(self.puzzle.shortest(unit)));
        self.puzzle.is_measured().then(|| steps.sum())
    }

    fn progress(&self) -> Progress {
        match &self.phase {
            Phase::Measuring | Phase::Searching(_) => Progress::Searching,
            Phase::Improving(improver) if improver.best().delay() == 0 => Progress::Perfect,
            Phase::Improving(_) => Progress::Solved,
            Phase::Impossible => Progress::Impossible,
        }
    }

    fn work_while(&mut self, goes_on: impl Fn(Progress) -> bool) -> Result<(), Error> {
        while self.credit > 0 && goes_on(self.progress()) {
            self.credit -= i128::from(self.step()?);
        }
        Ok(())
    }

    /// Does the next piece of work, and returns how much it was.
    fn step(&mut self) -> Result<u64, Error> {
        let puzzle = &mut self.puzzle;
        match &mut self.phase {
            Phase::Measuring if !puzzle.is_measured() => return puzzle.measure(),
            Phase::Measuring => self.phase = Phase::Searching(Box::new(Attempt::new(puzzle, 0))),
            Phase::Searching(attempt) => match attempt.advance(puzzle, puzzle) {
                Verdict::Open => {}
                Verdict::Solved(paths) => {
                    self.phase = Phase::Improving(Box::new(Improver::new(puzzle, paths)));
                }
                Verdict::Impossible => self.phase = Phase::Impossible,
            },
            Phase::Improving(improver) => return Ok(improver.improve(puzzle)),
            Phase::Impossible => {}
        }
        Ok(Attempt::work(puzzle))
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (units, progress) = (self.puzzle.units(), self.progress());
        f.debug_struct("Planner")
            .field("units", &units)
            .field("progress", &progress)
            .finish_non_exhaustive()
    }
}
