#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod aids;
mod borrowed;
mod census;
mod chart;
mod error;
mod finder;
mod ground;
mod lattice;
mod links;
mod once;
mod prefetch;
mod reach;
mod route;
mod search;
mod sight;
mod trip;

pub use error::Error;
pub use finder::{Finder, Progress};
pub use grid::{Corners, Link, Movement, MovementError, TileCosts, Tiles};
pub use grid::{Grid, GridError, Layer, Pos, Rect, TileSet, Topology, Wrap};
pub use once::{find, reach};
pub use reach::Reach;
pub use route::Route;
pub use sight::{in_sight, smooth};
pub use trip::Trip;
