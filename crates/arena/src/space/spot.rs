use serde::{Deserialize, Serialize};

/// A set of tiles that is worked out a word at a time, only where it is looked at.
pub(crate) trait Tiles: Fn(usize) -> u64 + Copy {
    #[inline]
    fn has(self, spot: Spot) -> bool {
        self(spot.index() / 64) >> (spot.index() % 64) & 1 == 1
    }
}

impl<F: Fn(usize) -> u64 + Copy> Tiles for F {}

/// A tile, by its place in row-by-row storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Spot(pub(super) u32);

impl Spot {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// The tiles of the set `bits` of one word of a board.
    #[inline]
    pub(crate) fn all_in(word: usize, bits: u64) -> impl ExactSizeIterator<Item = Self> + Clone {
        Ones(bits).map(move |bit| Self(word as u32 * 64 + bit))
    }
}

/// The numbers of the set bits of a word, rising.
#[derive(Clone)]
pub(super) struct Ones(pub(super) u64);

impl Iterator for Ones {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let bit = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(bit)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Ones {}
