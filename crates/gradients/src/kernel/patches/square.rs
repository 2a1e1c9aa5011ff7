//! A square of 16 by 16 short numbers in vectors, and the sweeps that lower them.

use fearless_simd::{prelude::*, u16x16, u32x8, u64x4};

pub(super) const SIDE: usize = 16;

pub(super) type Rows<S> = [u16x16<S>; SIDE];

/// What it costs to enter each tile of a row from the next; all ones where that cannot be done.
#[derive(Clone, Copy)]
pub(super) struct Entry<S: Simd> {
    pub(super) straight: u16x16<S>,
    pub(super) from_left: u16x16<S>,
    pub(super) from_right: u16x16<S>,
}

/// For each two rows that touch, the entry into the lower and that into the upper.
pub(super) type Entries<S> = [[Entry<S>; 2]; SIDE - 1];

/// Written so, it takes two instructions where there is none for it.
#[inline(always)]
pub(super) fn min<S: Simd>(one: u16x16<S>, other: u16x16<S>) -> u16x16<S> {
    one - one.saturating_sub(other)
}

/// The left neighbour of each lane and the right one. The ends get each other.
#[inline(always)]
pub(super) fn beside<S: Simd>(row: u16x16<S>) -> (u16x16<S>, u16x16<S>) {
    (row.slide::<15>(row), row.slide::<1>(row))
}

/// Lowers each row to what the one above offers, and to what the one below does. It says whether
/// any tile changed.
#[inline(always)]
pub(super) fn sweep<S: Simd>(rows: &mut Rows<S>, entries: &Entries<S>) -> bool {
    let mut changes = u16x16::splat(rows[0].simd, 0);
    let (mut falling, mut rising) = (rows[0], rows[SIDE - 1]);
    // Each row waits for the last, so the two sweeps take turns to keep the processor busy.
    for gap in 0..SIDE - 1 {
        let up = SIDE - 2 - gap;
        falling = lower(&mut rows[gap + 1], falling, &entries[gap][0], &mut changes);
        rising = lower(&mut rows[up], rising, &entries[up][1], &mut changes);
    }
    changes.simd_eq(0).any_false()
}

#[inline(always)]
fn lower<S: Simd>(
    row: &mut u16x16<S>,
    from: u16x16<S>,
    entry: &Entry<S>,
    changes: &mut u16x16<S>,
) -> u16x16<S> {
    let (left, right) = beside(from);
    let straight = min(*row, from.saturating_add(entry.straight));
    let diagonal =
        min(left.saturating_add(entry.from_left), right.saturating_add(entry.from_right));
    let lowered = min(straight, diagonal);
    *changes |= lowered ^ *row;
    *row = lowered;
    lowered
}

/// Whether no straight step between rows can lower a tile.
#[inline(always)]
pub(super) fn is_settled<S: Simd>(rows: &Rows<S>, entries: &Entries<S>) -> bool {
    let mut gains = u16x16::splat(rows[0].simd, 0);
    for (gap, [down, up]) in entries.iter().enumerate() {
        let (upper, lower) = (rows[gap], rows[gap + 1]);
        gains |= lower.saturating_sub(upper.saturating_add(down.straight));
        gains |= upper.saturating_sub(lower.saturating_add(up.straight));
    }
    gains.simd_eq(0).all_true()
}

/// Writes the columns of `rows` as the rows of `columns`.
#[inline(always)]
pub(super) fn transpose<S: Simd>(rows: &Rows<S>, columns: &mut Rows<S>) {
    for half in 0..2 {
        // Two squares of 8 by 8 side by side, which shuffles within 128 bits can turn.
        let mut pairs = [rows[0]; 8];
        for (at, pair) in pairs.iter_mut().enumerate() {
            let (upper, lower) = (rows[at].split(), rows[at + 8].split());
            *pair = if half == 0 { upper.0.combine(lower.0) } else { upper.1.combine(lower.1) };
        }
        let [r0, r1, r2, r3, r4, r5, r6, r7] = pairs;
        let (twos01, twos23, twos45, twos67) =
            (zip16(r0, r1), zip16(r2, r3), zip16(r4, r5), zip16(r6, r7));
        for part in 0..2 {
            let (upper, lower) =
                (zip32(twos01[part], twos23[part]), zip32(twos45[part], twos67[part]));
            for quarter in 0..2 {
                let at = 8 * half + 4 * part + 2 * quarter;
                [columns[at], columns[at + 1]] = zip64(upper[quarter], lower[quarter]);
            }
        }
    }
}

macro_rules! zip_within_halves {
    ($($name:ident: $whole:ident),*) => {$(
        #[inline(always)]
        fn $name<S: Simd>(one: u16x16<S>, other: u16x16<S>) -> [u16x16<S>; 2] {
            let (one, other) = (one.bitcast::<$whole<S>>().split(), other.bitcast::<$whole<S>>().split());
            let low = one.0.zip_low(other.0).combine(one.1.zip_low(other.1));
            let high = one.0.zip_high(other.0).combine(one.1.zip_high(other.1));
            [low.bitcast(), high.bitcast()]
        }
    )*};
}

zip_within_halves!(zip16: u16x16, zip32: u32x8, zip64: u64x4);
