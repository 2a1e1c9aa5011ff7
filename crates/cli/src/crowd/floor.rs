//! A map as the benchmark's units have it: they step across edges only.

use anyhow::Result;
use crowds::{Error, Grid, Movement, Planner, Pos, TileSet, Topology};

use crate::map::{Map, Medium};

pub(super) struct Floor<'a> {
    map: &'a Map,
    grid: Grid,
}

impl<'a> Floor<'a> {
    pub(super) fn new(map: &'a Map) -> Result<Self> {
        let old = map.grid();
        let (width, height, wrap) = (old.width(), old.height(), old.wrap());
        let grid = match old.topology() {
            Topology::Square8 => Grid::new(width, height, Topology::Square4, wrap)?,
            // Staggered diamonds are squares, turned by 45°.
            Topology::Iso => {
                Grid::new(width + height / 2, width + height / 2, Topology::Square4, wrap)?
            }
            _ => old,
        };
        Ok(Self { map, grid })
    }

    /// For `trips` on the map's grid.
    pub(super) fn planner(&self, trips: &[(Pos, Pos)]) -> Result<Planner, Error> {
        let (map, mut ends) = (self.map, trips.iter().flat_map(|&(start, goal)| [start, goal]));
        let sails = ends.any(|end| map.medium(end) == Medium::Water);
        let is_open =
            |&pos: &Pos| !if sails { map.is_wall(pos) } else { map.obstacles.contains(pos) };
        let open = map.grid().tiles().filter(is_open).map(|pos| self.enter(pos));
        let mut walls = TileSet::from_tiles(self.grid, open);
        walls.invert();

        let toll = |from, to| map.joins(self.leave(from), self.leave(to)).then_some(0);
        let movement = Movement::new().obstacles(&walls);
        let movement = if sails || map.has_cliffs() { movement.edges(&toll) } else { movement };
        let trips: Vec<_> =
            trips.iter().map(|&(from, to)| (self.enter(from), self.enter(to))).collect();
        Planner::new(self.grid, movement, &trips).map_err(|error| self.explain(error))
    }

    /// With the file's positions.
    pub(super) fn explain(&self, error: Error) -> Error {
        error.with_positions(|pos| self.map.frame.own(self.leave(pos)))
    }

    /// The tile of the map's grid for one of the planner's.
    pub(super) fn leave(&self, pos: Pos) -> Pos {
        let Some(width) = self.turned_width() else { return pos };
        let (u, v) = (pos.x, pos.y - (width - 1));
        Pos::new((u - v) >> 1, u + v)
    }

    fn enter(&self, pos: Pos) -> Pos {
        let Some(width) = self.turned_width() else { return pos };
        Pos::new(pos.x + (pos.y + 1) / 2, pos.y / 2 - pos.x + width - 1)
    }

    fn turned_width(&self) -> Option<i32> {
        (self.map.grid().topology() == Topology::Iso).then(|| self.map.grid().width() as i32)
    }
}
