#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod aids;
mod cells;
mod cpu;
mod error;
mod finder;
mod jumps;
mod map;
mod once;
mod reach;
mod route;
mod search;
mod sight;
mod smooth;
mod sweep;
mod trip;
mod turns;
mod vigil;

pub use error::Error;
pub use finder::{Finder, Progress};
pub use grid::{Corners, Link, Movement, MovementError, TileCosts, Tiles};
pub use grid::{Grid, GridError, Layer, Pos, Rect, TileSet, Topology, Wrap};
pub use once::{find, reach, reach_of};
pub use reach::Reach;
pub use route::Route;
pub use sight::in_sight;
pub use smooth::{check_route, smooth};
pub use trip::Trip;
pub use turns::{Stage, Turns};
