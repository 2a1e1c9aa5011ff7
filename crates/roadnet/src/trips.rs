//! Trips between cities, in steps along roads.

use grid::Pos;

use crate::steiner::Node;
use crate::{Roadbed, Survey};

pub(crate) const NO_WAY: u32 = u32::MAX;

/// The trips between all pairs of cities that roads join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trips {
    /// The pairs of cities that are joined.
    pub pairs: u64,
    /// The steps of all their trips together.
    pub total_steps: u64,
    /// The steps of the longest trip.
    pub longest: u32,
}

impl Survey {
    /// The trips along the old and promised roads and `new_tiles`. This takes one search for each city.
    pub fn trips(&self, new_tiles: &[Pos]) -> Trips {
        let roads = self.roads_with(self.open_tiles(new_tiles));
        let mut walk = Walk::new(self);
        let mut trips = Trips::default();
        for (index, &from) in self.cities.iter().enumerate() {
            walk.explore(from, &roads);
            let steps = self.cities[..index].iter().map(|&to| walk.steps(to));
            for steps in steps.filter(|&steps| steps != NO_WAY) {
                trips.pairs += 1;
                trips.total_steps += u64::from(steps);
                trips.longest = trips.longest.max(steps);
            }
        }
        trips
    }

    /// For each tile, whether it has a road or is among `new_tiles`.
    pub(crate) fn roads_with(&self, new_tiles: impl IntoIterator<Item = Node>) -> Vec<bool> {
        let mut roads: Vec<bool> = self.tiles.iter().map(|&tile| tile == Roadbed::Built).collect();
        new_tiles.into_iter().for_each(|tile| roads[tile as usize] = true);
        roads
    }
}

/// A reusable breadth-first search.
pub(crate) struct Walk<'a> {
    survey: &'a Survey,
    steps: Vec<u32>,
    reached: Vec<Node>,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(survey: &'a Survey) -> Self {
        Self { survey, steps: vec![NO_WAY; survey.tiles.len()], reached: Vec::new() }
    }

    /// Counts the steps from `from` over the `passable` tiles, and returns how many it reached.
    pub(crate) fn explore(&mut self, from: Node, passable: &[bool]) -> usize {
        self.reached.drain(..).for_each(|tile| self.steps[tile as usize] = NO_WAY);
        if passable[from as usize] {
            self.steps[from as usize] = 0;
            self.reached.push(from);
        }
        let mut done = 0;
        while let Some(&tile) = self.reached.get(done) {
            done += 1;
            let steps = self.steps[tile as usize] + 1;
            for next in self.survey.adjacency.of(tile) {
                if passable[next as usize] && self.steps[next as usize] == NO_WAY {
                    self.steps[next as usize] = steps;
                    self.reached.push(next);
                }
            }
        }
        done
    }

    pub(crate) fn steps(&self, to: Node) -> u32 {
        self.steps[to as usize]
    }
}
