//! Between the tiles of a patch and its vectors.
//!
//! A patch counts from a base, the lowest value that it has to spread. Values below that read as 0,
//! and those too far above it as none. Both only look higher than they are, so no offer is too low.

use fearless_simd::{i32x8, mask16x16, prelude::*, u16x16, u32x8};
use grid::{Grid, Rect};

use super::prices::WALL;
use super::square::{Rows, SIDE};
use crate::cells::Cell;
use crate::map::Map;

/// No base may be higher, so that all values stay clear of the top bit.
pub(super) const HIGHEST_BASE: u32 = 1 << 30;

/// The rows of a patch, among the rows of a map or by themselves.
pub(super) struct Tiles<'a> {
    cells: &'a mut [u32],
    /// Empty if all are 1.
    factors: &'a [u16],
    pitch: usize,
    /// A bit for each blocked tile of each row.
    walls: [u16; SIDE],
}

/// A copy of a patch that is cut short by an edge or crosses a seam.
pub(super) struct Fragment {
    cells: [u32; SIDE * SIDE],
    factors: [u16; SIDE * SIDE],
}

impl Fragment {
    pub(super) const EMPTY: Self = Self { cells: [0; _], factors: [0; _] };

    pub(super) fn read(&mut self, map: &Map, cells: &[u32], area: Rect) -> Tiles<'_> {
        let mut walls = [u16::MAX; SIDE];
        self.cells.fill(u32::NONE);
        self.factors.fill(1);
        for_each_tile(map.grid(), area, |place, tile| {
            self.cells[place] = cells[tile];
            self.factors[place] = map.factors().get(tile).copied().unwrap_or(1);
            walls[place / SIDE] ^= u16::from(!map.is_blocked(tile)) << (place % SIDE);
        });
        Tiles { cells: &mut self.cells, factors: &self.factors, pitch: SIDE, walls }
    }

    pub(super) fn write(&self, grid: Grid, cells: &mut [u32], area: Rect) {
        for_each_tile(grid, area, |place, tile| cells[tile] = self.cells[place]);
    }
}

/// Calls `visit` with the place of each tile in the patch and on the map.
fn for_each_tile(grid: Grid, area: Rect, mut visit: impl FnMut(usize, usize)) {
    let (left, top, width) = (area.origin.x as u32, area.origin.y as u32, grid.width());
    let wrapped = |at: u32, side: u32| if at < side { at } else { at - side };
    for y in 0..area.height {
        let start = wrapped(top + y, grid.height()) * width;
        for x in 0..area.width {
            visit(y as usize * SIDE + x as usize, (start + wrapped(left + x, width)) as usize);
        }
    }
}

impl<'a> Tiles<'a> {
    /// The patch at `area` where it lies, if all 16 by 16 tiles are on the map.
    #[inline(always)]
    pub(super) fn in_place(map: &'a Map, cells: &'a mut [u32], area: Rect) -> Option<Self> {
        let (x, y, pitch) =
            (area.origin.x as usize, area.origin.y as usize, map.grid().width() as usize);
        if x + SIDE > pitch || y + SIDE > map.grid().height() as usize {
            return None;
        }
        let (first, mut walls) = (y * pitch + x, [0; SIDE]);
        for (row, walls) in walls.iter_mut().enumerate() {
            *walls = map.blocked.bits_from(first + row * pitch) as u16;
        }
        let factors = map.factors().get(first..).unwrap_or_default();
        Some(Self { cells: &mut cells[first..], factors, pitch, walls })
    }

    /// Each tile's factor, and [`WALL`] if it is blocked.
    #[inline(always)]
    pub(super) fn read_ground<S: Simd>(&self, simd: S, ground: &mut Rows<S>) {
        let (zero, one) = (u16x16::splat(simd, 0), u16x16::splat(simd, 1));
        for (at, row) in ground.iter_mut().enumerate() {
            let factors = match self.factors {
                [] => one,
                factors => {
                    u16x16::from_slice(simd, &factors[at * self.pitch..][..SIDE])
                        .saturating_sub(one)
                        + one
                }
            };
            let walls = mask16x16::from_bitmask(simd, self.walls[at].into());
            *row = factors | walls.select(zero + WALL, zero);
        }
    }

    /// Reads the values above `base`, and returns the highest value that there is, plus 1.
    #[inline(always)]
    pub(super) fn read_values<S: Simd>(&self, simd: S, base: u32, rows: &mut Rows<S>) -> u32 {
        let mut spread = u32x8::splat(simd, 0);
        for (at, row) in rows.iter_mut().enumerate() {
            let (left, right) = self.cells[at * self.pitch..][..SIDE].split_at(SIDE / 2);
            let (left, right) = (u32x8::from_slice(simd, left), u32x8::from_slice(simd, right));
            spread = spread.max(left + 1).max(right + 1);
            *row = centred(left, base).saturating_narrow(centred(right, base)).cast_unsigned()
                ^ 0x8000;
        }
        spread.reduce_max()
    }

    /// Writes those of `rows` that are not all ones.
    #[inline(always)]
    pub(super) fn write_values<S: Simd>(&mut self, simd: S, base: u32, rows: &Rows<S>) {
        for (at, row) in rows.iter().enumerate() {
            let (left, right) = self.cells[at * self.pitch..][..SIDE].split_at_mut(SIDE / 2);
            let values = row.widen();
            for (cells, values) in [(left, values.0), (right, values.1)] {
                let is_kept = values.simd_eq(u32::from(u16::MAX));
                is_kept.select(u32x8::from_slice(simd, cells), values + base).store_slice(cells);
            }
        }
    }

    /// The lowest value that is above `bound`.
    #[cold]
    pub(super) fn lowest_above(&self, bound: u32) -> u32 {
        let rows = self.cells.chunks(self.pitch).take(SIDE);
        let values = rows.flat_map(|row| &row[..SIDE]).filter(|&&value| value > bound);
        values.fold(u32::NONE, |lowest, &value| value.min(lowest))
    }
}

/// How far `values` are above the middle of the 16-bit range that begins at `base`.
#[inline(always)]
fn centred<S: Simd>(values: u32x8<S>, base: u32) -> i32x8<S> {
    ((values & (u32::MAX >> 1)) - (base + 0x8000)).cast_signed()
}
