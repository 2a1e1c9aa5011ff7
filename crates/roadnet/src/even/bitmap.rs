//! A set of tiles from which a row of 128 can be cut around any tile, across the seams too.

use grid::{Grid, Pos};

/// The bit of a cut row that stands for the tile asked about.
pub(super) const MIDDLE: i32 = 64;

pub(super) struct Bitmap {
    grid: Grid,
    /// The words of a row: one before the first tile, and two or more after the last.
    stride: usize,
    words: Vec<u64>,
}

impl Bitmap {
    pub(super) fn new(grid: Grid) -> Self {
        let stride = (grid.width() as usize).div_ceil(64) + 3;
        Self { grid, stride, words: vec![0; stride * grid.height() as usize] }
    }

    /// The tiles whose `values` pass `test`.
    pub(super) fn select<T>(grid: Grid, values: &[T], test: impl Fn(&T) -> bool) -> Self {
        let (mut bitmap, width) = (Self::new(grid), grid.width() as usize);
        for (words, row) in bitmap.words.chunks_mut(bitmap.stride).zip(values.chunks(width)) {
            for (word, values) in words[1..].iter_mut().zip(row.chunks(64)) {
                *word =
                    values.iter().rev().fold(0, |word, value| word << 1 | u64::from(test(value)));
            }
            if grid.wrap().x() {
                for bit in (0..64).chain(64 + width..128 + width) {
                    words[bit / 64] |=
                        u64::from(test(&row[(bit + 64 * width - 64) % width])) << (bit % 64);
                }
            }
        }
        bitmap
    }

    pub(super) fn set(&mut self, pos: Pos, is_in: bool) {
        let (words, own) = (&mut self.words[pos.y as usize * self.stride..], pos.x as usize + 64);
        let period = if self.grid.wrap().x() { self.grid.width() as usize } else { usize::MAX };
        for bit in (own % period..64 * self.stride).step_by(period) {
            words[bit / 64] = words[bit / 64] & !(1 << (bit % 64)) | u64::from(is_in) << (bit % 64);
        }
    }

    /// The tiles around `pos`, whose row may be off the map.
    #[inline]
    pub(super) fn row(&self, pos: Pos) -> u128 {
        let Some(Pos { x, y }) = self.grid.normalize(pos) else { return 0 };
        let words = &self.words[y as usize * self.stride + x as usize / 64..][..3];
        let pair =
            |low: u64, high: u64| ((u128::from(high) << 64 | u128::from(low)) >> (x % 64)) as u64;
        u128::from(pair(words[1], words[2])) << 64 | u128::from(pair(words[0], words[1]))
    }
}
