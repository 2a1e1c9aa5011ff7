//! Walking the bits of words and tile sets.

use alloc::vec::Vec;

use grid::TileSet;

/// The places of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The storage indices of the set bits of a [`TileSet`]'s words, in order.
pub(crate) fn indices(words: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
    let starts = (0..).step_by(usize::BITS as usize);
    words.zip(starts).flat_map(|(word, start)| ones(word as u64).map(move |bit| start + bit))
}

/// Whether the tile stored at `index` is a member.
#[inline]
pub(crate) fn holds(set: &TileSet, index: usize) -> bool {
    const BITS: usize = usize::BITS as usize;
    set.words()[index / BITS] >> (index % BITS) & 1 == 1
}

/// Adds the tiles that are in just one of the sets to `changed`, until it holds `most`.
pub(crate) fn differences(one: &TileSet, other: &TileSet, changed: &mut Vec<u32>, most: usize) {
    if one.words() != other.words() {
        let words = one.words().iter().zip(other.words()).map(|(one, other)| one ^ other);
        changed.extend(indices(words).map(|tile| tile as u32).take(most - changed.len()));
    }
}
