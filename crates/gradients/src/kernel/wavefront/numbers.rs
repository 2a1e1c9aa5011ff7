//! From bit planes to distances.

use fearless_simd::{prelude::*, u8x32, u16x16, u16x32, u32x8, u32x16};

use super::blocks::{Block, Blocks};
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

/// For each plane of a block, its strips in binary, with all ones where no value is.
type Spelling<S> = [[Strip<S>; STRIPS]; 16];

impl Outcome<'_> {
    /// Writes the cells of one band of blocks.
    #[inline(always)]
    pub(super) fn write<S: Simd>(&self, simd: S, band: usize, cells: &mut [u16]) {
        let Self { blocks, planes, .. } = *self;
        let (pitch, count) = (blocks.grid.width() as usize, blocks.all.len());
        let (mut spelling, mut spare) = ([[u32x8::splat(simd, 0); _]; _], [0; CORE * CORE]);
        let first = band * blocks.across;
        // Whole rows are cleared, and brought into the cache, several times as quickly as blocks.
        let has_gaps = (first..first + blocks.across).any(|at| planes.clock(at).is_none());
        if has_gaps || count > CACHED_BLOCKS {
            let Block { y, height, .. } = blocks.all[first];
            cells[y as usize * pitch..][..usize::from(height) * pitch].fill(u16::NONE);
        }
        for (at, block) in (first..).zip(&blocks.all[first..][..blocks.across]) {
            if count > CACHED_BLOCKS && at + LOOK_AHEAD < count {
                planes.prefetch(simd, at + LOOK_AHEAD, NEAR);
            }
            let Some(clock) = planes.clock(at) else { continue };
            let (width, height) = (usize::from(block.width), usize::from(block.height));
            let cells = &mut cells[block.y as usize * pitch + block.x as usize..];
            // The rows of a narrow block would spill into other cells.
            let mut core = match width {
                CORE => Core { rows: cells, pitch, height },
                _ => Core { rows: &mut spare, pitch: CORE, height },
            };
            self.write_block(at, clock, &mut spelling, &mut core);
            if width < CORE {
                for (cells, row) in cells.chunks_mut(pitch).zip(spare.chunks(CORE)).take(height) {
                    cells[..width].copy_from_slice(&row[..width]);
                }
            }
        }
    }

    #[inline(always)]
    fn write_block<S: Simd>(
        &self,
        block: usize,
        clock: Clock,
        spelling: &mut Spelling<S>,
        core: &mut Core,
    ) {
        self.spell(block, clock, spelling);
        let (offset, highest) =
            (HALO as u16 * clock.start, HALO as u16 * (clock.start + clock.age));
        // Unless the block has sources or passes the limit, the bias can go with the offset.
        let unbiased = offset.checked_sub(BIAS).filter(|_| u32::from(highest) <= self.limit);
        if clock.age < OLD {
            core.fill::<S, false>(spelling, unbiased.unwrap_or(offset));
        } else {
            core.fill::<S, true>(spelling, unbiased.unwrap_or(offset));
        }
        if unbiased.is_none() {
            core.correct(self.limit);
        }
    }

    /// Fills in as many planes of `spelling` as the block's numbers have bits.
    #[inline(always)]
    fn spell<S: Simd>(&self, block: usize, clock: Clock, spelling: &mut Spelling<S>) {
        let (simd, halo_rows) = (spelling[0][0].simd, self.blocks.halo_rows as u32);
        let unreached = Bits::rows(simd, u32::MAX).without(Bits::load(simd, &self.reached[block]));
        let blank = strips(unreached >> halo_rows);
        for plane in &mut spelling[clock.planes()..if clock.age < OLD { 8 } else { 16 }] {
            *plane = blank;
        }
        let mut binary = Bits::rows(simd, 0);
        for plane in (0..clock.planes()).rev() {
            // The step has a Gray code of its own.
            if plane == STEP - 1 {
                binary = Bits::rows(simd, 0);
            }
            binary = binary ^ Bits::load(simd, self.planes.plane(block, plane));
            spelling[plane] = strips((binary | unreached) >> halo_rows);
        }
    }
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
    /// Writes the numbers that are spelt, plus `offset`. They have a second byte if `WIDE`.
    #[inline(always)]
    fn fill<S: Simd, const WIDE: bool>(&mut self, spelling: &Spelling<S>, offset: u16) {
        for (strip, top) in (0..STRIPS).zip((0..self.height).step_by(8)) {
            let low = transposed(&spelling[..8], strip);
            let high = if WIDE { transposed(&spelling[8..], strip) } else { low };
            for row in 0..8 {
                if top + row == self.height {
                    break;
                }
                let none = low[row].simd_eq(u8::MAX).to_vector().bitcast();
                let (left, right) = numbers(low[row], if WIDE { high[row] } else { none });
                self.put(top + row, left.saturating_add(offset), right.saturating_add(offset));
            }
        }
    }

    /// Takes the bias off the numbers, and leaves out those above `limit`.
    #[inline(always)]
    fn correct(&mut self, limit: u32) {
        let most = limit.min((u16::NONE - BIAS - 1).into()) as u16;
        for row in 0..self.height {
            for cell in &mut self.rows[row * self.pitch..][..CORE] {
                let distance = cell.wrapping_sub(BIAS);
                *cell = if distance > most { u16::NONE } else { distance };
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
fn transposed<S: Simd>(planes: &[[Strip<S>; STRIPS]], strip: usize) -> [u8x32<S>; 8] {
    let mut words = [planes[0][strip]; 8];
    for (word, plane) in words.iter_mut().zip(planes) {
        *word = plane[strip];
    }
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
