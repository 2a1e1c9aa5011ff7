//! Why cities are cut off.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;

use grid::search::flood;
use roadnet::{Plan, Roadbed};

use crate::works::{BORDERS, BRIDGES, FOREIGN_CITIES, Limits, TECHNOLOGY, UNEXPLORED, Works};

/// What keeps a network from being joined to a larger one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The player cannot build this kind of road yet. Rivers or borders may be in the way too.
    Technology,
    /// A river, which the player cannot bridge yet. It may run through the city itself.
    River,
    /// The land of a player who is not an ally.
    Border,
    /// Both of the last two.
    RiverAndBorder,
    /// Another player's city.
    ForeignCity,
    /// Water, or land that takes no road.
    Terrain,
    /// Nothing in the game: the plan was told to [avoid](roadnet::Survey::avoid) the way there.
    Avoided,
    /// Land that the player has never seen, where the plan keeps to [the player's own
    /// map](Works::explored_only).
    Unexplored,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Technology => "the technology is not known yet",
            Self::River => "a river needs a bridge, which is not known yet",
            Self::Border => "foreign land is in the way",
            Self::RiverAndBorder => "foreign land and a river without a bridge are in the way",
            Self::ForeignCity => "a foreign city is in the way",
            Self::Terrain => "water or impassable land is in the way",
            Self::Unexplored => "unexplored land is in the way",
            Self::Avoided => "tiles to avoid are in the way",
        })
    }
}

/// For each obstacle, the limits that are thought away to get past it. The mildest comes first.
/// Technology comes twice: a way that needs it is blamed on it, whatever else lies on that way.
const LIFTED: [(Obstacle, Limits); 8] = [
    (Obstacle::Avoided, 0),
    (Obstacle::Unexplored, UNEXPLORED),
    (Obstacle::Technology, UNEXPLORED | TECHNOLOGY),
    (Obstacle::River, UNEXPLORED | BRIDGES),
    (Obstacle::Border, UNEXPLORED | BORDERS),
    (Obstacle::RiverAndBorder, UNEXPLORED | BRIDGES | BORDERS),
    (Obstacle::ForeignCity, UNEXPLORED | BRIDGES | BORDERS | FOREIGN_CITIES),
    (Obstacle::Technology, Limits::MAX),
];

impl Works<'_> {
    /// The networks of `plan` other than the largest, each as indices into the player's cities, and
    /// what parts it from a larger one. Those that the plan [leaves out](Plan::left_out) are not among them.
    ///
    /// # Errors
    /// If the player is not of this game.
    pub fn cut_off(&self, plan: &Plan) -> Result<Vec<(Vec<usize>, Obstacle)>, roadnet::Error> {
        let (grid, cities) = (self.grid(), &self.player().cities);
        let locate = |pos| grid.index(pos).ok_or(roadnet::Error::OffMap(pos));
        let tiles: Vec<_> = cities.iter().map(|city| locate(city.pos)).collect::<Result<_, _>>()?;
        let mut networks = vec![Vec::new(); plan.networks()];
        for (city, &network) in plan.city_networks().iter().enumerate().take(cities.len()) {
            networks[network as usize].push(city);
        }
        let left_out: BTreeSet<_> = plan.left_out().into_iter().map(|(pos, _)| pos).collect();
        networks.retain(|own| own.first().is_some_and(|&it| !left_out.contains(&cities[it].pos)));
        networks.sort_by_key(|cities| Reverse(cities.len()));

        let mut causes = vec![None; networks.len()];
        let mut tried = Vec::new();
        for (obstacle, lifted) in LIFTED {
            let limits = self.limits & !lifted;
            if tried.contains(&limits) || causes.iter().skip(1).all(Option::is_some) {
                continue;
            }
            tried.push(limits);
            let mut ranks = vec![0; grid.area()];
            for (rank, network) in (1..).zip(&networks) {
                for &city in network {
                    ranks[tiles[city]] = rank;
                }
            }
            for ((rank, network), cause) in (1..).zip(&networks).zip(&mut causes).skip(1) {
                if cause.is_none() && self.meets_larger(tiles[network[0]], rank, &mut ranks, limits)
                {
                    *cause = Some(obstacle);
                }
            }
        }
        let causes = causes.into_iter().map(|cause| cause.unwrap_or(Obstacle::Terrain));
        Ok(networks.into_iter().zip(causes).skip(1).collect())
    }

    /// Whether a way within `limits` leads from `start` to a tile of a lower rank than `rank`, other
    /// than 0. The tiles passed get that rank, so all the searches together visit each only once.
    fn meets_larger(&self, start: usize, rank: u32, ranks: &mut [u32], limits: Limits) -> bool {
        let grid = self.grid();
        let is_open = |tile| self.roadbed(tile, limits) != Roadbed::Blocked;
        if ranks[start] < rank {
            return true;
        }
        // Its other cities are passed like any tile, so the search needs a mark of its own.
        let (mut passed, mut met) = (Vec::from_iter(is_open(start).then_some(start)), false);
        flood(&mut passed, |tile, passed| {
            if met {
                return;
            }
            for next in grid.neighbours(grid.pos(tile)).filter_map(|pos| grid.index(pos)) {
                if ranks[next] != u32::MAX && is_open(next) {
                    met |= (1..rank).contains(&ranks[next]);
                    ranks[next] = u32::MAX;
                    passed.push(next);
                }
            }
        });
        for tile in passed {
            ranks[tile] = rank;
        }
        met
    }
}
