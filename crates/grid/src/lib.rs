#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod error;
mod layer;
mod picture;
mod pos;
mod rect;
mod shape;
mod tile_set;
mod topology;

pub use error::GridError;
pub use layer::Layer;
pub use pos::Pos;
pub use rect::Rect;
pub use shape::Grid;
pub use tile_set::TileSet;
pub use topology::{Topology, Wrap};
