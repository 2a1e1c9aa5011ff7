//! A square of 32 by 32 tiles as bits: a word for each column, with the top row in its lowest bit.

use core::ops::{BitAnd, BitOr, BitXor};

use fearless_simd::{prelude::*, u16x32, u32x16};

use super::blocks::HALO;

pub(super) const SIDE: usize = 32;

/// A window in memory.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Window(pub(super) [u32; SIDE]);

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

    /// A halo's width of columns, from `first` on.
    #[inline(always)]
    pub(super) fn columns(&self, first: usize) -> [u32; HALO] {
        let columns = &self.0[first..][..HALO];
        core::array::from_fn(|at| columns[at])
    }

    #[inline(always)]
    pub(super) fn put_columns(&mut self, first: usize, columns: [u32; HALO]) {
        self.0[first..][..HALO].copy_from_slice(&columns);
    }
}

/// A window in registers: its left half and its right.
#[derive(Clone, Copy)]
pub(super) struct Bits<S: Simd>(u32x16<S>, u32x16<S>);

macro_rules! bitwise {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Bits<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Bits<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, window: &Window) -> Self {
        Self(u32x16::from_slice(simd, &window.0[..16]), u32x16::from_slice(simd, &window.0[16..]))
    }

    #[inline(always)]
    pub(super) fn simd(self) -> S {
        self.0.simd
    }

    /// These rows of every column.
    #[inline(always)]
    pub(super) fn rows(simd: S, rows: u32) -> Self {
        Self(u32x16::splat(simd, rows), u32x16::splat(simd, rows))
    }

    #[inline(always)]
    pub(super) fn store(self, window: &mut Window) {
        self.0.store_slice(&mut window.0[..16]);
        self.1.store_slice(&mut window.0[16..]);
    }

    #[inline(always)]
    pub(super) fn add_to(self, window: &mut Window) {
        (self | Self::load(self.0.simd, window)).store(window);
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0, self.1 & !other.1)
    }

    #[inline(always)]
    pub(super) fn raised(self, rows: u32) -> Self {
        Self(self.0 >> rows, self.1 >> rows)
    }

    #[inline(always)]
    pub(super) fn lowered(self, rows: u32) -> Self {
        Self(self.0 << rows, self.1 << rows)
    }

    /// Moved `N` columns to the left.
    #[inline(always)]
    fn leftwards<const N: usize>(self) -> Self {
        Self(self.0.slide::<N>(self.1), self.1.slide::<N>(0))
    }

    /// Moved 16 - `N` columns to the right.
    #[inline(always)]
    fn rightwards<const N: usize>(self) -> Self {
        Self(u32x16::splat(self.0.simd, 0).slide::<N>(self.0), self.0.slide::<N>(self.1))
    }

    /// The `open` tiles among these and next to them.
    #[inline(always)]
    pub(super) fn step<const DIAGONAL: bool>(self, open: Self) -> Self {
        let wide = self | self.leftwards::<1>() | self.rightwards::<15>();
        let moved = if DIAGONAL { wide } else { self };
        (wide | moved.raised(1) | moved.lowered(1)) & open
    }

    /// The tiles within 4 columns and rows of these.
    #[inline(always)]
    pub(super) fn widened(self) -> Self {
        let by_one = self | self.leftwards::<1>() | self.rightwards::<15>();
        let wide = by_one | by_one.leftwards::<3>() | by_one.rightwards::<13>();
        let by_one = wide | wide.raised(1) | wide.lowered(1);
        by_one | by_one.raised(3) | by_one.lowered(3)
    }

    /// A bit for each column that has a tile in `rows`.
    #[inline(always)]
    pub(super) fn columns_in(self, rows: u32) -> u32 {
        let (left, right) = ((self.0 & rows).simd_eq(0), (self.1 & rows).simd_eq(0));
        !(left.to_bitmask() | right.to_bitmask() << 16) as u32
    }

    /// The top 16 rows and the bottom 16, as a short word for each column from the core's first on.
    #[inline(always)]
    pub(super) fn halves(self) -> [u16x32<S>; 2] {
        let Self(left, right) = self.leftwards::<HALO>();
        let (left, right): (u16x32<S>, u16x32<S>) = (left.bitcast(), right.bitcast());
        let (first, second) = left.deinterleave(right);
        if cfg!(target_endian = "little") { [first, second] } else { [second, first] }
    }

    /// Rows for columns, by swapping ever smaller squares across the diagonal.
    #[inline(always)]
    pub(super) fn transposed(self) -> Self {
        let swap = (self.0 >> 16 ^ self.1) & 0xFFFF;
        let bits = Self(self.0 ^ swap << 16, self.1 ^ swap);
        bits.swap::<8, 8>(0x00FF_00FF)
            .swap::<4, 12>(0x0F0F_0F0F)
            .swap::<2, 14>(0x3333_3333)
            .swap::<1, 15>(0x5555_5555)
    }

    /// Swaps squares of side `N`, whose upper rows are `upper`. `REST` is 16 - `N`.
    #[inline(always)]
    fn swap<const N: usize, const REST: usize>(self, upper: u32) -> Self {
        let mask = u32x16::from_fn(self.0.simd, |column| if column & N == 0 { upper } else { 0 });
        let swap = (self.raised(N as u32) ^ self.leftwards::<N>()) & Self(mask, mask);
        self ^ swap.lowered(N as u32) ^ swap.rightwards::<REST>()
    }
}
