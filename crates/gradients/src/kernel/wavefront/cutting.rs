//! From a tile set to windows.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};
use grid::{Pos, TileSet};

use super::blocks::Blocks;
use super::window::{Bits, HALO, SIDE, Window};

/// Which tiles a window gets.
#[derive(Clone, Copy)]
pub(super) enum Chosen<'a> {
    In(&'a TileSet),
    Outside(&'a TileSet),
}

/// A band of blocks, as a word for each column; when folded, those of even rows and of odd ones.
#[derive(Default)]
pub(super) struct Band([Vec<u32>; 2]);

impl Band {
    /// Fills each block's window with the chosen tiles; none lie past an edge.
    pub(super) fn cut(&mut self, level: Level, blocks: &Blocks, tiles: Chosen, to: &mut [Window]) {
        dispatch!(level, simd => self.cut_with(simd, blocks, tiles, to));
    }

    #[inline(always)]
    fn cut_with<S: Simd>(
        &mut self,
        simd: S,
        blocks: &Blocks,
        tiles: Chosen,
        windows: &mut [Window],
    ) {
        let bands = blocks.all.chunks(blocks.across).zip(windows.chunks_mut(blocks.across));
        for (band, windows) in bands {
            let (top, [even, odd]) = (band[0].y as i32 - blocks.halo_rows as i32, &mut self.0);
            if blocks.is_folded {
                Self::read(simd, tiles, (2 * top, 2), even);
                Self::read(simd, tiles, (2 * top + 1, 2), odd);
            } else {
                Self::read(simd, tiles, (top, 1), even);
            }
            for (block, window) in band.iter().zip(windows) {
                if blocks.is_folded {
                    let first = usize::midpoint(block.x as usize, HALO);
                    let even = u32x16::from_slice(simd, &even[first..][..16]);
                    Bits::deal_pairs(even, u32x16::from_slice(simd, &odd[first..][..16]))
                        .store(window);
                } else {
                    Bits::deal(simd, &even[block.x as usize..]).store(window);
                }
            }
        }
    }

    /// Reads 32 rows from `top` on, `apart` from each other, with a halo at each end.
    #[inline(always)]
    fn read<S: Simd>(simd: S, tiles: Chosen, (top, apart): (i32, i32), band: &mut Vec<u32>) {
        let (set, flip) = match tiles {
            Chosen::In(set) => (set, 0),
            Chosen::Outside(set) => (set, u64::MAX),
        };
        let grid = set.grid();
        let width = grid.width() as usize;
        band.resize(width.next_multiple_of(64) + 2 * SIDE, 0);
        let (mut starts, mut on_map) = ([0; SIDE], 0);
        for (row, start) in starts.iter_mut().enumerate() {
            if let Some(index) = grid.index(Pos::new(0, top + apart * row as i32)) {
                (*start, on_map) = (index, on_map | 1 << row);
            }
        }
        for x in (0..width).step_by(64) {
            let mut squares = [[0; SIDE]; 2];
            for (row, start) in starts.iter().enumerate() {
                let bits = set.bits_from(start + x) ^ flip;
                (squares[0][row], squares[1][row]) = (bits as u32, (bits >> 32) as u32);
            }
            let columns = band[HALO + x..].chunks_exact_mut(SIDE);
            for (rows, columns) in squares.iter().zip(columns) {
                let [left, right] = transposed(simd, rows);
                (left & on_map).store_slice(&mut columns[..16]);
                (right & on_map).store_slice(&mut columns[16..]);
            }
        }
        band[HALO + width..][..SIDE].fill(0);
        if grid.wrap().x() {
            band.copy_within(width..width + HALO, 0);
            band.copy_within(HALO..2 * HALO, HALO + width);
        }
    }
}

/// Columns for rows, by swapping ever smaller squares across the diagonal.
#[inline(always)]
fn transposed<S: Simd>(simd: S, rows: &[u32; SIDE]) -> [u32x16<S>; 2] {
    let top = u32x16::from_slice(simd, &rows[..16]);
    let bottom = u32x16::from_slice(simd, &rows[16..]);
    let swapped = (top >> 16 ^ bottom) & 0xFFFF;
    let mut halves = [top ^ swapped << 16, bottom ^ swapped];
    for half in &mut halves {
        *half = swap::<S, 8, 8>(*half, 0x00FF_00FF);
        *half = swap::<S, 4, 12>(*half, 0x0F0F_0F0F);
        *half = swap::<S, 2, 14>(*half, 0x3333_3333);
        *half = swap::<S, 1, 15>(*half, 0x5555_5555);
    }
    halves
}

/// Swaps squares of side `N`, whose low bits are `low`. `REST` is 16 - `N`.
#[inline(always)]
fn swap<S: Simd, const N: usize, const REST: usize>(words: u32x16<S>, low: u32) -> u32x16<S> {
    let mask = u32x16::from_fn(words.simd, |word| if word & N == 0 { low } else { 0 });
    let swapped = (words >> N as u32 ^ words.slide::<N>(0)) & mask;
    words ^ swapped << N as u32 ^ u32x16::splat(words.simd, 0).slide::<REST>(swapped)
}
