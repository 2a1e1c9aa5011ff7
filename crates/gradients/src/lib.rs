#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod cache;
mod cells;
mod descent;
mod edit;
mod error;
mod field;
mod kernel;
mod map;
mod options;
mod seeds;
mod sources;
mod steps;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "unstable-kernel-choice")]
mod vectors;

pub use cache::Cache;
pub use edit::Edit;
pub use error::Error;
pub use field::Field;
pub use grid::{Distances, Grid, GridError, Layer, Pos, Rect, TileSet, Tiles, Topology, Wrap};
pub use options::{Corners, Options, Terrain};
pub use sources::Sources;

/// The places of the set bits, lowest first.
#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The storage indices of the set bits of a [`TileSet`]'s words, in order.
fn indices(words: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
    let starts = (0..).step_by(usize::BITS as usize);
    words.zip(starts).flat_map(|(word, start)| ones(word as u64).map(move |bit| start + bit))
}

/// Whether the tile stored at `index` is a member.
#[inline]
fn holds(set: &TileSet, index: usize) -> bool {
    const BITS: usize = usize::BITS as usize;
    set.words()[index / BITS] >> (index % BITS) & 1 == 1
}
