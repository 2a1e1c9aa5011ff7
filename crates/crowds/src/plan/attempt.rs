//! A search for a plan, from the starts to the goals.

use alloc::vec::Vec;

use super::bodies::Bulky;
use super::muster::{Muster, Mustered};
use super::paths::trim;
use super::puzzle::Puzzle;
use crate::Tile;
use crate::floor::{Floor, Scene};
use crate::search::{Outcome, Search};

/// It begins afresh once it has stored so many places of units. Each takes 8 bytes.
const MOST_PLACES: usize = 1 << 26;
/// What an arrangement takes besides its places, counted in those.
const OVERHEAD: usize = 16;
/// It is stuck after so many turns without progress, and so many for each step of the longest trip.
const PATIENCE: (u64, u64) = (400, 4);

/// For each unit, its tile at every tick until it arrives for the last time.
pub(super) type Paths = Vec<Vec<Tile>>;

#[derive(Clone, Debug)]
pub(super) struct Attempt {
    search: Search,
    floor: Floor,
    /// The turns without progress after which it holds a muster.
    patience: u64,
    muster: Option<Muster>,
}

pub(super) enum Verdict {
    Open,
    Solved(Paths),
    Impossible,
}

impl Attempt {
    pub(super) fn new(puzzle: &Puzzle, seed: u64) -> Self {
        let search = Search::new(puzzle, puzzle.starts.clone(), seed);
        let longest = (0..puzzle.units()).map(|unit| puzzle.shortest(unit)).max().unwrap_or(0);
        let patience = PATIENCE.0 + PATIENCE.1 * u64::from(longest);
        Self { search, floor: Floor::new(puzzle.floor_space()), patience, muster: None }
    }

    /// What one call of [`advance`](Self::advance) counts as.
    pub(super) const fn work(puzzle: &Puzzle) -> u64 {
        puzzle.units() as u64 + 4
    }

    /// Tries one step of all units, as `scene` steers them.
    pub(super) fn advance(&mut self, puzzle: &Puzzle, scene: &impl Scene) -> Verdict {
        if puzzle.starts == puzzle.goals {
            return Verdict::Solved(self.paths_to(0));
        }
        if self.search.size() * (puzzle.units() + OVERHEAD) > MOST_PLACES {
            *self = Self::new(puzzle, self.search.seed());
        }
        let outcome = match self.muster.take() {
            Some(muster) => self.turn_in_muster(puzzle, muster),
            None => self.turn(puzzle, scene),
        };
        if self.muster.is_none() && self.search.stagnation() > self.patience {
            self.muster = Some(Muster::new(puzzle, self.search.present(), self.search.seed()));
        }
        match outcome {
            Outcome::New(node) if self.search.places(node) == puzzle.goals => {
                Verdict::Solved(self.paths_to(node))
            }
            Outcome::Exhausted => Verdict::Impossible,
            Outcome::New(_) | Outcome::Nothing => Verdict::Open,
        }
    }

    fn turn(&mut self, puzzle: &Puzzle, scene: &impl Scene) -> Outcome {
        match &puzzle.bodies {
            Some(bodies) => self.search.advance(&Bulky(scene, bodies), &mut self.floor),
            None => self.search.advance(scene, &mut self.floor),
        }
    }

    fn turn_in_muster(&mut self, puzzle: &Puzzle, mut muster: Muster) -> Outcome {
        let outcome = self.turn(puzzle, &Mustered(puzzle, &muster));
        self.search.take_heart();
        self.muster = muster.goes_on(puzzle, self.search.present()).then_some(muster);
        outcome
    }

    fn paths_to(&self, last: usize) -> Paths {
        let arrangements: Vec<_> = self.search.way_back(last).collect();
        let path = |unit: usize| {
            let mut path = arrangements.iter().rev().map(|places| places[unit]).collect();
            trim(&mut path);
            path
        };
        (0..self.search.places(0).len()).map(path).collect()
    }
}
