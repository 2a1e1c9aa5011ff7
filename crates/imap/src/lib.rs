#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod corners;
mod footprint;
mod map;
mod place;
mod rows;
#[cfg(test)]
mod tests;

pub use footprint::Footprint;
pub use grid::{Distances, Grid, GridError, Layer, Pos, Rect, TileSet, Tiles, Topology, Wrap};
pub use map::Imap;
pub use place::Place;
