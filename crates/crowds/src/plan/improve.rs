//! How the work on a plan is spent. In light traffic it pays to polish a few paths at a time. In
//! heavy traffic that gains next to nothing until the units have been rerouted as a whole.

use alloc::{boxed::Box, vec::Vec};

use super::attempt::Paths;
use super::polish::Polisher;
use super::puzzle::Puzzle;
use super::rerouting::{Rerouting, Round};

/// Polishing is tried for one part in so many of the work of rerouting.
const TRIAL: u64 = 8;
/// It goes on if it has then saved one part in so many of the delay.
const PROMISING: u64 = 12;
/// A round of rerouting counts if it saves one part in so many.
const WORTHWHILE: u64 = 30;
/// Rerouting ends after so many rounds in a row that do not, or sooner if they take so much work.
const PATIENCE: (u32, u64) = (3, 1 << 22);

#[derive(Clone, Debug)]
pub(super) struct Improver {
    best: Polisher,
    course: Course,
}

#[derive(Clone, Debug)]
enum Course {
    Trial {
        first_delay: u64,
        work: u64,
    },
    /// With the rounds and the work since the last that was worthwhile.
    Rerouting(Box<Rerouting>, (u32, u64)),
    Polishing,
}

impl Improver {
    pub(super) fn new(puzzle: &Puzzle, paths: Paths) -> Self {
        let best = Polisher::new(puzzle, paths);
        Self { course: Course::Trial { first_delay: best.delay(), work: 0 }, best }
    }

    pub(super) const fn best(&self) -> &Polisher {
        &self.best
    }

    /// Does the next piece, and returns the work.
    pub(super) fn improve(&mut self, puzzle: &Puzzle) -> u64 {
        match &mut self.course {
            Course::Trial { first_delay, work } => {
                let (spent, is_ready) = (self.best.polish(puzzle), self.best.is_ready());
                *work += if is_ready { spent } else { 0 };
                if *first_delay - self.best.delay() > *first_delay / PROMISING {
                    self.course = Course::Polishing;
                } else if *work > Rerouting::work(puzzle) / TRIAL {
                    let makespan = self.best.paths().iter().map(Vec::len).max().unwrap_or(0);
                    self.course =
                        Course::Rerouting(Box::new(Rerouting::new(puzzle, makespan)), (0, 0));
                }
                spent
            }
            Course::Rerouting(rerouting, in_vain) => {
                let ((round, spent), before) = (rerouting.advance(puzzle), self.best.delay());
                in_vain.1 += spent;
                match round {
                    Round::GoesOn => return spent,
                    Round::Found(paths) => self.best.consider(puzzle, paths),
                    Round::Failed => {}
                }
                in_vain.0 += 1;
                if before - self.best.delay() > before / WORTHWHILE {
                    *in_vain = (0, 0);
                } else if in_vain.0 >= PATIENCE.0 || in_vain.1 >= PATIENCE.1 {
                    self.course = Course::Polishing;
                }
                spent
            }
            Course::Polishing => self.best.polish(puzzle),
        }
    }
}
