#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod bits;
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
