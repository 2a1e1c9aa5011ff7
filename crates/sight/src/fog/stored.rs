//! The stored form. A later form is a further variant.

use alloc::vec::Vec;

use grid::TileSet;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Fog, Watcher};
use crate::eye::Eye;
use crate::range::Range;
use crate::window::Window;

#[derive(Serialize, Deserialize)]
enum StoredFog {
    V1 {
        explored: TileSet,
        earlier: [TileSet; 2],
        /// By id, each with the tiles that it sees, since the map that it saw may have changed.
        watchers: Vec<(u64, Eye, Vec<u32>)>,
    },
}

impl StoredFog {
    fn of(fog: &Fog) -> Self {
        let watchers = fog.watchers.iter().map(|(&id, Watcher { eye, window })| {
            let tiles = window.iter().filter_map(|pos| fog.grid().index(pos));
            (id, *eye, tiles.map(|tile| tile as u32).collect())
        });
        let (explored, earlier) = (fog.explored().clone(), fog.earlier.clone());
        Self::V1 { explored, earlier, watchers: watchers.collect() }
    }

    fn restore(self) -> Option<Fog> {
        let Self::V1 { explored, earlier, watchers } = self;
        let grid = explored.grid();
        let is_sorted = watchers.is_sorted_by(|one, next| one.0 < next.0);
        (is_sorted && earlier.iter().all(|set| set.grid() == grid)).then_some(())?;
        let mut fog = Fog { earlier, ..Fog::new(grid) };
        fog.tally.explored = explored;
        for (id, eye, tiles) in watchers {
            let (range, mut window) = (Range::new(grid, eye).ok()?, Window::default());
            window.reset(range.bounds());
            for &tile in tiles.iter().filter(|&&tile| (tile as usize) < grid.area()) {
                window.insert(window.first_lap(grid, grid.pos(tile as usize)));
            }
            (window.len() == tiles.len()).then_some(())?;
            fog.tally.exchange(&Window::default(), &window);
            fog.watchers.insert(id, Watcher { eye, window });
        }
        Some(fog)
    }
}

impl Serialize for Fog {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredFog::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Fog {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let misfit = || D::Error::custom("the fog's watchers or memories do not fit its map");
        StoredFog::deserialize(deserializer)?.restore().ok_or_else(misfit)
    }
}
