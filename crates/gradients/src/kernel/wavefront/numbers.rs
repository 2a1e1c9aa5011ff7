//! From bit planes to distances.

use alloc::vec::Vec;

use fearless_simd::{prelude::*, u8x32, u16x16, u16x32, u32x8, u32x16};

use super::blocks::Blocks;
use super::planes::{BIAS, Clock, NEAR, Planes, STEP};
use super::window::{Bits, CORE, HALO, Window};
use crate::cells::Cell;

/// More blocks than this outgrow a core's cache, and are asked for [`LOOK_AHEAD`] turns early.
pub(super) const CACHED_BLOCKS: usize = 2048;
pub(super) const LOOK_AHEAD: usize = 6;

/// From this age on, a block's numbers and the mark for none do not fit in a byte.
const OLD: u16 = 63;
/// A core's rows in strips of eight.
const STRIPS: usize = CORE / 8;

/// A byte for each column of a core, from the first on.
type Strip<S> = u32x8<S>;

/// What a search has found.
pub(super) struct Outcome<'a> {
    pub(super) blocks: &'a Blocks,
    pub(super) planes: &'a Planes,
    pub(super) reached: &'a [Window],
    pub(super) limit: u32,
}

/// The numbers of a band of blocks, which are put together in the cache.
#[derive(Default)]
pub(super) struct Numbers(Vec<u16>);

impl Numbers {
    /// Writes the cells of one band.
    #[inline(always)]
    pub(super) fn write<S: Simd>(
        &mut self,
        simd: S,
        outcome: &Outcome,
        band: usize,
        cells: &mut [u16],
    ) {
        let Outcome { blocks, planes, reached, limit } = *outcome;
        let (width, count) = (blocks.grid.width() as usize, blocks.all.len());
        let first = band * blocks.across;
        let (top, height) = (blocks.all[first].y as usize, usize::from(blocks.all[first].height));
        // A narrow block spills into the next, which overwrites it, or past the last.
        let pitch = width + CORE;
        self.0.resize(CORE * pitch, 0);
        for (at, block) in (first..).zip(&blocks.all[first..][..blocks.across]) {
            if count > CACHED_BLOCKS && at + LOOK_AHEAD < count {
                planes.prefetch(simd, at + LOOK_AHEAD, NEAR);
            }
            let mut core = Core { rows: &mut self.0[block.x as usize..], pitch, height };
            match planes.clock(at) {
                Some(clock) => {
                    let reached = Bits::load(simd, &reached[at]);
                    core.fill(&spell(planes, at, clock, reached, blocks.halo_rows), clock);
                }
                None => core.clear(simd),
            }
        }
        let most = limit.min((u16::NONE - BIAS - 1).into()) as u16;
        let rows = cells[top * width..][..height * width].chunks_exact_mut(width);
        for (cells, numbers) in rows.zip(self.0.chunks_exact(pitch)) {
            for (cell, number) in cells.iter_mut().zip(numbers) {
                let distance = number.wrapping_sub(BIAS);
                *cell = if distance > most { u16::NONE } else { distance };
            }
        }
    }
}

/// For each strip of a block, its planes in binary, with all ones where no value is.
#[inline(always)]
fn spell<S: Simd>(
    planes: &Planes,
    block: usize,
    clock: Clock,
    reached: Bits<S>,
    halo_rows: usize,
) -> [[Strip<S>; 16]; STRIPS] {
    let simd = reached.simd();
    let unreached = Bits::rows(simd, u32::MAX).without(reached);
    let [top, middle, bottom] = strips(unreached >> halo_rows as u32);
    let mut spelt = [[top; 16], [middle; 16], [bottom; 16]];
    let mut binary = Bits::rows(simd, 0);
    for plane in (0..clock.planes()).rev() {
        // The step has a Gray code of its own.
        let carried = Bits::rows(simd, if plane == STEP - 1 { 0 } else { u32::MAX });
        binary = binary & carried ^ Bits::load(simd, planes.plane(block, plane));
        [spelt[0][plane], spelt[1][plane], spelt[2][plane]] =
            strips((binary | unreached) >> halo_rows as u32);
    }
    spelt
}

/// The first three strips of eight rows.
#[inline(always)]
fn strips<S: Simd>(bits: Bits<S>) -> [Strip<S>; STRIPS] {
    let (even, odd): (u16x32<S>, u16x32<S>) = (bits.even.bitcast(), bits.odd.bitcast());
    let outer: u32x16<S> = (even & 0x00FF | odd << 8).bitcast();
    let inner: u32x16<S> = (even >> 8 | odd & 0xFF00).bitcast();
    let (outer, inner) = (outer.split(), inner.split());
    let top = outer.0 & 0xFFFF | outer.1 << 16;
    let middle = inner.0 & 0xFFFF | inner.1 << 16;
    let bottom = outer.0 >> 16 | outer.1 & 0xFFFF_0000;
    // The first lane is the halo.
    [top.slide::<1>(0), middle.slide::<1>(0), bottom.slide::<1>(0)]
}

/// Where the numbers of one block go.
struct Core<'a> {
    rows: &'a mut [u16],
    pitch: usize,
    height: usize,
}

impl Core<'_> {
    #[inline(always)]
    fn clear<S: Simd>(&mut self, simd: S) {
        for row in 0..self.height {
            self.put(row, u16x16::splat(simd, u16::NONE), u16x16::splat(simd, u16::NONE));
        }
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, spelt: &[[Strip<S>; 16]; STRIPS], clock: Clock) {
        let offset = HALO as u16 * clock.start;
        for (top, planes) in (0..self.height).step_by(8).zip(spelt) {
            let low = transposed(&planes[..8]);
            let mut high = low;
            if clock.age < OLD {
                for row in &mut high {
                    *row = row.simd_eq(u8::MAX).to_vector().bitcast();
                }
            } else {
                high = transposed(&planes[8..]);
            }
            for row in 0..8 {
                let (left, right) = numbers(low[row], high[row]);
                self.put(top + row, left.saturating_add(offset), right.saturating_add(offset));
            }
        }
    }

    #[inline(always)]
    fn put<S: Simd>(&mut self, row: usize, left: u16x16<S>, right: u16x16<S>) {
        let row = &mut self.rows[row * self.pitch..][..CORE];
        left.store_slice(&mut row[..16]);
        right.split().0.store_slice(&mut row[16..]);
    }
}

/// The numbers of the left half and the right that have these `low` and `high` bytes.
#[inline(always)]
fn numbers<S: Simd>(low: u8x32<S>, high: u8x32<S>) -> (u16x16<S>, u16x16<S>) {
    let (left, right) =
        if cfg!(target_endian = "little") { low.interleave(high) } else { high.interleave(low) };
    (left.bitcast(), right.bitcast())
}

/// In each column, turns 8 planes of 8 rows into 8 rows of 8-bit numbers.
#[inline(always)]
fn transposed<S: Simd>(planes: &[Strip<S>]) -> [u8x32<S>; 8] {
    let mut words = [planes[0]; 8];
    words.copy_from_slice(planes);
    swap::<S, 4>(&mut words, 0x0F0F_0F0F);
    swap::<S, 2>(&mut words, 0x3333_3333);
    swap::<S, 1>(&mut words, 0x5555_5555);
    let mut rows = [words[0].bitcast(); 8];
    for (row, word) in rows.iter_mut().zip(words) {
        *row = if cfg!(target_endian = "little") { word } else { word.swap_bytes() }.bitcast();
    }
    rows
}

#[inline(always)]
fn swap<S: Simd, const N: usize>(words: &mut [Strip<S>; 8], low: u32) {
    for pair in 0..4 {
        let at = pair / N * 2 * N + pair % N;
        let swapped = (words[at] >> N as u32 ^ words[at + N]) & low;
        words[at] ^= swapped << N as u32;
        words[at + N] ^= swapped;
    }
}
