//! From bit planes to distances.

use core::ops::Range;

use fearless_simd::{prelude::*, u8x32, u16x16, u16x32, u32x8, u32x16};
use grid::Rect;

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
    /// The cells that may hold values of an earlier field.
    pub(super) stale: Rect,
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
        self.clear(first..first + blocks.across, cells);
        let whole = CORE >> u8::from(blocks.is_folded);
        for (at, block) in (first..).zip(&blocks.all[first..][..blocks.across]) {
            if count > CACHED_BLOCKS && at + LOOK_AHEAD < count {
                planes.prefetch(simd, at + LOOK_AHEAD, NEAR);
            }
            let Some(clock) = planes.clock(at) else { continue };
            let Rect { origin, width, height } = blocks.tiles_of(block);
            let (width, rows) =
                (width as usize, height.min(blocks.grid.height() - origin.y as u32));
            let cells = &mut cells[origin.y as usize * pitch + origin.x as usize..];
            // The rows of a narrow block would spill into other cells.
            let (fits, height) = (width == whole && rows == height, usize::from(block.height));
            let mut core = if fits {
                Core { rows: cells, pitch, height }
            } else {
                Core { rows: &mut spare, pitch: whole, height }
            };
            if blocks.is_folded {
                self.write_block::<S, true>(at, clock, &mut spelling, &mut core);
            } else {
                self.write_block::<S, false>(at, clock, &mut spelling, &mut core);
            }
            if !fits {
                for (cells, row) in
                    cells.chunks_mut(pitch).zip(spare.chunks(whole)).take(rows as usize)
                {
                    cells[..width].copy_from_slice(&row[..width]);
                }
            }
        }
    }

    /// Clears the stale cells of those of a `band` of blocks that have not been woken.
    #[inline(always)]
    fn clear(&self, band: Range<usize>, cells: &mut [u16]) {
        let Self { blocks, planes, stale, .. } = *self;
        let (pitch, first) =
            (blocks.grid.width() as usize, blocks.tiles_of(&blocks.all[band.start]));
        let bottom =
            (stale.origin.y as u32 + stale.height).min(first.origin.y as u32 + first.height);
        let top = (stale.origin.y.max(first.origin.y) as u32).min(bottom);
        let (left, right) =
            (stale.origin.x as usize, stale.origin.x as usize + stale.width as usize);
        let has_gaps = band.filter(|&at| planes.clock(at).is_none()).any(|at| {
            let Rect { origin, width, .. } = blocks.tiles_of(&blocks.all[at]);
            (origin.x as usize) < right && left < origin.x as usize + width as usize
        });
        let rows = &mut cells[top as usize * pitch..bottom as usize * pitch];
        // Whole rows are cleared, and brought into the cache, several times as quickly as blocks.
        if 2 * (right - left) > pitch && (has_gaps || blocks.all.len() > CACHED_BLOCKS) {
            rows.fill(u16::NONE);
        } else if has_gaps {
            rows.chunks_exact_mut(pitch).for_each(|row| row[left..right].fill(u16::NONE));
        }
    }

    #[inline(always)]
    fn write_block<S: Simd, const FOLDED: bool>(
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
            core.fill::<S, false, FOLDED>(spelling, unbiased.unwrap_or(offset));
        } else {
            core.fill::<S, true, FOLDED>(spelling, unbiased.unwrap_or(offset));
        }
        if unbiased.is_none() {
            core.correct::<FOLDED>(self.limit);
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
    fn fill<S: Simd, const WIDE: bool, const FOLDED: bool>(
        &mut self,
        spelling: &Spelling<S>,
        offset: u16,
    ) {
        for (strip, top) in (0..STRIPS).zip((0..self.height).step_by(8)) {
            let low = transposed(&spelling[..8], strip);
            let high = if WIDE { transposed(&spelling[8..], strip) } else { low };
            for row in 0..8 {
                if top + row == self.height {
                    break;
                }
                let none = low[row].simd_eq(u8::MAX).to_vector().bitcast();
                let high = if WIDE { high[row] } else { none };
                if FOLDED {
                    let (even, odd) = alternate_numbers(low[row], high);
                    self.put_half(2 * (top + row), even.saturating_add(offset));
                    self.put_half(2 * (top + row) + 1, odd.saturating_add(offset));
                } else {
                    let (left, right) = numbers(low[row], high);
                    self.put(top + row, left.saturating_add(offset), right.saturating_add(offset));
                }
            }
        }
    }

    /// Takes the bias off the numbers, and leaves out those above `limit`.
    #[inline(always)]
    fn correct<const FOLDED: bool>(&mut self, limit: u32) {
        let most = limit.min((u16::NONE - BIAS - 1).into()) as u16;
        for row in 0..self.height << u8::from(FOLDED) {
            for cell in &mut self.rows[row * self.pitch..][..CORE >> u8::from(FOLDED)] {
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

    #[inline(always)]
    fn put_half<S: Simd>(&mut self, row: usize, numbers: u16x16<S>) {
        let (row, (left, right)) =
            (&mut self.rows[row * self.pitch..][..CORE / 2], numbers.split());
        left.store_slice(&mut row[..8]);
        row[8..].copy_from_slice(&right.as_slice()[..CORE / 2 - 8]);
    }
}

/// The numbers of the left half and the right that have these `low` and `high` bytes.
#[inline(always)]
fn numbers<S: Simd>(low: u8x32<S>, high: u8x32<S>) -> (u16x16<S>, u16x16<S>) {
    let (left, right) =
        if cfg!(target_endian = "little") { low.interleave(high) } else { high.interleave(low) };
    (left.bitcast(), right.bitcast())
}

/// The numbers of the even columns and the odd ones that have these `low` and `high` bytes.
#[inline(always)]
fn alternate_numbers<S: Simd>(low: u8x32<S>, high: u8x32<S>) -> (u16x16<S>, u16x16<S>) {
    let (low, high): (u16x16<S>, u16x16<S>) = (low.bitcast(), high.bitcast());
    let (lesser, greater) = (low & 0x00FF | high << 8, low >> 8 | high & 0xFF00);
    if cfg!(target_endian = "little") { (lesser, greater) } else { (greater, lesser) }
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
