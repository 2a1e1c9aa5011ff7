#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod arcs;
mod areas;
mod compass;
mod cuts;
mod exits;
mod ground;
mod joins;

pub use areas::{Detail, Pass, Region, Regions};
pub use cuts::{Cuts, would_cut};
pub use grid::{
    Corners, Grid, GridError, Layer, Link, Movement, MovementError, Pos, Rect, TileCosts, TileSet,
    Tiles, Topology, Wrap,
};
pub use joins::{Joins, Part};
#[cfg(feature = "petgraph")]
pub use petgraph;
