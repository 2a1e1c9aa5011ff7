//! A search for a plan, from the starts to the goals.

use alloc::vec::Vec;

use super::paths::trim;
use super::puzzle::Puzzle;
use crate::Tile;
use crate::floor::{Floor, Scene};
use crate::search::{Outcome, Search};

/// It begins afresh once it has stored so many places of units. Each takes 8 bytes.
const MOST_PLACES: usize = 1 << 26;
/// What an arrangement takes besides its places, counted in those.
const OVERHEAD: usize = 16;

/// For each unit, its tile at every tick until it arrives for the last time.
pub(super) type Paths = Vec<Vec<Tile>>;

#[derive(Clone, Debug)]
pub(super) struct Attempt {
    search: Search,
    floor: Floor,
}

pub(super) enum Verdict {
    Open,
    Solved(Paths),
    Impossible,
}

impl Attempt {
    pub(super) fn new(puzzle: &Puzzle, seed: u64) -> Self {
        let search = Search::new(puzzle, puzzle.starts.clone(), seed);
        Self { search, floor: Floor::new(puzzle.tiles()) }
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
        match self.search.advance(scene, &mut self.floor) {
            Outcome::New(node) if self.search.places(node) == puzzle.goals => {
                Verdict::Solved(self.paths_to(node))
            }
            Outcome::Exhausted => Verdict::Impossible,
            Outcome::New(_) | Outcome::Nothing => Verdict::Open,
        }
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
