#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod corners;
mod footprint;
mod influence;
mod map;
mod place;
mod rows;
#[cfg(test)]
mod tests;

pub use footprint::Footprint;
pub use grid::{
    Corners, Distances, Grid, GridError, Layer, Link, Movement, MovementError, Pos, Rect,
    TileCosts, TileSet, Tiles, Topology, Wrap,
};
pub use influence::{Falloff, Influence, InfluenceError, Stamp, StampId};
pub use map::Imap;
pub use place::Place;
pub use sight::{Gaps, Sight};
