//! A set of positions within a box, a bit for each. Positions are not wrapped.

use alloc::vec::Vec;
use core::iter;
use core::ops::RangeInclusive;

use grid::{Grid, Pos, Rect};

/// The bits of each byte as flags, the lowest first.
const SPREAD: [[bool; 8]; 256] = {
    let (mut table, mut at) = ([[false; 8]; 256], 0);
    while at < 8 * 256 {
        table[at / 8][at % 8] = (at / 8) >> (at % 8) & 1 == 1;
        at += 1;
    }
    table
};

#[derive(Clone, Debug)]
pub(crate) struct Window {
    bounds: Rect,
    /// The words of a row.
    stride: usize,
    /// The rows, and a spare word.
    words: Vec<u64>,
}

impl Default for Window {
    fn default() -> Self {
        Self { bounds: Rect::square(Pos::new(0, 0), 0), stride: 1, words: Vec::new() }
    }
}

impl Window {
    /// Makes it empty, within `bounds`.
    #[inline]
    pub(crate) fn reset(&mut self, bounds: Rect) {
        (self.bounds, self.stride) = (bounds, bounds.width.div_ceil(64) as usize);
        self.words.clear();
        self.words.resize(self.stride * bounds.height as usize + 1, 0);
    }

    #[inline]
    pub(crate) const fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline]
    pub(crate) const fn crosses_a_seam(&self, grid: Grid) -> bool {
        let Rect { origin: Pos { x, y }, width, height } = self.bounds;
        x < 0 || y < 0 || x as u32 + width > grid.width() || y as u32 + height > grid.height()
    }

    #[inline]
    pub(crate) const fn covers(&self, pos: Pos) -> bool {
        let (column, row) = self.within(pos);
        column < self.bounds.width && row < self.bounds.height
    }

    #[inline]
    pub(crate) fn contains(&self, pos: Pos) -> bool {
        self.covers(pos) && {
            let (word, bit) = self.place(pos);
            self.words[word] >> bit & 1 == 1
        }
    }

    /// Adds `pos`, if it is covered.
    #[inline]
    pub(crate) fn insert(&mut self, pos: Pos) {
        if self.covers(pos) {
            let (word, bit) = self.place(pos);
            self.words[word] |= 1 << bit;
        }
    }

    /// Adds covered `tiles` from `first` to the right.
    #[inline]
    pub(crate) fn insert_row(&mut self, first: Pos, tiles: u64) {
        let (word, bit) = self.place(first);
        self.words[word] |= tiles << bit;
        self.words[word + 1] |= tiles >> 1 >> (63 - bit);
    }

    /// Adds covered `tiles` from `first` down.
    #[inline]
    pub(crate) fn insert_column(&mut self, first: Pos, tiles: u64) {
        let (word, bit) = self.place(first);
        ones(tiles).for_each(|row| self.words[word + row as usize * self.stride] |= 1 << bit);
    }

    /// Makes row `y` hold those of `columns` that are covered.
    #[inline]
    pub(crate) fn fill(&mut self, y: i32, columns: &RangeInclusive<i32>) {
        let Rect { origin, width, height } = self.bounds;
        let (row, end) =
            ((y - origin.y) as usize, (columns.end() + 1).min(origin.x + width as i32));
        if row < height as usize {
            let words = &mut self.words[row * self.stride..][..self.stride];
            for (word, x) in words.iter_mut().zip((origin.x..).step_by(64)) {
                let before = |column: i32| low_bits((column - x).max(0) as u32);
                *word = before(end) & !before(*columns.start());
            }
        }
    }

    /// Takes a word for each row, from the top.
    #[inline]
    pub(crate) fn assign(&mut self, rows: &[u64]) {
        let height = self.bounds.height as usize;
        self.words[..height].copy_from_slice(&rows[..height]);
    }

    /// Keeps what `other`, which is of the same size, has at the same place in its own box.
    #[inline]
    pub(crate) fn keep_like(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= other);
    }

    pub(crate) fn retain(&mut self, mut keeps: impl FnMut(Pos) -> bool) {
        for (first, word) in self.firsts().zip(&mut self.words) {
            for bit in ones(*word) {
                *word ^= u64::from(!keeps(Pos::new(first.x + bit, first.y))) << bit;
            }
        }
    }

    /// Leaves each tile of `grid` only at the first of its positions, if the box laps the map.
    #[inline]
    pub(crate) fn fold(&mut self, grid: Grid) {
        if self.bounds.width <= grid.width() && self.bounds.height <= grid.height() {
            return;
        }
        for (at, first) in self.firsts().enumerate() {
            for bit in ones(core::mem::take(&mut self.words[at])) {
                self.insert(self.first_lap(grid, Pos::new(first.x + bit, first.y)));
            }
        }
    }

    /// The first position of the tile at `pos` that is not left of the box, nor above it.
    #[inline]
    pub(crate) fn first_lap(&self, grid: Grid, pos: Pos) -> Pos {
        let axis = |at: i32, first: i32, side: u32, wraps: bool| {
            if wraps { first + (at - first).rem_euclid(side as i32) } else { at }
        };
        let Pos { x, y } = self.bounds.origin;
        Pos::new(
            axis(pos.x, x, grid.width(), grid.wrap().x()),
            axis(pos.y, y, grid.height(), grid.wrap().y()),
        )
    }

    pub(crate) fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members, row by row.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Pos> + Clone {
        self.firsts()
            .zip(&self.words)
            .flat_map(|(first, &word)| ones(word).map(move |bit| Pos::new(first.x + bit, first.y)))
    }

    /// Sets the members' flags on a map of `width` columns, within which the box lies.
    pub(crate) fn mark(&self, flags: &mut [bool], width: usize) {
        for (first, &word) in self.firsts().zip(&self.words).filter(|(_, word)| **word != 0) {
            let rest = &mut flags[first.y as usize * width + first.x as usize..];
            let Some(run) = rest.first_chunk_mut::<64>() else {
                ones(word).for_each(|bit| rest[bit as usize] = true);
                continue;
            };
            let used = (64 - word.leading_zeros()).div_ceil(8) as usize;
            for (eight, byte) in
                run.as_chunks_mut::<8>().0[..used].iter_mut().zip(word.to_le_bytes())
            {
                let new = &SPREAD[usize::from(byte)];
                *eight = core::array::from_fn(|at| eight[at] | new[at]);
            }
        }
    }

    /// The position of each word's lowest bit.
    #[inline]
    fn firsts(&self) -> impl Iterator<Item = Pos> + Clone + use<> {
        let Rect { origin, width, height } = self.bounds;
        let mut next = origin;
        (0..self.stride * height as usize).map(move |_| {
            let first = next;
            next.x += 64;
            if next.x >= origin.x + width as i32 {
                next = Pos::new(origin.x, next.y + 1);
            }
            first
        })
    }

    /// For any row, the 64 positions from column `x` to the right.
    #[inline]
    pub(crate) fn strip(&self, x: i32) -> impl Fn(i32) -> u64 {
        let Rect { origin, height, .. } = self.bounds;
        let (word, bit) = ((x - origin.x) >> 6, (x - origin.x) & 63);
        let [low, high] =
            [word, word + 1].map(|at| Some(at as usize).filter(|&at| at < self.stride));
        move |y| {
            let row = (y - origin.y) as usize;
            let word = |at: Option<usize>| at.map_or(0, |at| self.words[row * self.stride + at]);
            if row < height as usize { word(low) >> bit | word(high) << 1 << (63 - bit) } else { 0 }
        }
    }

    #[inline]
    const fn within(&self, pos: Pos) -> (u32, u32) {
        ((pos.x - self.bounds.origin.x) as u32, (pos.y - self.bounds.origin.y) as u32)
    }

    #[inline]
    const fn place(&self, pos: Pos) -> (usize, u32) {
        let (column, row) = self.within(pos);
        (row as usize * self.stride + column as usize / 64, column % 64)
    }
}

/// The places of the bits that are set, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = i32> + Clone {
    iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as i32);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[inline]
pub(crate) const fn low_bits(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}
