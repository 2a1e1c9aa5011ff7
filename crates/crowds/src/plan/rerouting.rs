//! Whole new plans, in rounds: all units are given lanes, and then a search steers them by those.

use alloc::boxed::Box;

use super::attempt::{Attempt, Paths, Verdict};
use super::lanes::{Guided, Lanes};
use super::puzzle::Puzzle;

#[derive(Clone, Debug)]
pub(super) struct Rerouting {
    lanes: Lanes,
    /// The makespan of the first plan. A search that takes longer drops the lanes, and one that
    /// takes twice as long is given up.
    makespan: usize,
    round: u64,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    /// So many units have their lanes.
    Laying(usize),
    /// So many steps have been tried.
    Searching(usize, Box<Attempt>),
}

/// What a piece of a round came to.
pub(super) enum Round {
    GoesOn,
    Found(Paths),
    Failed,
}

impl Rerouting {
    pub(super) fn new(puzzle: &Puzzle, makespan: usize) -> Self {
        Self { lanes: Lanes::new(puzzle), makespan, round: 0, stage: Stage::Laying(0) }
    }

    /// The work of laying all lanes once.
    pub(super) const fn work(puzzle: &Puzzle) -> u64 {
        puzzle.units() as u64 * Self::lane_work(puzzle)
    }

    const fn lane_work(puzzle: &Puzzle) -> u64 {
        puzzle.tiles() as u64 / 3 + 1
    }

    /// Does the next piece, and says how much work that was.
    pub(super) fn advance(&mut self, puzzle: &Puzzle) -> (Round, u64) {
        match &mut self.stage {
            Stage::Laying(unit) if *unit < puzzle.units() => {
                self.lanes.reroute(puzzle, *unit);
                *unit += 1;
                return (Round::GoesOn, Self::lane_work(puzzle));
            }
            Stage::Laying(_) => {
                self.round += 1;
                self.stage = Stage::Searching(0, Attempt::new(puzzle, self.round).into());
            }
            Stage::Searching(steps, attempt) => {
                *steps += 1;
                let verdict = if *steps <= self.makespan {
                    attempt.advance(puzzle, &Guided(puzzle, &self.lanes))
                } else {
                    attempt.advance(puzzle, puzzle)
                };
                let round = match verdict {
                    Verdict::Open if *steps < 2 * self.makespan => {
                        return (Round::GoesOn, Attempt::work(puzzle));
                    }
                    Verdict::Solved(paths) => Round::Found(paths),
                    Verdict::Open | Verdict::Impossible => Round::Failed,
                };
                self.stage = Stage::Laying(0);
                return (round, Attempt::work(puzzle));
            }
        }
        (Round::GoesOn, Attempt::work(puzzle))
    }
}
