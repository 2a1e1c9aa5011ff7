//! Objectives, and the tile map as a weighted graph.

use grid::Grid;

use crate::adjacency::Adjacency;
use crate::steiner::{BLOCKED, Cost, Graph, HeadStart, Node};
use crate::{Roadbed, Survey, even};

/// What makes one network better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Objective {
    /// The fewest new tiles, then the least build time. A winding old road is never replaced.
    #[default]
    Tiles,
    /// The fewest tiles, old or new, then the least build time. This straightens old roads.
    Length,
    /// The least build time, then the fewest new tiles.
    Time,
}

impl Objective {
    /// What `tile` adds to the figure that counts, and to the one that breaks ties.
    #[inline]
    pub(crate) fn ranks(self, tile: Roadbed) -> (u64, u64) {
        let new = u64::from(tile.is_open());
        match self {
            Self::Tiles => (new, tile.turns()),
            Self::Length => (1, tile.turns()),
            Self::Time => (tile.turns(), new),
        }
    }

    /// The sums of [`Self::ranks`].
    pub(crate) fn total(self, tiles: impl Iterator<Item = Roadbed>) -> (u64, u64) {
        tiles.map(|tile| self.ranks(tile)).fold((0, 0), |sum, add| (sum.0 + add.0, sum.1 + add.1))
    }
}

/// A survey's tiles, each weighed with one integer. The places to join weigh nothing.
#[derive(Clone)]
pub(crate) struct TileCosts<'a> {
    adjacency: &'a Adjacency,
    weights: Vec<Cost>,
    least_step: Cost,
    /// What one tile or turn of the objective weighs.
    unit: Cost,
    /// The map, if every tile that is not free counts the same but for ties, and links join only places.
    even: Option<Grid>,
}

impl<'a> TileCosts<'a> {
    pub(crate) fn new(survey: &'a Survey, objective: Objective, preferred: &[Node]) -> Self {
        Self::unfreed(survey, objective, preferred).free(&survey.terminals())
    }

    /// Here a place weighs what its tile does, unless it is a city with a road.
    ///
    /// Packs three ranks so that no sum of a lower one reaches a higher one: the objective, its
    /// tie-breaker, and a discount for the `preferred` tiles.
    pub(crate) fn unfreed(survey: &'a Survey, objective: Objective, preferred: &[Node]) -> Self {
        let bits = |sum: u64| u64::BITS - sum.leading_zeros();
        let (area, most) =
            (survey.tiles.len() as u64, objective.ranks(Roadbed::Open(survey.slowest)));
        let (first, second) = (area * most.0, area * most.1);
        // Only millions of very slow tiles leave no room for the discount.
        let room = BLOCKED.ilog2() - 1 - bits(first) - bits(second);
        let preferred = if bits(preferred.len() as u64) <= room { preferred } else { &[] };
        let second_shift = bits(preferred.len() as u64);
        let first_shift = second_shift + bits(second);
        let mut costs = Self::weigh(survey, objective, |tile| {
            let (first, second) = objective.ranks(tile);
            (first << first_shift) + (second << second_shift)
        });
        for &tile in preferred {
            costs.weights[tile as usize] = costs.weights[tile as usize].saturating_sub(1);
        }
        let built =
            survey.cities.iter().copied().filter(|&city| survey.tile(city) == Roadbed::Built);
        Self { unit: 1 << first_shift, ..costs }.free(&built.collect::<Vec<_>>())
    }

    pub(crate) const fn unit(&self) -> Cost {
        self.unit
    }

    /// The objective alone, without tie-breakers.
    pub(crate) fn first_rank(survey: &'a Survey, objective: Objective) -> Self {
        Self::weigh(survey, objective, |tile| objective.ranks(tile).0).free(&survey.terminals())
    }

    /// Makes `tiles` weigh nothing.
    pub(crate) fn free(mut self, tiles: &[Node]) -> Self {
        for &tile in tiles {
            self.weights[tile as usize] = 0;
        }
        self
    }

    fn weigh(survey: &'a Survey, objective: Objective, weight: impl Fn(Roadbed) -> Cost) -> Self {
        let least_step = weight(Roadbed::Open(survey.quickest.max(1)));
        // Every objective is linear in the turns, and this way the loop has no branch.
        let (built, open) = (weight(Roadbed::Built), weight(Roadbed::Open(0)));
        let per_turn = weight(Roadbed::Open(1)) - open;
        let weight = |&tile: &Roadbed| {
            let fixed = if tile.is_open() { open } else { built };
            if tile == Roadbed::Blocked { BLOCKED } else { fixed + per_turn * tile.turns() }
        };
        let weights = survey.tiles.iter().map(weight).collect();
        let is_even = objective != Objective::Time && survey.links_only_places();
        let even = is_even.then_some(survey.grid);
        Self { adjacency: &survey.adjacency, weights, least_step, unit: 1, even }
    }
}

impl Graph for TileCosts<'_> {
    #[inline]
    fn weights(&self) -> &[Cost] {
        &self.weights
    }

    #[inline]
    fn arcs(&self, from: Node) -> impl Iterator<Item = (Node, Cost)> {
        self.adjacency.of(from).map(|to| (to, 0))
    }

    fn head_start(&self, terminals: &[Node]) -> HeadStart {
        let grow = |grid| even::grow(grid, &self.weights, self.adjacency.links(), terminals);
        self.even.map_or_else(|| HeadStart::none(terminals), grow)
    }

    #[inline]
    fn relax(&self, from: Node, cost: Cost, costs: &mut [Cost], mut lower: impl FnMut(Node, Cost)) {
        let weights = &self.weights[..costs.len()];
        let is_gain = |costs: &[Cost], to: Node| cost + weights[to as usize] < costs[to as usize];
        self.adjacency.visit(from, costs, is_gain, |costs, to| {
            costs[to as usize] = cost + weights[to as usize];
            lower(to, costs[to as usize]);
        });
    }

    fn improve_quickly(
        &self,
        terminals: &[Node],
        start: &[Node],
        effort: u32,
    ) -> Option<Vec<Node>> {
        even::improve(self.even?, self, terminals, start, effort)
    }

    #[inline]
    fn edge(&self, _: Node, _: Node) -> Cost {
        0
    }

    fn least_step(&self) -> Cost {
        self.least_step
    }
}
