use core::ops::Range;

use crate::{Grid, Pos, Topology};

/// A block of columns and rows. On a grid it continues across a seam and stops at any other edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The top left tile.
    pub origin: Pos,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// A rectangle whose top left tile is `origin`.
    pub const fn new(origin: Pos, width: u32, height: u32) -> Self {
        Self { origin, width, height }
    }

    /// A square whose top left tile is `origin`.
    pub const fn square(origin: Pos, side: u32) -> Self {
        Self::new(origin, side, side)
    }

    /// This rectangle grown by `margin` tiles on every side.
    #[must_use]
    pub const fn padded(self, margin: u32) -> Self {
        let Pos { x, y } = self.origin;
        let origin = Pos::new(x.saturating_sub_unsigned(margin), y.saturating_sub_unsigned(margin));
        let both = margin.saturating_mul(2);
        Self::new(origin, self.width.saturating_add(both), self.height.saturating_add(both))
    }

    /// This rectangle grown to hold every tile within `steps` steps of it. Where a step can cross
    /// two rows, that is more than [`padded`](Self::padded).
    #[must_use]
    pub fn padded_on(self, grid: Grid, steps: u32) -> Self {
        let rise = grid.topology().offsets(0).iter().map(|(_, dy)| dy.unsigned_abs()).max();
        let (wide, tall) =
            (self.padded(steps), self.padded(steps.saturating_mul(rise.unwrap_or(1))));
        Self::new(Pos::new(wide.origin.x, tall.origin.y), wide.width, tall.height)
    }

    /// Each tile once that is covered or one step away, wrapped, row by row.
    pub fn with_neighbours(self, grid: Grid) -> impl Iterator<Item = Pos> + Clone {
        let all_touch = grid.topology() == Topology::Square8 && self.width.min(self.height) > 0;
        let covered = move |pos| self.contains(grid, pos);
        let touches =
            move |&pos: &Pos| all_touch || covered(pos) || grid.neighbours(pos).any(covered);
        self.padded_on(grid, 1).tiles(grid).filter(touches)
    }

    /// The origin plus half of each side, not wrapped.
    pub const fn centre(self) -> Pos {
        self.origin.offset((self.width / 2) as i32, (self.height / 2) as i32)
    }

    /// Whether the rectangle covers the tile at `pos`.
    #[inline]
    pub fn contains(self, grid: Grid, pos: Pos) -> bool {
        grid.normalize(pos).is_some_and(|pos| {
            covers(self.origin.x, self.width, grid.width(), grid.wrap().x(), pos.x)
                && covers(self.origin.y, self.height, grid.height(), grid.wrap().y(), pos.y)
        })
    }

    /// Each covered tile once, wrapped, row by row from the origin.
    pub fn tiles(self, grid: Grid) -> impl Iterator<Item = Pos> + Clone {
        let row =
            |(y, columns): (u32, Range<u32>)| columns.map(move |x| Pos::new(x as i32, y as i32));
        self.runs(grid).flat_map(row)
    }

    /// The covered tiles as ranges of storage indices, one or two to a row.
    pub fn spans(self, grid: Grid) -> impl Iterator<Item = Range<usize>> + Clone {
        self.runs(grid).map(move |(y, columns)| {
            let row = y as usize * grid.width() as usize;
            row + columns.start as usize..row + columns.end as usize
        })
    }

    fn runs(self, grid: Grid) -> impl Iterator<Item = (u32, Range<u32>)> + Clone {
        let columns = split(self.origin.x, self.width, grid.width(), grid.wrap().x());
        let [near, far] = split(self.origin.y, self.height, grid.height(), grid.wrap().y());
        near.chain(far).flat_map(move |y| {
            columns.clone().into_iter().filter(|run| !run.is_empty()).map(move |run| (y, run))
        })
    }
}

#[inline]
fn covers(start: i32, length: u32, side: u32, wraps: bool, at: i32) -> bool {
    split(start, length, side, wraps).iter().any(|run| run.contains(&(at as u32)))
}

/// One axis of a rectangle: the part before the seam and the part after it.
#[inline]
fn split(start: i32, length: u32, side: u32, wraps: bool) -> [Range<u32>; 2] {
    if wraps {
        let start =
            if (start as u32) < side { start } else { start.rem_euclid(side as i32) } as u32;
        let end = start + length.min(side);
        [start..end.min(side), 0..end.saturating_sub(side)]
    } else {
        let clip = |at: i64| at.clamp(0, side.into()) as u32;
        [clip(start.into())..clip(i64::from(start) + i64::from(length)), 0..0]
    }
}
