#![doc = include_str!("../README.md")]
#![no_std]

mod corners;
mod footprint;
mod map;

pub use footprint::Footprint;
pub use grid::{Distances, Grid, GridError, Layer, Pos, Rect, TileSet, Tiles, Topology, Wrap};
pub use map::{Imap, Place};
