//! An order of the tiles that a mirror image of the map shares, for breaking ties.

use grid::{Grid, Pos};

use crate::ground::Ground;

/// The middle of the box round all open tiles, so that the rock beyond them plays no part.
#[derive(Clone, Copy)]
pub(super) struct Mirror {
    grid: Grid,
    /// The sums of the first and last columns, and of the first and last rows.
    doubled: (i32, i32),
}

impl Mirror {
    /// An answer of [`offset`](Self::offset) has at most so many bits.
    pub(super) const BITS: u32 = 46;

    pub(super) fn of(ground: &Ground) -> Self {
        let (grid, mut first, mut last) = (ground.grid, (i32::MAX, i32::MAX), (0, 0));
        let width = grid.width() as i32;
        for y in 0..grid.height() as i32 {
            let mut open =
                (0..width).map(|x| Pos::new(x, y)).filter(|&pos| !ground.blocked.contains(pos));
            if let Some(left) = open.next() {
                let right = open.next_back().unwrap_or(left);
                first = (first.0.min(across(grid, left)), first.1.min(y));
                last = (last.0.max(across(grid, right)), y);
            }
        }
        Self { grid, doubled: (first.0 + last.0, first.1 + last.1) }
    }

    /// How far out `tile` lies. It is the same for just those tiles that are each other's images.
    pub(super) fn offset(self, tile: usize) -> u64 {
        let pos = self.grid.pos(tile);
        let x = u64::from((2 * across(self.grid, pos)).abs_diff(self.doubled.0));
        let y = u64::from((2 * pos.y).abs_diff(self.doubled.1));
        x.max(y) << 16 | x.min(y)
    }
}

/// The column, in halves if rows are staggered.
const fn across(grid: Grid, Pos { x, y }: Pos) -> i32 {
    if grid.topology().is_staggered() { 2 * x + (y & 1) } else { x }
}
