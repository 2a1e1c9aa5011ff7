//! How good a network could be.

use std::collections::BTreeSet;

use crate::costs::TileCosts;
use crate::steiner::{self, Node};
use crate::{Objective, Survey};

impl Survey {
    /// A figure that no network can beat: new tiles, tiles outside cities or turns, according to
    /// `objective`. A plan that meets it is optimal.
    pub fn lower_bound(&self, objective: Objective) -> u64 {
        let costs = TileCosts::first_rank(self, objective);
        let terminals = self.terminals();
        // Searches take the places as given; those that have something to join must be paid for.
        let cities: BTreeSet<_> = self.cities.iter().collect();
        let is_free = |tile: &Node| {
            cities.contains(tile) && (objective == Objective::Length || !self.tile(*tile).is_open())
        };
        let unpaid: BTreeSet<_> = terminals.iter().filter(|tile| !is_free(tile)).collect();
        let joined = steiner::greedy(&costs, &terminals);
        let paid = joined.iter().filter(|tile| unpaid.contains(tile)).map(|&tile| self.tile(tile));
        steiner::lower_bound(&costs, &terminals) + objective.total(paid).0
    }
}
