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
mod flee;
mod kernel;
mod map;
mod options;
mod pending;
mod rules;
mod seeds;
mod sources;
mod steps;
#[cfg(feature = "serde")]
mod stored;
mod straight;
mod undo;
#[cfg(feature = "unstable-kernel-choice")]
mod vectors;

pub use cache::Cache;
pub use edit::Edit;
pub use error::Error;
pub use field::Field;
pub use grid::{
    Corners, Distances, Grid, GridError, Layer, Link, Movement, MovementError, Pos, Rect,
    TileCosts, TileSet, Tiles, Topology, Wrap,
};
pub use options::Options;
pub use pending::Pending;
pub use sources::Sources;
