//! Drops the tiles that later shortcuts have made needless.

use super::pairs::{Pair, Pairs};
use crate::Survey;
use crate::steiner::Node;

/// The cities that are asked whether they need a tile: all if they are `FEW`, or else the `NEAREST`.
const FEW: usize = 40;
const NEAREST: usize = 10;
/// The tiles that may be visited, on any map and for each of its tiles. Past that, the remaining
/// shortcuts stay as they are.
const LEAST_BUDGET: u64 = 20_000_000;
const BUDGET_PER_TILE: u64 = 100;

pub(super) struct Thinning<'a, 's> {
    survey: &'s Survey,
    pairs: &'a mut Pairs<'s>,
    deadline: u64,
}

impl<'a, 's> Thinning<'a, 's> {
    pub(super) fn new(survey: &'s Survey, pairs: &'a mut Pairs<'s>) -> Self {
        let deadline =
            pairs.roads.work + LEAST_BUDGET.max(BUDGET_PER_TILE * survey.tiles.len() as u64);
        Self { survey, pairs, deadline }
    }

    /// Thins `tiles`, which were laid for `pair`.
    pub(super) fn thin(&mut self, pair: Option<Pair>, tiles: &[Node]) {
        // The last tile, if it stayed and has a road on just two sides.
        let mut needed = None;
        for &tile in tiles {
            let is_beside = |&next: &Node| next != tile && self.pairs.roads.is_laid[next as usize];
            let beside: Vec<_> = self.survey.adjacency.of(tile).filter(is_beside).collect();
            // What passes one tile of an unbranched stretch passes the next too.
            let stays = match beside.len() {
                0 | 1 => false,
                2 if needed.is_some_and(|last| beside.contains(&last)) => true,
                _ => self.is_needed(tile, pair),
            };
            self.pairs.roads.set(tile, stays);
            needed = (stays && beside.len() == 2).then_some(tile);
        }
    }

    fn is_needed(&mut self, tile: Node, pair: Option<Pair>) -> bool {
        self.pairs.roads.set(tile, false);
        if self.pairs.roads.work > self.deadline
            || pair.is_some_and(|(from, to)| !self.pairs.would_be_met(from, &[to]))
        {
            return true;
        }
        let count = if self.survey.cities.len() <= FEW { FEW } else { NEAREST };
        self.pairs.roads.set(tile, true);
        let asked = self.pairs.nearest(tile, count);
        self.pairs.roads.set(tile, false);
        asked.iter().any(|&from| {
            let later: Vec<_> = asked.iter().copied().filter(|&to| to > from).collect();
            !self.pairs.would_be_met(from, &later)
        })
    }
}
