//! From tile sets to windows, and from bit planes to distances.

use fearless_simd::{prelude::*, u16x32};
use grid::TileSet;

use super::blocks::{Blocks, CORE, HALO};
use super::planes::NEAR;
use super::window::{Bits, SIDE, Window};
use super::{CACHED_BLOCKS, LOOK_AHEAD, Wavefront};
use crate::seeds::View;

impl Wavefront {
    /// Sets up the windows, and returns how many blocks are called for the first phase.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&mut self, simd: S, blocked: &TileSet, sources: View) -> usize {
        if self.blocked.as_ref().is_none_or(|last| last.words() != blocked.words()) {
            cut_windows(simd, &self.blocks, blocked, u64::MAX, &mut self.band, &mut self.open);
            self.blocked.get_or_insert_with(|| blocked.clone()).clone_from(blocked);
        }
        match sources {
            View::Set(set) => {
                cut_windows(simd, &self.blocks, set, 0, &mut self.band, &mut self.reached);
            }
            View::List(list) => {
                self.reached.fill(Window::EMPTY);
                for &(tile, _) in list {
                    let pos = self.blocks.grid.pos(tile as usize);
                    let at = self.blocks.owner(pos.x as u32, pos.y as u32);
                    let block = &self.blocks.all[at];
                    let (x, y) = (pos.x as u32 - block.x, pos.y as u32 - block.y);
                    self.reached[at].0[HALO + x as usize] |= 1 << (HALO + y as usize);
                }
            }
        }

        self.planes.clear();
        self.woken.fill(0);
        let (mut called, mut seeded) = (0, 0);
        for (at, block) in self.blocks.all.iter().enumerate() {
            let sources = Bits::load(simd, &self.reached[at]);
            if sources.columns_in(u32::MAX) != 0 {
                self.planes.seed(at, self.reached[at]);
                let open = Bits::load(simd, &self.open[at]).without(sources);
                let ahead = (sources & block.core(simd)).widened() & open;
                called += block.call_neighbours(ahead, &mut self.called[called..]);
                self.awake[seeded] = at as u32;
                seeded += 1;
            }
        }
        self.send_columns(seeded);
        called
    }

    /// Each band of blocks is put together in the cache, and then goes to `cells` a row at a time.
    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, simd: S, cells: &mut [u16]) {
        let (width, across) = (self.blocks.grid.width() as usize, self.blocks.across);
        let count = self.blocks.all.len();
        // Whole vectors spill into the next block, which overwrites them, or past the last.
        let (mut rows, stride) = (core::mem::take(&mut self.rows), width + SIDE);
        rows.resize(CORE * stride, 0);
        for (band, blocks) in self.blocks.all.chunks(across).enumerate() {
            for (at, block) in (band * across..).zip(blocks) {
                if count > CACHED_BLOCKS && at + LOOK_AHEAD < count {
                    self.planes.prefetch(simd, at + LOOK_AHEAD, NEAR);
                }
                self.store_block(simd, at, &mut rows[block.x as usize..], stride);
            }
            let cells = cells[blocks[0].y as usize * width..].chunks_exact_mut(width);
            for (to, from) in cells.zip(rows.chunks_exact(stride)).take(blocks[0].height.into()) {
                to.copy_from_slice(&from[..width]);
            }
        }
        self.rows = rows;
    }

    /// Writes a vector of distances for each row of a core.
    #[inline(always)]
    fn store_block<S: Simd>(&self, simd: S, at: usize, rows: &mut [u16], stride: usize) {
        let height = usize::from(self.blocks.all[at].height);
        let Some(offset) = self.planes.offset(at) else {
            for row in 0..height {
                u16x32::splat(simd, u16::MAX).store_slice(&mut rows[row * stride..][..SIDE]);
            }
            return;
        };
        let unreached = Bits::rows(simd, u32::MAX).without(Bits::load(simd, &self.reached[at]));
        let halves = self.planes.halves(at, unreached);
        let top = transposed(halves[0]);
        for row in 0..CORE / 2 {
            raised(top[HALO + row], offset).store_slice(&mut rows[row * stride..][..SIDE]);
        }
        let bottom = transposed(halves[1]);
        for row in CORE / 2..CORE {
            if row < height {
                raised(bottom[row - CORE / 2], offset)
                    .store_slice(&mut rows[row * stride..][..SIDE]);
            }
        }
    }
}

/// Adds `offset` to each value but the mark for none.
#[inline(always)]
fn raised<S: Simd>(values: u16x32<S>, offset: u16) -> u16x32<S> {
    values.simd_eq(u16::MAX).select(values, values + offset)
}

/// In each lane, turns 16 planes of 16 rows into 16 rows of 16-bit numbers.
#[inline(always)]
fn transposed<S: Simd>(mut words: [u16x32<S>; 16]) -> [u16x32<S>; 16] {
    swap::<S, 8>(&mut words, 0x00FF);
    swap::<S, 4>(&mut words, 0x0F0F);
    swap::<S, 2>(&mut words, 0x3333);
    swap::<S, 1>(&mut words, 0x5555);
    words
}

#[inline(always)]
fn swap<S: Simd, const N: usize>(words: &mut [u16x32<S>; 16], low: u16) {
    for pair in 0..8 {
        let at = pair / N * 2 * N + pair % N;
        let (first, second) = (words[at], words[at + N]);
        words[at] = first & low | second << N as u32 & !low;
        words[at + N] = first >> N as u32 & low | second & !low;
    }
}

/// Fills each block's window with the tiles of `set`, flipped by `flip`; none lie past an edge.
#[inline(always)]
fn cut_windows<S: Simd>(
    simd: S,
    blocks: &Blocks,
    set: &TileSet,
    flip: u64,
    band: &mut alloc::vec::Vec<u32>,
    windows: &mut [Window],
) {
    let grid = blocks.grid;
    let width = grid.width() as usize;
    band.resize(width.next_multiple_of(64) + 2 * SIDE, 0);
    for (blocks, windows) in blocks.all.chunks(blocks.across).zip(windows.chunks_mut(blocks.across))
    {
        let (mut starts, mut on_map) = ([0; SIDE], 0);
        for (row, start) in starts.iter_mut().enumerate() {
            let y = blocks[0].y as i32 + row as i32 - HALO as i32;
            if let Some(index) = grid.index(grid::Pos::new(0, y)) {
                (*start, on_map) = (index, on_map | 1 << row);
            }
        }
        for x in (0..width).step_by(64) {
            let mut squares = [Window::EMPTY; 2];
            for (row, start) in starts.iter().enumerate() {
                let bits = set.bits_from(start + x) ^ flip;
                (squares[0].0[row], squares[1].0[row]) = (bits as u32, (bits >> 32) as u32);
            }
            for (square, x) in squares.iter_mut().zip([x, x + SIDE]) {
                (Bits::load(simd, square).transposed() & Bits::rows(simd, on_map)).store(square);
                band[HALO + x..][..SIDE].copy_from_slice(&square.0);
            }
        }
        band[HALO + width..][..SIDE].fill(0);
        if grid.wrap().x() {
            band.copy_within(width..width + HALO, 0);
            band.copy_within(HALO..2 * HALO, HALO + width);
        }
        for (block, window) in blocks.iter().zip(windows) {
            window.0.copy_from_slice(&band[block.x as usize..][..SIDE]);
        }
    }
}
