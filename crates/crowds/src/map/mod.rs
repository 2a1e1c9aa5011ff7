//! The map as one kind of unit sees it.

mod exits;
mod movements;
mod terrain;

use alloc::vec::Vec;
use core::ops::Range;

use grid::{Grid, Movement, Moves, Pos, Rect};

use crate::floor::Exit;
use crate::{Error, NEVER, Tile, UNKNOWN};
use exits::Exits;
pub use movements::Movements;
pub(crate) use terrain::{Change, Terrain};

/// How one kind of unit moves.
#[derive(Clone, Debug)]
pub(crate) struct Walker {
    terrain: Terrain,
    exits: Exits,
    /// The tiles that a unit covers.
    area: u32,
}

impl Walker {
    pub(crate) fn new(grid: Grid, movement: Movement) -> Result<Self, Error> {
        Self::on(Terrain::new(&checked(grid, movement)?))
    }

    pub(crate) fn on(terrain: Terrain) -> Result<Self, Error> {
        let grid = terrain.grid();
        let mut exits = Exits::new(grid);
        terrain.with(|it| checked(grid, it).map(|moves| exits.read(&moves, grid.tiles())))?;
        Ok(Self { area: terrain.size().pow(2), terrain, exits })
    }

    /// Reads `area` and the links again.
    pub(crate) fn update(&mut self, area: Rect, movement: Movement) -> Result<Change, Error> {
        let (grid, Self { terrain, exits, .. }) = (self.grid(), &mut *self);
        let moves = checked(grid, movement)?;
        if !terrain.has_rules_of(&moves) {
            *self = Self::new(grid, movement)?;
            return Ok(Change::Other);
        }
        let mut entrances: Vec<_> = terrain.links().iter().map(|link| link.from).collect();
        let change = terrain.read(area, &moves);
        if change == Change::None {
            return Ok(change);
        }
        entrances.extend(terrain.links().iter().map(|link| link.from));
        let tiles = area.padded_on(grid, terrain.size() + 1).tiles(grid).chain(entrances);
        terrain.with(|copy| copy.on(grid).map(|moves| exits.read(&moves, tiles)))?;
        Ok(change)
    }

    pub(crate) const fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    #[inline]
    pub(crate) const fn grid(&self) -> Grid {
        self.terrain.grid()
    }

    /// Whether the unit covers one tile.
    #[inline]
    pub(crate) const fn is_small(&self) -> bool {
        self.terrain.size() == 1
    }

    #[inline]
    pub(crate) fn fits(&self, pos: Pos) -> bool {
        self.grid().index(pos).is_some_and(|tile| self.exits.fits(tile))
    }

    #[inline]
    pub(crate) fn exits(&self, tile: Tile) -> impl ExactSizeIterator<Item = Exit> {
        self.exits.of(tile)
    }

    pub(crate) fn has_step(&self, from: Tile, to: Tile) -> bool {
        self.exits(from).any(|exit| exit.to == to)
    }

    /// What `distance` gives for `tile` or, since a unit may leave a tile on which it does not fit,
    /// for the best way out of it.
    #[inline]
    pub(crate) fn distance_from(&self, tile: Tile, distance: impl Fn(Tile) -> u32) -> u32 {
        match distance(tile) {
            UNKNOWN.. if !self.exits.fits(tile as usize) => self.distance_by_exits(tile, distance),
            known => known,
        }
    }

    /// The best way out of `tile`, by what `distance` gives for its neighbours.
    #[cold]
    pub(crate) fn distance_by_exits(&self, tile: Tile, distance: impl Fn(Tile) -> u32) -> u32 {
        let by_way_of = |exit: Exit| match distance(exit.to) {
            far @ UNKNOWN.. => far,
            near => near.saturating_add(exit.cost),
        };
        self.exits(tile).map(by_way_of).min().unwrap_or(NEVER)
    }

    /// The tiles that the unit covers when it is at `origin`.
    #[inline]
    pub(crate) fn body(&self, origin: Tile) -> impl Iterator<Item = Tile> + Clone {
        Body { walker: self, origin, parts: 0..self.area }
    }

    #[cold]
    fn part_of_body(&self, origin: Tile, part: u32) -> Option<Tile> {
        let (grid, side) = (self.grid(), self.terrain.size());
        let pos = grid.pos(origin as usize).offset((part % side) as i32, (part / side) as i32);
        grid.index(pos).map(|tile| tile as Tile)
    }

    /// The positions at which the unit fits and covers one of `tiles`.
    pub(crate) fn positions_over(&self, mut tiles: Vec<Pos>) -> Vec<Pos> {
        if !self.is_small() {
            let side = self.terrain.size();
            let origins = |tile: &Pos| {
                Rect::square(tile.offset(1 - side as i32, 1 - side as i32), side).tiles(self.grid())
            };
            tiles = tiles.iter().flat_map(origins).collect();
        }
        tiles.retain(|&pos| self.fits(pos));
        tiles
    }
}

#[derive(Clone)]
struct Body<'a> {
    walker: &'a Walker,
    origin: Tile,
    parts: Range<u32>,
}

impl Iterator for Body<'_> {
    type Item = Tile;

    #[inline]
    fn next(&mut self) -> Option<Tile> {
        match self.parts.next()? {
            0 => Some(self.origin),
            // What hangs over the rim of the map is taken for the origin again.
            part => Some(self.walker.part_of_body(self.origin, part).unwrap_or(self.origin)),
        }
    }
}

pub(crate) fn checked(grid: Grid, movement: Movement<'_>) -> Result<Moves<'_>, Error> {
    let moves = movement.on(grid)?;
    if moves.unit_size() > grid.width().min(grid.height()) {
        return Err(Error::TooLarge(moves.unit_size()));
    }
    Ok(moves)
}

/// The number of a position that is on the map, and wrapped.
#[inline]
pub(crate) const fn tile(grid: Grid, pos: Pos) -> Tile {
    pos.y as u32 * grid.width() + pos.x as u32
}

/// The steps between two tiles on an open map.
#[inline]
pub(crate) fn crow_flight(grid: Grid, from: Tile, to: Tile) -> u32 {
    if from == to { 0 } else { grid.distance(grid.pos(from as usize), grid.pos(to as usize)) }
}

const fn whole(grid: Grid) -> Rect {
    Rect::new(Pos::new(0, 0), grid.width(), grid.height())
}

/// How many of a tile's directions lead across an edge.
fn sides(grid: Grid) -> usize {
    if grid.topology().offsets(0).len() == 6 { 6 } else { 4 }
}
