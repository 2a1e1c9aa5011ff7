//! How a map is cut into blocks, and which of them touch.

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u32x4, u32x16};
use grid::Grid;

use super::window::{Bits, SIDE, Window};

/// The tiles that a window has on each side of its core, and so the steps in a phase.
pub(super) const HALO: usize = 4;
pub(super) const CORE: usize = SIDE - 2 * HALO;

pub(super) const ABOVE: usize = 1;
pub(super) const LEFT: usize = 4;
pub(super) const RIGHT: usize = 6;
pub(super) const BELOW: usize = 9;

/// For each width of a core, all rows of its columns.
static CORE_COLUMNS: [Window; CORE + 1] = {
    let (mut windows, mut width) = ([Window::EMPTY; CORE + 1], 1);
    while width <= CORE {
        windows[width] = windows[width - 1];
        windows[width].0[HALO + width - 1] = u32::MAX;
        width += 1;
    }
    windows
};

#[repr(C, align(64))]
pub(super) struct Block {
    /// The three by three blocks of which this is the middle, in rows of four.
    pub(super) around: [u32; 16],
    /// The top left tile of the core.
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) width: u8,
    pub(super) height: u8,
    pub(super) width_left: u8,
    pub(super) height_above: u8,
    /// The window's columns and rows that belong to each third of `around`.
    columns: [u32; 4],
    rows: [u32; 4],
}

impl Block {
    #[inline(always)]
    pub(super) fn core<S: Simd>(&self, simd: S) -> Bits<S> {
        Bits::load(simd, &CORE_COLUMNS[usize::from(self.width)]) & Bits::rows(simd, self.rows[1])
    }

    /// Lists the blocks that own any of `tiles`, without a branch, and returns how many they are.
    #[inline(always)]
    pub(super) fn call_neighbours<S: Simd>(&self, tiles: Bits<S>, list: &mut [u32]) -> usize {
        let simd = tiles.simd();
        let list = &mut list[..16];
        let rows = [
            tiles.columns_in(self.rows[0]),
            tiles.columns_in(self.rows[1]),
            tiles.columns_in(self.rows[2]),
        ];
        // Only the widest vectors have an instruction to compress.
        if S::u32s::LEN < 16 {
            let mut count = 0;
            for at in [0, 1, 2, 4, 5, 6, 8, 9, 10] {
                list[count] = self.around[at];
                count += usize::from(rows[at / 4] & self.columns[at % 4] != 0);
            }
            return count;
        }
        let columns = u32x4::load_array(simd, self.columns);
        let (top, bottom) =
            ((columns & rows[0]).combine(columns & rows[1]), (columns & rows[2]).combine(0));
        let called = !top.combine(bottom).simd_eq(0);
        u32x16::load_array(simd, self.around).compress(called).store_slice(list);
        called.to_bitmask().count_ones() as usize
    }
}

/// Blocks of nearly equal size, so that each is wider than a halo, also at a seam.
pub(super) struct Blocks {
    pub(super) grid: Grid,
    /// Row by row.
    pub(super) all: Vec<Block>,
    pub(super) across: usize,
}

impl Blocks {
    pub(super) fn new(grid: Grid) -> Self {
        let columns = cut(grid.width(), grid.wrap().x());
        let rows = cut(grid.height(), grid.wrap().y());
        let (across, count) = (columns.len(), columns.len() * rows.len());
        let block = |row: &Cut, column: &Cut| Block {
            around: core::array::from_fn(|at| match (row.around[at / 4], column.around[at % 4]) {
                (Some(row), Some(column)) => row * across + column,
                (None, _) => count,
                (_, None) => count + 1,
            } as u32),
            x: column.start,
            y: row.start,
            width: column.length,
            height: row.length,
            width_left: column.length_before,
            height_above: row.length_before,
            columns: column.thirds(),
            rows: row.thirds(),
        };
        let all = rows.iter().flat_map(|row| columns.iter().map(move |column| block(row, column)));
        Self { grid, all: all.collect(), across }
    }

    /// Two spare windows stand for blocks past an edge: one is only read, and one only written.
    pub(super) const fn with_spares(&self) -> usize {
        self.all.len() + 2
    }

    /// The block that owns the tile in column `x` of row `y`.
    pub(super) fn owner(&self, x: u32, y: u32) -> usize {
        let piece = |at: u32, pieces: usize, side: u32| {
            ((u64::from(at + 1) * pieces as u64 - 1) / u64::from(side)) as usize
        };
        let down = self.all.len() / self.across;
        piece(y, down, self.grid.height()) * self.across + piece(x, self.across, self.grid.width())
    }
}

/// A piece of one axis.
struct Cut {
    start: u32,
    length: u8,
    length_before: u8,
    /// The numbers of the piece before, this one, and the one after.
    around: [Option<usize>; 4],
}

impl Cut {
    fn thirds(&self) -> [u32; 4] {
        let (halo, length) = ((1 << HALO) - 1, usize::from(self.length));
        [halo, ((1 << length) - 1) << HALO, halo << (HALO + length), 0]
    }
}

fn cut(side: u32, wraps: bool) -> Vec<Cut> {
    let pieces = (side as usize).div_ceil(CORE);
    let start = |piece: usize| (piece as u64 * u64::from(side) / pieces as u64) as u32;
    let length = |piece: usize| (start(piece + 1) - start(piece)) as u8;
    let piece = |at: usize| {
        let (before, after) = ((at + pieces - 1) % pieces, (at + 1) % pieces);
        let around = [
            (wraps || before < at).then_some(before),
            Some(at),
            (wraps || after > at).then_some(after),
            None,
        ];
        Cut { start: start(at), length: length(at), length_before: length(before), around }
    };
    (0..pieces).map(piece).collect()
}
