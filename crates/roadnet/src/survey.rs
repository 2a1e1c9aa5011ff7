//! What the planners know of a map.

use std::collections::BTreeSet;

use grid::{Grid, Pos};

use crate::adjacency::Adjacency;
use crate::steiner::Node;
use crate::{Error, limits};

/// What a tile offers a road builder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Tile"))]
#[non_exhaustive]
pub enum Roadbed {
    /// No road can run here.
    Blocked,
    /// The road is already there.
    Built,
    /// A road takes this many turns to build.
    Open(u16),
}

impl Roadbed {
    /// What this tile, which has no railway yet, offers a railway that takes `turns` and needs a
    /// road under it.
    ///
    /// ```
    /// # use roadnet::Roadbed;
    /// assert_eq!(Roadbed::Built.for_rail(3), Roadbed::Open(3));
    /// assert_eq!(Roadbed::Open(2).for_rail(3), Roadbed::Open(5));
    /// ```
    #[must_use]
    pub const fn for_rail(self, turns: u16) -> Self {
        match self {
            Self::Blocked => Self::Blocked,
            Self::Built => Self::Open(turns),
            Self::Open(road) => Self::Open(road.saturating_add(turns)),
        }
    }

    #[inline]
    pub(crate) const fn is_open(self) -> bool {
        matches!(self, Self::Open(_))
    }

    #[inline]
    pub(crate) const fn turns(self) -> u64 {
        if let Self::Open(turns) = self { turns as u64 } else { 0 }
    }
}

/// A map and the places to join, as they are at one moment.
#[derive(Clone, Debug)]
pub struct Survey {
    pub(crate) grid: Grid,
    pub(crate) tiles: Vec<Roadbed>,
    pub(crate) adjacency: Adjacency,
    pub(crate) cities: Vec<Node>,
    pub(crate) marks: Vec<Node>,
    /// The least and the most turns of an open tile.
    pub(crate) quickest: u16,
    pub(crate) slowest: u16,
}

impl Survey {
    /// The most tiles that a map may have: 2,048 squared.
    pub const MAX_TILES: usize = limits::MAX_TILES;
    /// The most cities and marked tiles, together.
    pub const MAX_CITIES: usize = limits::MAX_CITIES;

    /// Asks `tile` once about each tile of `grid`. A city's tile counts as [`Roadbed::Built`] whatever
    /// the answer.
    ///
    /// # Errors
    /// If a city is off the map, or a limit is passed.
    pub fn new(
        grid: Grid,
        cities: &[Pos],
        mut tile: impl FnMut(Pos) -> Roadbed,
    ) -> Result<Self, Error> {
        if grid.area() > Self::MAX_TILES {
            return Err(Error::TooManyTiles(grid.area()));
        }
        let cities = locate(grid, cities, 0)?;
        let (mut tiles, mut quickest, mut slowest) = (Vec::with_capacity(grid.area()), u16::MAX, 0);
        for y in 0..grid.height() as i32 {
            tiles.extend((0..grid.width() as i32).map(|x| tile(Pos::new(x, y))));
        }
        for &tile in &tiles {
            quickest = quickest.min(if tile.is_open() { tile.turns() as u16 } else { u16::MAX });
            slowest = slowest.max(tile.turns() as u16);
        }
        let quickest = quickest.min(slowest);
        for &city in &cities {
            tiles[city as usize] = Roadbed::Built;
        }
        Ok(Self {
            grid,
            tiles,
            adjacency: Adjacency::new(grid),
            cities,
            marks: Vec::new(),
            quickest,
            slowest,
        })
    }

    /// Marks `tiles` to be joined too, such as mines or forts. Unlike a city, such a tile needs its
    /// own road built; one that can take none is left out.
    ///
    /// # Errors
    /// If a tile is off the map, or there are too many.
    pub fn must_join(mut self, tiles: &[Pos]) -> Result<Self, Error> {
        self.marks.extend(locate(self.grid, tiles, self.cities.len() + self.marks.len())?);
        Ok(self)
    }

    /// Forbids building on `tiles`. Roads that are already there still serve.
    #[must_use]
    pub fn avoid(mut self, tiles: &[Pos]) -> Self {
        for tile in self.open_tiles(tiles) {
            self.tiles[tile as usize] = Roadbed::Blocked;
        }
        self
    }

    #[inline]
    pub(crate) fn tile(&self, tile: Node) -> Roadbed {
        self.tiles[tile as usize]
    }

    /// The cities, then the marked tiles that can take a road.
    pub(crate) fn terminals(&self) -> Vec<Node> {
        let places = self.cities.iter().chain(&self.marks).copied();
        places.filter(|&tile| self.tile(tile) != Roadbed::Blocked).collect()
    }

    /// Those of `tiles` where a road could be built, each once.
    pub(crate) fn open_tiles(&self, tiles: &[Pos]) -> Vec<Node> {
        let on_map = tiles.iter().filter_map(|&pos| self.grid.index(pos)).map(|tile| tile as Node);
        let mut seen = BTreeSet::new();
        on_map.filter(|&tile| self.tile(tile).is_open() && seen.insert(tile)).collect()
    }
}

fn locate(grid: Grid, places: &[Pos], others: usize) -> Result<Vec<Node>, Error> {
    if places.len() + others > Survey::MAX_CITIES {
        return Err(Error::TooManyCities(places.len() + others));
    }
    let index = |&pos| grid.index(pos).map(|tile| tile as Node).ok_or(Error::OffMap(pos));
    places.iter().map(index).collect()
}
