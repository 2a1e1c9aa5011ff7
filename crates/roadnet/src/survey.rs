//! What the planners know of a map.

use std::collections::{BTreeMap, BTreeSet};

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
    pub(crate) under_way: Vec<Pos>,
    pub(crate) worths: BTreeMap<Node, u32>,
    linked_pairs: usize,
    /// The least and the most turns of an open tile.
    pub(crate) quickest: u16,
    pub(crate) slowest: u16,
}

impl Survey {
    /// The most tiles that a map may have: 2,048 squared.
    pub const MAX_TILES: usize = limits::MAX_TILES;
    /// The most cities and marked tiles, together.
    pub const MAX_CITIES: usize = limits::MAX_CITIES;
    /// The most pairs of tiles that links may join: enough for 1,448 harbours on one sea.
    pub const MAX_LINKED_PAIRS: usize = limits::MAX_LINKED_PAIRS;

    /// Asks `tile` once about each tile of `grid`. A city's tile counts as [`Roadbed::Built`] whatever
    /// the answer.
    ///
    /// # Errors
    /// If a city is off the map, or a limit is passed.
    pub fn new(
        grid: Grid,
        cities: &[Pos],
        tile: impl FnMut(Pos) -> Roadbed,
    ) -> Result<Self, Error> {
        let mut survey = Self::with_bare_cities(grid, cities, tile)?;
        for &city in &survey.cities {
            survey.tiles[city as usize] = Roadbed::Built;
        }
        Ok(survey)
    }

    /// Like [`Self::new`], for games in which a city does not come with a road. A city on an open
    /// tile has its road planned. One on a blocked tile is joined to nothing, and no road leads
    /// through it.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn with_bare_cities(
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
        Ok(Self {
            grid,
            tiles,
            adjacency: Adjacency::new(grid),
            cities,
            marks: Vec::new(),
            under_way: Vec::new(),
            worths: BTreeMap::new(),
            linked_pairs: 0,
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

    /// Says what it is worth to join each of `places`, in new tiles, or in whatever else the
    /// [`Objective`](crate::Objective) counts. One that is no city becomes a resource, which needs
    /// its own road as with [`Self::must_join`].
    ///
    /// Each landmass then gets the one network, with a city in it, whose places are worth the most
    /// beyond its cost. Places that were given no worth are always in it, as far as a
    /// [budget](crate::Planner::budget) reaches. [`Plan::left_out`](crate::Plan::left_out) has the rest.
    ///
    /// ```
    /// # use roadnet::*;
    /// let grid = Grid::new(30, 1, Topology::Square4, Wrap::None)?;
    /// let cities = [0, 4, 29].map(|x| Pos::new(x, 0));
    /// let survey = Survey::new(grid, &cities, |_| Roadbed::Open(2))?;
    /// let plan = Planner::new().plan(&survey.worth(cities.map(|city| (city, 10)))?)?;
    /// assert_eq!(plan.new_tiles().len(), 3);
    /// assert_eq!(plan.left_out(), [(cities[2], LeftOut::NotWorthIt)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a place is off the map, or there are too many.
    pub fn worth(mut self, places: impl IntoIterator<Item = (Pos, u32)>) -> Result<Self, Error> {
        let mut known: BTreeSet<_> = self.cities.iter().chain(&self.marks).copied().collect();
        for (pos, worth) in places {
            let tile = self.grid.index(pos).ok_or(Error::OffMap(pos))? as Node;
            self.worths.insert(tile, worth);
            if known.insert(tile) {
                self = self.must_join(&[pos])?;
            }
        }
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

    /// Joins all of `ends` to each other without a road: the harbours of one sea, the airports, or
    /// the two landings of a ferry. A crossing is free, and counts as one step of a trip. An end
    /// that is not a city needs its own road, which is planned only if the link is of use. An end
    /// on a blocked tile joins nothing.
    ///
    /// ```
    /// # use roadnet::*;
    /// let grid = Grid::new(9, 1, Topology::Square4, Wrap::None)?;
    /// let [west, town, east] = [0, 5, 8].map(|x| Pos::new(x, 0));
    /// let survey = Survey::new(grid, &[west, town, east], |_| Roadbed::Open(2))?;
    /// let plan = Planner::new().plan(&survey.link(&[west, east])?)?;
    /// assert_eq!((plan.new_tiles().len(), plan.networks()), (2, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If an end is off the map, or too many pairs are linked.
    pub fn link(mut self, ends: &[Pos]) -> Result<Self, Error> {
        let pairs = ends.len().saturating_mul(ends.len().saturating_sub(1)) / 2;
        self.linked_pairs += pairs;
        if self.linked_pairs > Self::MAX_LINKED_PAIRS {
            return Err(Error::TooManyLinks(self.linked_pairs));
        }
        self.adjacency.link(&locate(self.grid, ends, 0)?);
        Ok(self)
    }

    /// Counts on roads that are promised but not yet built, such as those in an ally's plan. The
    /// plan uses them for free, as it does old roads, and leaves them to whoever promised them.
    /// A promise for a tile that can take no road, or is off the map, is ignored.
    #[must_use]
    pub fn promised(mut self, tiles: &[Pos]) -> Self {
        for tile in self.open_tiles(tiles) {
            self.tiles[tile as usize] = Roadbed::Built;
        }
        self
    }

    /// Names tiles that workers have begun on or been sent to. Plans keep to them unless another
    /// route is strictly better, as with [`Planner::replan`](crate::Planner::replan). This lets a
    /// new [`Network`](crate::Network) take over a game in progress.
    #[must_use]
    pub fn under_way(mut self, tiles: &[Pos]) -> Self {
        self.under_way.extend(tiles);
        self
    }

    #[inline]
    pub(crate) fn tile(&self, tile: Node) -> Roadbed {
        self.tiles[tile as usize]
    }

    /// A number of steps that no way between two tiles can beat.
    #[inline]
    pub(crate) fn least_steps(&self, from: Pos, to: Pos) -> u32 {
        if self.adjacency.links().is_empty() {
            self.grid.distance(from, to)
        } else {
            (from != to).into()
        }
    }

    /// The cities, then the marked tiles that can take a road.
    pub(crate) fn terminals(&self) -> Vec<Node> {
        let places = self.cities.iter().chain(&self.marks).copied();
        places.filter(|&tile| self.tile(tile) != Roadbed::Blocked).collect()
    }

    pub(crate) fn links_only_places(&self) -> bool {
        let links = self.adjacency.links();
        let places =
            BTreeSet::from_iter(if links.is_empty() { Vec::new() } else { self.terminals() });
        links.keys().all(|end| places.contains(end))
    }

    /// The same map with only these of its places.
    pub(crate) fn narrowed(&self, places: &BTreeSet<Node>) -> Self {
        let kept = |all: &[Node]| all.iter().copied().filter(|it| places.contains(it)).collect();
        Self { cities: kept(&self.cities), marks: kept(&self.marks), ..self.clone() }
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
