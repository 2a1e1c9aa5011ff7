use fixedbitset::FixedBitSet;

use crate::{Grid, Pos, Rect};

/// A set of tiles, one bit each. Positions are wrapped; those off the map are never members.
///
/// Sets are combined tile by tile in storage order, so both should be of the same grid.
#[derive(Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(try_from = "stored::Stored"))]
pub struct TileSet {
    grid: Grid,
    bits: FixedBitSet,
}

impl TileSet {
    /// An empty set.
    pub fn new(grid: Grid) -> Self {
        Self { grid, bits: FixedBitSet::with_capacity(grid.area()) }
    }

    /// The set of `tiles`.
    pub fn from_tiles(grid: Grid, tiles: impl IntoIterator<Item = Pos>) -> Self {
        let mut set = Self::new(grid);
        set.extend(tiles);
        set
    }

    /// The shape of the map.
    #[inline]
    pub const fn grid(&self) -> Grid {
        self.grid
    }

    /// Whether `pos` is a member.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.grid.index(pos).is_some_and(|index| self.bits.contains(index))
    }

    /// Adds `pos`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, pos: Pos) -> bool {
        self.grid.index(pos).is_some_and(|index| !self.bits.put(index))
    }

    /// Takes `pos` out.
    #[inline]
    pub fn remove(&mut self, pos: Pos) {
        if let Some(index) = self.grid.index(pos) {
            self.bits.remove(index);
        }
    }

    /// Adds every tile of `rect`.
    pub fn insert_rect(&mut self, rect: Rect) {
        rect.spans(self.grid).for_each(|span| self.bits.insert_range(span));
    }

    /// Takes every tile of `rect` out.
    pub fn remove_rect(&mut self, rect: Rect) {
        rect.spans(self.grid).for_each(|span| self.bits.remove_range(span));
    }

    /// The number of members inside `rect`.
    pub fn count_in(&self, rect: Rect) -> usize {
        rect.spans(self.grid).map(|span| self.bits.count_ones(span)).sum()
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.bits.count_ones(..)
    }

    /// Whether there are no members.
    pub fn is_empty(&self) -> bool {
        self.bits.is_clear()
    }

    /// Takes every member out.
    pub fn clear(&mut self) {
        self.bits.clear();
    }

    /// Swaps members and other tiles.
    pub fn invert(&mut self) {
        self.bits.toggle_range(..);
    }

    /// Adds the members of `other`.
    pub fn union_with(&mut self, other: &Self) {
        if other.bits.len() <= self.bits.len() {
            self.bits.union_with(&other.bits);
        } else {
            let area = self.bits.len();
            self.bits.extend(other.bits.ones().take_while(|&index| index < area));
        }
    }

    /// Keeps only the members of `other`.
    pub fn intersect_with(&mut self, other: &Self) {
        self.bits.intersect_with(&other.bits);
    }

    /// Takes the members of `other` out.
    pub fn difference_with(&mut self, other: &Self) {
        self.bits.difference_with(&other.bits);
    }

    /// The members, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Pos> + '_ {
        self.bits.ones().map(|index| self.grid.pos(index))
    }

    /// The raw bits, for bit-parallel code: the tile stored at `i` is bit `i % usize::BITS` of word
    /// `i / usize::BITS`. Bits past the last tile are 0.
    #[inline]
    pub fn words(&self) -> &[usize] {
        self.bits.as_slice()
    }

    /// The 64 tiles stored from `index` on, the first in the lowest bit; 0 past the last tile.
    #[inline]
    pub fn bits_from(&self, index: usize) -> u64 {
        const BITS: usize = usize::BITS as usize;
        let word = |at: usize| self.words().get(index / BITS + at).map_or(0, |&word| word as u128);
        let joined = (0..=64 / BITS).fold(0, |joined, at| joined | word(at) << (at * BITS));
        (joined >> (index % BITS)) as u64
    }

    /// Replaces the 64 tiles stored from `64 * group` on. Bits past the last tile must stay 0.
    #[doc(hidden)]
    #[inline]
    pub fn change_group(&mut self, group: usize, change: impl FnOnce(u64) -> u64) {
        const BITS: usize = usize::BITS as usize;
        let bits = change(self.bits_from(64 * group));
        for (at, word) in
            self.words_mut()[group * (64 / BITS)..].iter_mut().take(64 / BITS).enumerate()
        {
            *word = (bits >> (at * BITS)) as usize;
        }
    }

    #[inline]
    pub(crate) fn holds(&self, index: usize) -> bool {
        self.bits.contains(index)
    }

    /// Bits past the last tile must stay 0.
    pub(crate) fn words_mut(&mut self) -> &mut [usize] {
        self.bits.as_mut_slice()
    }
}

impl Clone for TileSet {
    fn clone(&self) -> Self {
        Self { grid: self.grid, bits: self.bits.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.grid = source.grid;
        self.bits.clone_from(&source.bits);
    }
}

impl Extend<Pos> for TileSet {
    fn extend<I: IntoIterator<Item = Pos>>(&mut self, tiles: I) {
        for pos in tiles {
            self.insert(pos);
        }
    }
}

/// Stored as bytes, so that the format does not depend on the machine's word size.
#[cfg(feature = "serde")]
mod stored {
    use alloc::vec::Vec;

    use super::{Grid, TileSet};
    use crate::GridError;

    #[derive(serde::Serialize, serde::Deserialize)]
    pub(super) struct Stored {
        grid: Grid,
        bytes: Vec<u8>,
    }

    impl serde::Serialize for TileSet {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let bytes = self.words().iter().flat_map(|word| word.to_le_bytes());
            let bytes = bytes.take(self.grid.area().div_ceil(8)).collect();
            Stored { grid: self.grid, bytes }.serialize(serializer)
        }
    }

    impl TryFrom<Stored> for TileSet {
        type Error = GridError;

        fn try_from(Stored { grid, bytes }: Stored) -> Result<Self, GridError> {
            if bytes.len() != grid.area().div_ceil(8) {
                return Err(GridError::Length { expected: grid.area(), found: bytes.len() * 8 });
            }
            let mut set = Self::new(grid);
            set.bits.extend((0..grid.area()).filter(|i| bytes[i / 8] >> (i % 8) & 1 == 1));
            Ok(set)
        }
    }
}
