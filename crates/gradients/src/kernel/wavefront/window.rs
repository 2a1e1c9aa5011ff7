//! A square of 32 by 32 tiles as bits: a word for each column, with the top row in its lowest bit.
//!
//! The columns are dealt out to four vectors like cards, so that the columns beside one lie in the
//! same lane of other vectors, and a step sideways shuffles only one vector of the four.

use core::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use fearless_simd::{prelude::*, u32x8, u32x16};

pub(super) const SIDE: usize = 32;
/// The columns that share a lane. It is also the columns that a window has on each side of its
/// core, and the steps in a phase.
pub(super) const HALO: usize = 4;
pub(super) const CORE: usize = SIDE - 2 * HALO;

/// A window in memory.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Window([u32; SIDE]);

impl Window {
    pub(super) const EMPTY: Self = Self([0; SIDE]);

    /// Asks for the window to be brought into the cache, where there is a safe way to.
    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self, simd: S) {
        #[cfg(not(target_arch = "x86_64"))]
        let _ = (self, simd);
        #[cfg(target_arch = "x86_64")]
        {
            use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            fearless_simd::kernel!(
                #[inline(always)]
                fn fetch(sse2: Sse2, word: &u32) {
                    _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(word).cast());
                }
            );
            if let Some(sse2) = simd.level().as_sse2() {
                fetch(sse2, &self.0[0]);
                fetch(sse2, &self.0[SIDE / 2]);
            }
        }
    }

    pub(super) const fn insert(&mut self, column: usize, row: usize) {
        self.0[slot(column)] |= 1 << row;
    }

    /// A halo's width of columns, from `first` on.
    #[inline(always)]
    pub(super) fn columns(&self, first: usize) -> [u32; HALO] {
        core::array::from_fn(|at| self.0[slot(first + at)])
    }

    #[inline(always)]
    pub(super) fn put_columns(&mut self, first: usize, columns: [u32; HALO]) {
        for (at, column) in columns.into_iter().enumerate() {
            self.0[slot(first + at)] = column;
        }
    }
}

/// Where a column is stored.
#[inline(always)]
const fn slot(column: usize) -> usize {
    let (is_odd, is_late, lane) = (column % 2, column / 2 % 2, column / HALO % 8);
    16 * is_odd + 8 * is_late + lane
}

/// A window in registers.
#[derive(Clone, Copy)]
pub(super) struct Bits<S: Simd> {
    /// Columns 0, 4, 8 and so on, then 2, 6, 10 and so on.
    pub(super) even: u32x16<S>,
    /// The column to the right of each of those.
    pub(super) odd: u32x16<S>,
}

macro_rules! bitwise {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Bits<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { even: self.even.$method(other.even), odd: self.odd.$method(other.odd) }
            }
        }
    )*};
}

macro_rules! shift {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator<u32> for Bits<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, rows: u32) -> Self {
                Self { even: self.even.$method(rows), odd: self.odd.$method(rows) }
            }
        }
    )*};
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);
// `<<` moves tiles down, and `>>` up.
shift!(Shl shl, Shr shr);

impl<S: Simd> Bits<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, window: &Window) -> Self {
        let (even, odd) = window.0.split_at(16);
        Self { even: u32x16::from_slice(simd, even), odd: u32x16::from_slice(simd, odd) }
    }

    /// The first 32 of `columns`, which lie in their natural order.
    #[inline(always)]
    pub(super) fn deal(simd: S, columns: &[u32]) -> Self {
        let left = u32x16::from_slice(simd, &columns[..16]);
        let (even, odd) = left.deinterleave(u32x16::from_slice(simd, &columns[16..SIDE]));
        Self::deal_pairs(even, odd)
    }

    /// The `even` columns and the `odd` ones, each in their natural order.
    #[inline(always)]
    pub(super) fn deal_pairs(even: u32x16<S>, odd: u32x16<S>) -> Self {
        let (early, late) = even.deinterleave(odd);
        let (early, late) = (early.split(), late.split());
        Self { even: early.0.combine(late.0), odd: early.1.combine(late.1) }
    }

    /// These rows of every column.
    #[inline(always)]
    pub(super) fn rows(simd: S, rows: u32) -> Self {
        Self { even: u32x16::splat(simd, rows), odd: u32x16::splat(simd, rows) }
    }

    #[inline(always)]
    pub(super) fn simd(self) -> S {
        self.even.simd
    }

    #[inline(always)]
    pub(super) fn store(self, window: &mut Window) {
        self.even.store_slice(&mut window.0[..16]);
        self.odd.store_slice(&mut window.0[16..]);
    }

    #[inline(always)]
    pub(super) fn flip_in(self, window: &mut Window) {
        (self ^ Self::load(self.simd(), window)).store(window);
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        Self { even: self.even & !other.even, odd: self.odd & !other.odd }
    }

    /// Moved a column to the left.
    #[inline(always)]
    pub(super) fn leftwards(self) -> Self {
        let (early, late) = self.even.split();
        Self { even: self.odd, odd: late.combine(early.slide::<1>(0)) }
    }

    /// Moved a column to the right.
    #[inline(always)]
    pub(super) fn rightwards(self) -> Self {
        let (early, late) = self.odd.split();
        Self { even: u32x8::splat(self.simd(), 0).slide::<7>(late).combine(early), odd: self.even }
    }

    /// With the tiles to the left and right.
    #[inline(always)]
    pub(super) fn wider(self) -> Self {
        let pairs = self.even | self.odd;
        Self { even: pairs | self.rightwards().even, odd: pairs | self.leftwards().odd }
    }

    /// With the tiles above and below.
    #[inline(always)]
    pub(super) fn taller(self) -> Self {
        self | self << 1 | self >> 1
    }

    /// For each lane, the rows in which any of its four columns has a tile.
    #[inline(always)]
    pub(super) fn folded(self) -> u32x8<S> {
        let (early, late) = (self.even | self.odd).split();
        early | late
    }
}

/// A bit for each lane that has any of the bits of `mask`.
#[inline(always)]
pub(super) fn lanes_with<S: Simd>(lanes: u32x8<S>, mask: u32) -> u32 {
    (lanes & mask).simd_eq(0).to_bitmask() as u32 ^ 0xFF
}
