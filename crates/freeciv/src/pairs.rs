//! How far a player's roads have come.

use std::collections::BTreeMap;

use grid::search::flood;
use roadnet::Roadbed;

use crate::{City, Works};

/// A count of pairs of one player's cities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pairs {
    /// Those that roads join now.
    pub joined: u64,
    /// Those that roads could join, the joined ones included.
    pub joinable: u64,
    /// Those that are joinable and not joined, where [no worker can get](Works::within_reach).
    pub out_of_reach: u64,
}

impl Pairs {
    /// The share of the joinable pairs that are joined, from 0 to 1; 1 if there are none.
    pub fn share(self) -> f64 {
        if self.joinable == 0 { 1.0 } else { self.joined as f64 / self.joinable as f64 }
    }

    /// The same pairs without those that are out of reach.
    #[must_use]
    pub const fn within_reach(self) -> Self {
        Self { joinable: self.joinable.saturating_sub(self.out_of_reach), out_of_reach: 0, ..self }
    }
}

impl Works<'_> {
    /// The pairs among the cities that `counts` accepts.
    pub fn pairs(&self, counts: impl Fn(&City) -> bool) -> Pairs {
        let cities = self.player().cities.iter().filter(|city| counts(city));
        let mut tiles: Vec<_> = cities.filter_map(|city| self.grid().index(city.pos)).collect();
        let count = |tiles: &[usize]| {
            let joinable = self.pairs_over(tiles, |bed| bed != Roadbed::Blocked);
            (self.pairs_over(tiles, |bed| bed == Roadbed::Built), joinable)
        };
        let ((joined, joinable), reach) = (count(&tiles), self.within_reach());
        tiles.retain(|&tile| !reach.contains(self.grid().pos(tile)));
        let remote = count(&tiles);
        Pairs { joined, joinable, out_of_reach: remote.1 - remote.0 }
    }

    fn pairs_over(&self, cities: &[usize], is_passable: impl Fn(Roadbed) -> bool) -> u64 {
        let grid = self.grid();
        // For each tile, the city from which it was first reached.
        let (mut origins, mut sizes) = (vec![None; grid.area()], BTreeMap::<_, u64>::new());
        for (index, &city) in (0_u32..).zip(cities) {
            let mut claim = |&tile: &usize| {
                let is_new =
                    origins[tile].is_none() && is_passable(self.roadbed(tile, self.limits));
                is_new && origins[tile].replace(index).is_none()
            };
            flood(&mut Vec::from_iter(Some(city).filter(&mut claim)), |tile, reached| {
                let around = grid.neighbours(grid.pos(tile)).filter_map(|pos| grid.index(pos));
                reached.extend(around.filter(&mut claim));
            });
            *sizes.entry(origins[city].unwrap_or(index)).or_default() += 1;
        }
        sizes.values().map(|size| size * (size - 1) / 2).sum()
    }
}
