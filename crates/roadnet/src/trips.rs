//! Trips between cities, in steps along roads.

use grid::Pos;

use crate::steiner::Node;
use crate::walk::{NO_WAY, Walk};
use crate::{Roadbed, Survey};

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
            if !roads[from as usize] {
                continue;
            }
            walk.explore(&[from], &roads, NO_WAY);
            let steps = self.cities[..index].iter().map(|&to| walk.steps(to));
            for steps in steps.filter(|&steps| steps != NO_WAY) {
                trips.pairs += 1;
                trips.total_steps += u64::from(steps);
                trips.longest = trips.longest.max(steps);
            }
        }
        trips
    }

    /// For each tile, whether a road can run there.
    pub(crate) fn land(&self) -> Vec<bool> {
        self.tiles.iter().map(|&tile| tile != Roadbed::Blocked).collect()
    }

    /// For each tile, whether it has a road or is among `new_tiles`.
    pub(crate) fn roads_with(&self, new_tiles: impl IntoIterator<Item = Node>) -> Vec<bool> {
        let mut roads: Vec<bool> = self.tiles.iter().map(|&tile| tile == Roadbed::Built).collect();
        new_tiles.into_iter().for_each(|tile| roads[tile as usize] = true);
        roads
    }
}
