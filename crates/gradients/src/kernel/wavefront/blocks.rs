//! How a map is cut into blocks, and which of them touch.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{prelude::*, u32x8};
use grid::{Grid, Pos, Rect};

use super::gait::Gait;
use super::window::{Bits, CORE, HALO, SIDE, lanes_with};

/// The column and row of each of a block's neighbours, among the three by three blocks around it.
const AROUND: [(usize, usize); 8] =
    [(1, 0), (1, 2), (0, 1), (2, 1), (0, 0), (2, 0), (0, 2), (2, 2)];
pub(super) const ABOVE: usize = 0;
pub(super) const BELOW: usize = 1;
pub(super) const LEFT: usize = 2;
pub(super) const RIGHT: usize = 3;

#[repr(C, align(32))]
pub(super) struct Block {
    pub(super) around: [u32; 8],
    /// For each neighbour, a byte for each of `rows` with a bit for each lane that has its tiles.
    regions: [u32; 8],
    /// The window's rows above the core, in it and below it.
    rows: [u32; 3],
    /// The top left tile of the core.
    pub(super) x: u32,
    pub(super) y: u32,
    pub(super) width: u8,
    pub(super) height: u8,
    pub(super) width_left: u8,
    pub(super) height_above: u8,
    core_lanes: u8,
}

impl Block {
    /// Whether the core has any of `tiles`. At the map's right edge, a tile beside it may count.
    #[inline(always)]
    pub(super) fn owns_any<S: Simd>(&self, tiles: Bits<S>) -> bool {
        lanes_with(tiles.folded(), self.rows[1]) as u8 & self.core_lanes != 0
    }

    /// A bit for each neighbour that owns any of `tiles`.
    #[inline(always)]
    pub(super) fn neighbours_with<S: Simd>(&self, tiles: Bits<S>) -> u8 {
        let lanes = tiles.folded();
        let [above, within, below] = self.rows;
        let found = lanes_with(lanes, above)
            | lanes_with(lanes, within) << 8
            | lanes_with(lanes, below) << 16;
        lanes_with(u32x8::load_array_ref(tiles.simd(), &self.regions), found) as u8
    }

    /// The window's rows that are odd rows of the map.
    #[inline(always)]
    pub(super) const fn odd_rows(&self) -> u32 {
        0xAAAA_AAAA >> (self.y % 2)
    }
}

/// Blocks as large as a window allows. None is narrower than a halo, which matters at a seam.
pub(super) struct Blocks {
    pub(super) grid: Grid,
    /// Row by row.
    pub(super) all: Vec<Block>,
    pub(super) across: usize,
    /// The rows that a window has above its core and below.
    pub(super) halo_rows: usize,
    /// See [`Gait::is_folded`]. Blocks then lie in those columns and rows.
    pub(super) is_folded: bool,
}

impl Blocks {
    pub(super) fn new(grid: Grid, gait: Gait) -> Self {
        let (halo_rows, is_folded) = (gait.halo_rows(), gait.is_folded());
        let fold = 1 + u32::from(is_folded);
        let columns = cut(grid.width() * fold, HALO, grid.wrap().x());
        let rows = cut(grid.height().div_ceil(fold), halo_rows, grid.wrap().y());
        let (across, count) = (columns.len(), columns.len() * rows.len());
        let block = |row: &Cut, column: &Cut| {
            let number = |(x, y): (usize, usize)| Some(row.around[y]? * across + column.around[x]?);
            let spare = |y: usize| if y == 1 { count + 1 } else { count };
            let lanes = column.thirds.map(lanes_of);
            Block {
                around: AROUND.map(|(x, y)| number((x, y)).unwrap_or(spare(y)) as u32),
                regions: AROUND.map(|(x, y)| number((x, y)).map_or(0, |_| lanes[x] << (8 * y))),
                rows: row.thirds,
                x: column.start,
                y: row.start,
                width: column.length,
                height: row.length,
                width_left: column.length_before,
                height_above: row.length_before,
                core_lanes: lanes[1] as u8,
            }
        };
        let mut all = Vec::with_capacity(count);
        all.extend(rows.iter().flat_map(|row| columns.iter().map(|column| block(row, column))));
        Self { grid, all, across, halo_rows, is_folded }
    }

    /// Two spare windows stand for blocks past an edge: one is only read, and one only written.
    pub(super) const fn with_spares(&self) -> usize {
        self.all.len() + 2
    }

    /// The numbers of each row of blocks.
    pub(super) fn bands(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.all.len()).step_by(self.across).map(|first| first..first + self.across)
    }

    /// The tiles of the map that `block` owns. When folded, the last row may be past the edge.
    #[inline(always)]
    pub(super) fn tiles_of(&self, &Block { x, y, width, height, .. }: &Block) -> Rect {
        let fold = u32::from(self.is_folded);
        let origin = Pos::new((x >> fold) as i32, (y << fold) as i32);
        Rect::new(origin, u32::from(width) >> fold, u32::from(height) << fold)
    }

    /// The block that owns `tile`, and the tile's column and row in that block's window.
    pub(super) fn place(&self, tile: Pos) -> (usize, usize, usize) {
        let (x, y) = (tile.x as u32, tile.y as u32);
        let (x, y) = if self.is_folded { (2 * x + y % 2, y / 2) } else { (x, y) };
        let (down, core_rows) = (self.all.len() / self.across, SIDE - 2 * self.halo_rows);
        let last = &self.all[self.all.len() - 1];
        let column = if x < last.x { x as usize / CORE } else { self.across - 1 };
        let row = if y < last.y { y as usize / core_rows } else { down - 1 };
        let at = row * self.across + column;
        let block = &self.all[at];
        (at, HALO + (x - block.x) as usize, self.halo_rows + (y - block.y) as usize)
    }
}

/// A bit for each lane that has any of a window's `columns`.
fn lanes_of(columns: u32) -> u32 {
    (0..8).filter(|lane| columns >> (HALO * lane) & 0xF != 0).map(|lane| 1 << lane).sum()
}

/// A piece of one axis.
struct Cut {
    start: u32,
    length: u8,
    length_before: u8,
    /// The numbers of the piece before, this one, and the one after.
    around: [Option<usize>; 3],
    /// The bits of a window that belong to each of those.
    thirds: [u32; 3],
}

fn cut(side: u32, halo: usize, wraps: bool) -> Vec<Cut> {
    let (side, core) = (side as usize, SIDE - 2 * halo);
    let pieces = side.div_ceil(core);
    let start = |piece: usize| match side.checked_sub(piece * core) {
        None | Some(0) => side,
        Some(rest) if rest < halo => piece * core - halo,
        Some(_) => piece * core,
    };
    let length = |piece: usize| start(piece + 1) - start(piece);
    let piece = |at: usize| {
        let (before, after) = ((at + pieces - 1) % pieces, (at + 1) % pieces);
        let (has_before, has_after) = (wraps || before < at, wraps || after > at);
        let (halo_bits, core_bits) = ((1 << halo) - 1, (1 << length(at)) - 1);
        Cut {
            start: start(at) as u32,
            length: length(at) as u8,
            length_before: length(before) as u8,
            around: [has_before.then_some(before), Some(at), has_after.then_some(after)],
            thirds: [halo_bits, core_bits << halo, halo_bits << (halo + length(at))],
        }
    };
    (0..pieces).map(piece).collect()
}
