use grid::Layer;

use crate::{Grid, Pos, ResourceId, Stock, TileSet};

/// What the ground allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Terrain"))]
#[non_exhaustive]
pub enum Footing {
    /// Not discovered yet.
    Unknown,
    /// Units walk here and buildings may stand here.
    Buildable,
    /// Units walk here, but nothing is built.
    Walkable,
    /// Only swimmers cross it.
    Water,
    /// No ground unit crosses it.
    Impassable,
}

/// A standing instruction that a team paints on tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Area {
    /// The team's ground units neither enter nor harvest.
    Forbidden,
    /// Idle warriors gather.
    Guard,
    /// Workers cut resources away.
    Clearing,
}

const TERRAINS: usize = 5;
const AREAS: [Area; 3] = [Area::Forbidden, Area::Guard, Area::Clearing];

/// The areas painted on one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Areas(u8);

impl Areas {
    /// Whether `area` is among them.
    #[inline]
    pub fn contains(self, area: Area) -> bool {
        self.0 >> area as u8 & 1 == 1
    }

    /// Adds `area`.
    #[inline]
    pub fn insert(&mut self, area: Area) {
        self.0 |= 1 << area as u8;
    }
}

/// What the team knows of one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Tile"))]
#[non_exhaustive]
pub struct KnownTile {
    /// The ground.
    pub terrain: Footing,
    /// What lies on it, if that is known.
    pub resource: Option<ResourceId>,
    /// The team's own areas.
    pub areas: Areas,
}

impl KnownTile {
    /// Bare ground.
    #[inline]
    pub const fn new(terrain: Footing) -> Self {
        Self { terrain, resource: None, areas: Areas(0) }
    }
}

/// The map as the team knows it: tile by tile, and as sets that are kept in step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Layer<KnownTile>", into = "Layer<KnownTile>"))]
pub struct Map {
    tiles: Layer<KnownTile>,
    terrains: [TileSet; TERRAINS],
    resources: [TileSet; Stock::KINDS],
    any_resource: TileSet,
    areas: [TileSet; AREAS.len()],
}

impl Map {
    /// A map of which nothing is discovered.
    pub fn new(grid: Grid) -> Self {
        let empty = |_| TileSet::new(grid);
        let mut terrains: [TileSet; TERRAINS] = std::array::from_fn(empty);
        terrains[Footing::Unknown as usize].invert();
        Self {
            tiles: Layer::filled(grid, KnownTile::new(Footing::Unknown)),
            terrains,
            resources: std::array::from_fn(empty),
            any_resource: TileSet::new(grid),
            areas: std::array::from_fn(empty),
        }
    }

    /// The shape of the map.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.tiles.grid()
    }

    #[cfg(feature = "stored")]
    pub(crate) fn tiles(&self) -> &[KnownTile] {
        self.tiles.as_slice()
    }

    /// The tile at `pos`, wrapped. Off the map it is impassable.
    #[inline]
    pub fn tile(&self, pos: Pos) -> KnownTile {
        self.tiles.get(pos).copied().unwrap_or(KnownTile::new(Footing::Impassable))
    }

    /// Records what is known of a tile. This is cheap when nothing has changed.
    #[inline]
    pub fn set(&mut self, pos: Pos, tile: KnownTile) {
        if let Some(known) = self.tiles.get_mut(pos).filter(|known| **known != tile) {
            let old = std::mem::replace(known, tile);
            self.for_sets_of(old, |set| set.remove(pos));
            self.for_sets_of(tile, |set| set.extend([pos]));
        }
    }

    /// Changes each set that holds the tiles like `tile`.
    fn for_sets_of(&mut self, tile: KnownTile, change: impl Fn(&mut TileSet)) {
        change(&mut self.terrains[tile.terrain as usize]);
        if let Some(resource) = tile.resource {
            change(&mut self.any_resource);
            if let Some(set) = self.resources.get_mut(usize::from(resource.0)) {
                change(set);
            }
        }
        for area in AREAS.into_iter().filter(|&area| tile.areas.contains(area)) {
            change(&mut self.areas[area as usize]);
        }
    }

    /// The tiles of one terrain.
    pub fn terrain(&self, terrain: Footing) -> &TileSet {
        &self.terrains[terrain as usize]
    }

    /// The tiles that hold `resource`; `None` for a kind past [`Stock::KINDS`].
    pub fn resource(&self, resource: ResourceId) -> Option<&TileSet> {
        self.resources.get(usize::from(resource.0))
    }

    /// The tiles that hold any resource.
    pub fn any_resource(&self) -> &TileSet {
        &self.any_resource
    }

    /// The tiles on which the team has painted `area`.
    pub fn area(&self, area: Area) -> &TileSet {
        &self.areas[area as usize]
    }
}

impl From<Layer<KnownTile>> for Map {
    fn from(tiles: Layer<KnownTile>) -> Self {
        let mut map = Self::new(tiles.grid());
        for (pos, &tile) in tiles.grid().tiles().zip(tiles.as_slice()) {
            map.set(pos, tile);
        }
        map
    }
}

impl From<Map> for Layer<KnownTile> {
    fn from(map: Map) -> Self {
        map.tiles
    }
}
