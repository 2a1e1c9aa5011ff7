//! The sectors round an eye, as rows that are read from the caller's map and marked in a window.

use alloc::vec::Vec;

use grid::span::Span;
use grid::{Grid, Pos};

use crate::rules::{Sight, has_diagonals, lines_of};
use crate::shadows::{Beam, Fan, Rows};
use crate::window::{Window, low_bits, ones};

pub(crate) struct Scene<'a> {
    pub(crate) grid: Grid,
    pub(crate) sight: &'a Sight<'a>,
    pub(crate) window: &'a mut Window,
}

/// Tile `(depth, column)` is `ahead * depth + aside * column` from `origin`.
#[derive(Clone, Copy)]
struct Sector {
    origin: Pos,
    ahead: Span,
    aside: Span,
}

impl Scene<'_> {
    /// Marks all in the window that opaque tiles do not hide from `centre`, and maybe bits past its rows' ends.
    pub(crate) fn light(&mut self, centre: Pos, beams: &mut Vec<Beam>) {
        let (grid, has_diagonals) = (self.grid, has_diagonals(self.grid));
        let fan = Fan {
            slopes: (-i32::from(has_diagonals), 1),
            is_on_open_ground: !self.sight.is_opaque(grid, centre),
            shuts_gaps: self.sight.shuts_gaps(grid),
        };
        let suits_a_board = fan.is_on_open_ground && !grid.topology().is_staggered();
        if suits_a_board && self.light_board(centre, fan.shuts_gaps, beams) {
            return;
        }
        self.window.insert(centre);
        for [ahead, next] in Span::sectors(lines_of(grid)).step_by(1 + usize::from(has_diagonals)) {
            let aside = next - ahead;
            // A quadrant is the same either way round, so its columns may rise with the map's.
            let is_reversed = has_diagonals && aside.across + aside.down < 0;
            let sector =
                Sector { origin: centre, ahead, aside: if is_reversed { -aside } else { aside } };
            self.cast(sector, fan, beams);
            if !fan.is_on_open_ground {
                self.look_out(sector, fan, beams);
            }
        }
    }

    /// From an opaque tile, lines also begin on the open tiles one step along them.
    #[cold]
    fn look_out(&mut self, sector: Sector, fan: Fan, beams: &mut Vec<Beam>) {
        let (least, most) = fan.slopes;
        for column in least..=most {
            let origin = sector.tile(self.grid, 1, column);
            if self.is_open(origin) {
                self.window.insert(origin);
                let slopes =
                    (if column > 0 { 0 } else { least }, if column < 0 { 0 } else { most });
                let fan = Fan { slopes, is_on_open_ground: true, ..fan };
                self.cast(Sector { origin, ..sector }, fan, beams);
            }
        }
    }

    fn cast(&mut self, sector: Sector, fan: Fan, beams: &mut Vec<Beam>) {
        if self.grid.topology().is_staggered() || self.window.crosses_a_seam(self.grid) {
            fan.cast(&mut Slanted { scene: self, sector }, beams);
        } else if sector.aside.down == 0 {
            fan.cast(&mut Aligned::<true>::new(self, sector), beams);
        } else {
            fan.cast(&mut Aligned::<false>::new(self, sector), beams);
        }
    }

    #[inline]
    fn is_open(&self, pos: Pos) -> bool {
        self.window.covers(pos) && !self.sight.is_opaque(self.grid, pos)
    }
}

impl Sector {
    #[inline]
    fn tile(self, grid: Grid, depth: i32, column: i32) -> Pos {
        (self.ahead * depth + self.aside * column).end(grid.topology(), self.origin)
    }
}

/// Any sector, a tile at a time.
struct Slanted<'a, 'b> {
    scene: &'a mut Scene<'b>,
    sector: Sector,
}

impl Rows for Slanted<'_, '_> {
    #[inline]
    fn deepest(&self) -> i32 {
        i32::MAX
    }

    #[inline]
    fn open(&self, depth: i32, column: i32, count: u32) -> u64 {
        let tiles = (column..column + count as i32).rev();
        let tiles = tiles.map(|column| self.sector.tile(self.scene.grid, depth, column));
        tiles.fold(0, |bits, tile| bits << 1 | u64::from(self.scene.is_open(tile)))
    }

    #[inline]
    fn mark(&mut self, depth: i32, column: i32, tiles: u64) {
        for bit in ones(tiles) {
            self.scene.window.insert(self.sector.tile(self.scene.grid, depth, column + bit));
        }
    }
}

/// A quadrant of squares with no seam in it, whose rows are the map's if `LEVEL`, or else its columns.
struct Aligned<'a, 'b, const LEVEL: bool> {
    scene: &'a mut Scene<'b>,
    origin: Pos,
    /// 1 or -1.
    ahead: i32,
    deepest: i32,
    /// The first and last columns within bounds.
    columns: (i32, i32),
}

impl<'a, 'b, const LEVEL: bool> Aligned<'a, 'b, LEVEL> {
    #[inline]
    fn new(scene: &'a mut Scene<'b>, Sector { origin, ahead, .. }: Sector) -> Self {
        let bounds = scene.window.bounds();
        let around =
            |own: i32, first: i32, length: u32| (first - own, first + length as i32 - 1 - own);
        let across = around(origin.x, bounds.origin.x, bounds.width);
        let down = around(origin.y, bounds.origin.y, bounds.height);
        let (columns, depths) = if LEVEL { (across, down) } else { (down, across) };
        let ahead = ahead.across + ahead.down;
        Self {
            scene,
            origin,
            ahead,
            deepest: if ahead > 0 { depths.1 } else { -depths.0 },
            columns,
        }
    }

    /// Of `count` tiles from `column` on, those within bounds: how many come before them, their first
    /// and how many they are.
    #[inline]
    fn clip(&self, depth: i32, column: i32, count: u32) -> Option<(u32, Pos, u32)> {
        let (first, end) =
            (column.max(self.columns.0), (column + count as i32).min(self.columns.1 + 1));
        let (dx, dy) =
            if LEVEL { (first, self.ahead * depth) } else { (self.ahead * depth, first) };
        let tile = Pos::new(self.origin.x + dx, self.origin.y + dy);
        (first < end).then_some(((first - column) as u32, tile, (end - first) as u32))
    }
}

impl<const LEVEL: bool> Rows for Aligned<'_, '_, LEVEL> {
    #[inline]
    fn deepest(&self) -> i32 {
        self.deepest
    }

    #[inline]
    fn open(&self, depth: i32, column: i32, count: u32) -> u64 {
        let Some((skipped, first, count)) = self.clip(depth, column, count) else {
            return 0;
        };
        let (grid, tiles) = (self.scene.grid, self.scene.sight.opaque);
        let opaque = if LEVEL {
            tiles.run(grid, first, count as usize)
        } else {
            tiles.run_down(grid, first, count as usize)
        };
        (!opaque & low_bits(count)) << skipped
    }

    #[inline]
    fn mark(&mut self, depth: i32, column: i32, tiles: u64) {
        let Some((skipped, first, count)) = self.clip(depth, column, 63) else { return };
        let tiles = tiles >> skipped & low_bits(count);
        if LEVEL {
            self.scene.window.insert_row(first, tiles);
        } else {
            self.scene.window.insert_column(first, tiles);
        }
    }
}
