//! A bit for each tile, in rows that have a clear margin all round.

use alloc::{vec, vec::Vec};

use grid::Pos;

#[derive(Clone, Debug, Default)]
pub(crate) struct Bits {
    words: Vec<u64>,
    /// Bits from a row to the next. Each row begins with a clear word.
    stride: usize,
}

impl Bits {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        let per_row = width.div_ceil(64) as usize + 1;
        Self { words: vec![0; per_row * (height as usize + 2) + 3], stride: 64 * per_row }
    }

    #[inline]
    pub(crate) const fn stride(&self) -> usize {
        self.stride
    }

    /// The place of a tile that is on the map or next to it.
    #[inline]
    pub(crate) const fn index(&self, pos: Pos) -> usize {
        (pos.y + 1) as usize * self.stride + (pos.x + 64) as usize
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn get(&self, pos: Pos) -> bool {
        self.at(self.index(pos))
    }

    /// The 64 bits from `index` on.
    #[inline]
    pub(crate) fn window(&self, index: usize) -> u64 {
        let pair = &self.words[index / 64..index / 64 + 2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (index % 64)) as u64
    }

    /// The 64 bits of a row from `first` on.
    #[inline]
    pub(crate) fn run(&self, first: Pos) -> u64 {
        self.window(self.index(first))
    }

    #[inline]
    pub(crate) fn set(&mut self, pos: Pos, bit: bool) {
        self.put(pos, 1, bit.into());
    }

    /// Writes 1 to 64 `bits` of a row from `first` on, and gives those that have changed.
    #[inline]
    pub(crate) fn put(&mut self, first: Pos, count: usize, bits: u64) -> u64 {
        let index = self.index(first);
        let changed = (self.window(index) ^ bits) & u64::MAX >> (64 - count);
        let both = u128::from(changed) << (index % 64);
        self.words[index / 64] ^= both as u64;
        self.words[index / 64 + 1] ^= (both >> 64) as u64;
        changed
    }

    /// These bits of a map of this size, with rows for columns.
    pub(crate) fn transposed(&self, width: u32, height: u32) -> Self {
        let mut turned = Self::new(height, width);
        let (width, height) = (width as i32, height as i32);
        for top in (0..height).step_by(64) {
            for left in (0..width).step_by(64) {
                let mut block = [0; 64];
                for (word, y) in block.iter_mut().zip(top..height) {
                    *word = self.words[self.index(Pos::new(left, y)) / 64];
                }
                transpose(&mut block);
                for (word, x) in block.into_iter().zip(left..width) {
                    let index = turned.index(Pos::new(top, x));
                    turned.words[index / 64] = word;
                }
            }
        }
        turned
    }
}

/// Swaps the two far quarters of the block, then those of each quarter, and so on.
fn transpose(block: &mut [u64; 64]) {
    let mut low = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        low ^= low << half;
        for rows in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & low;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
    }
}

/// The places of the bits that are set, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
