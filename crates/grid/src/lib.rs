#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod checks;
mod clearance;
mod distances;
mod error;
mod figures;
#[cfg(feature = "hexx")]
mod hex;
mod layer;
mod layout;
mod link_index;
mod movement;
mod moves;
mod moving_ai;
mod names;
mod picture;
mod pos;
mod rect;
#[doc(hidden)]
pub mod search;
mod shape;
#[doc(hidden)]
pub mod span;
mod terrain;
mod tile_costs;
mod tile_set;
mod tiles;
mod topology;
#[cfg(feature = "glam")]
mod vectors;
mod walker;

#[doc(hidden)]
pub use clearance::Clearance;
pub use distances::Distances;
pub use error::GridError;
#[cfg(feature = "hexx")]
pub use hexx::Hex;
pub use layer::Layer;
pub use layout::{Layout, Stagger, Tiling};
#[doc(hidden)]
pub use link_index::LinkIndex;
pub use movement::{Corners, Link, Movement};
pub use moves::{MovementError, Moves, Step};
pub use moving_ai::{MovingAiError, MovingAiMap};
pub use names::UnknownName;
#[doc(hidden)]
pub use names::choose;
pub use pos::Pos;
pub use rect::Rect;
pub use shape::Grid;
pub use terrain::{Rules, Terrain};
pub use tile_costs::TileCosts;
pub use tile_set::TileSet;
pub use tiles::Tiles;
pub use topology::{Topology, Wrap};
#[doc(hidden)]
pub use walker::Walker;
