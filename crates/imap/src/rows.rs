//! The weighted sum over a footprint's corners, a vector of places at a time.
//!
//! Sums are kept in 16 bits and saturate. Those below a ceiling are exact, and the best place nearly
//! always has one. A row is given up as soon as its lowest column shows that it cannot win.
#![allow(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, prelude::*};
use grid::{Clearance, Distances, Pos};

use crate::corners::Corners;

/// The lanes of the widest vector.
const LANES: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    /// The vector instructions to use in place of the best.
    pub(crate) level: Option<Level>,
    /// Each layer's weight, divided by their common factor, and the largest value that it can scale.
    weights: Vec<(u16, u16)>,
    /// For each column, and some past the last, the sum over a place's two left corners.
    line: Vec<u16>,
}

impl Rows {
    /// The best origin, if it can be found this way.
    pub(crate) fn best_origin(&mut self, corners: &Corners, fitting: &Clearance) -> Option<Pos> {
        let (grid, layers) = (corners.grid, corners.layers);
        let width = grid.width() as usize;
        if width < LANES || corners.across > grid.width() {
            return None;
        }
        let factor = layers.iter().map(|&(_, weight)| weight.unsigned_abs()).reduce(gcd)?;
        self.weights.clear();
        for &(_, weight) in layers {
            let weight = u32::try_from(weight).ok().filter(|&weight| weight > 0)?;
            let weight = u16::try_from(weight / factor).ok()?;
            self.weights.push((weight, u16::MAX / weight));
        }
        let ceiling = self.weights.iter().map(|(weight, most)| weight * most).min()?;
        self.line.resize(width + corners.across as usize + LANES, 0);
        let level = self.level.or_else(Level::try_detect).unwrap_or(Level::baseline());
        dispatch!(level, simd => self.search(simd, corners, fitting, ceiling))
    }

    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        corners: &Corners,
        fitting: &Clearance,
        mut least: u16,
    ) -> Option<Pos> {
        let (width, lanes) = (corners.grid.width() as usize, S::u16s::LEN);
        let (across, mut best) = (corners.across as usize, None);
        for y in 0..corners.grid.height() as usize {
            let fits = fitting.row(y);
            if fits.iter().fold(0, |any, word| any | word) == 0
                || !self.sum_columns(simd, corners, y, least)
            {
                continue;
            }
            for x in width - across..width {
                self.line[x + across] = self.line[corners.right_of(x)];
            }
            let mut x = 0;
            while x < width {
                let left = S::u16s::from_slice(simd, &self.line[x..][..lanes]);
                let sums = left
                    .saturating_add(S::u16s::from_slice(simd, &self.line[x + across..][..lanes]));
                let fit = S::mask16s::from_bitmask(simd, fits[x / 64] >> (x % 64));
                let sums = fit.select(sums, S::u16s::splat(simd, u16::MAX));
                if sums.simd_lt(least).any_true() {
                    least = sums.reduce_min();
                    let lane = sums.simd_eq(least).to_bitmask().trailing_zeros();
                    best = Some(Pos::new(x as i32 + lane as i32, y as i32));
                }
                x += lanes;
            }
        }
        best
    }

    /// Fills the line for the places of row `y`, unless none of them can score below `least`.
    #[inline(always)]
    fn sum_columns<S: Simd>(&mut self, simd: S, corners: &Corners, y: usize, least: u16) -> bool {
        let width = corners.grid.width() as usize;
        let (line, rows) = (&mut self.line[..width], [y * width, corners.below(y) * width]);
        let mut keep = 0;
        for (&(layer, _), &weight) in corners.layers.iter().zip(&self.weights) {
            let lowest = match layer {
                Distances::U16(values) => {
                    add(simd, line, keep, rows.map(|row| &values[row..][..width]), weight)
                }
                Distances::U32(values) => {
                    add(simd, line, keep, rows.map(|row| &values[row..][..width]), weight)
                }
            };
            if lowest.simd_ge(least.div_ceil(2)).all_true() {
                return false;
            }
            keep = u16::MAX;
        }
        true
    }
}

/// Adds the weighted sum of two `rows` to the bits `keep` of `line`, and returns each lane's lowest.
#[inline(always)]
fn add<S: Simd, T: Value>(
    simd: S,
    line: &mut [u16],
    keep: u16,
    [top, bottom]: [&[T]; 2],
    (weight, most): (u16, u16),
) -> S::u16s {
    let (lanes, end) = (S::u16s::LEN, line.len() - S::u16s::LEN);
    macro_rules! total {
        ($line:expr, $top:expr, $bottom:expr) => {{
            let sum = T::load(simd, $top).saturating_add(T::load(simd, $bottom));
            (S::u16s::from_slice(simd, $line) & keep).saturating_add(sum.min(most) * weight)
        }};
    }
    // The last vector may overlap the one before, so it is read before that is written.
    let last = total!(&line[end..], &top[end..], &bottom[end..]);
    let mut lowest = last;
    let rows = top.chunks_exact(lanes).zip(bottom.chunks_exact(lanes));
    for (sums, (top, bottom)) in line[..end + lanes - 1].chunks_exact_mut(lanes).zip(rows) {
        let total = total!(sums, top, bottom);
        total.store_slice(sums);
        lowest = lowest.min(total);
    }
    last.store_slice(&mut line[end..]);
    lowest
}

trait Value: Sized {
    /// A vector's worth of values, saturated to 16 bits.
    fn load<S: Simd>(simd: S, values: &[Self]) -> S::u16s;
}

impl Value for u16 {
    #[inline(always)]
    fn load<S: Simd>(simd: S, values: &[Self]) -> S::u16s {
        S::u16s::from_slice(simd, values)
    }
}

impl Value for u32 {
    #[inline(always)]
    fn load<S: Simd>(simd: S, values: &[Self]) -> S::u16s {
        // For WebAssembly, LLVM 22 turns an unsigned saturating narrowing into an instruction that
        // reads its lanes as signed, which makes 0 of `u32::MAX`. So the narrowing is signed.
        let (low, high) = values.split_at(S::u32s::LEN);
        let low = (S::u32s::from_slice(simd, low).min(0x1_0000) - 0x8000).cast_signed();
        let high = (S::u32s::from_slice(simd, high).min(0x1_0000) - 0x8000).cast_signed();
        low.saturating_narrow(high).cast_unsigned() ^ 0x8000
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
