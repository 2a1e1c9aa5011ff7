#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod assign;
mod crowd;
mod dice;
mod error;
mod floor;
mod goal;
mod guides;
mod map;
mod marks;
mod plan;
mod search;
mod unit;

pub use assign::Job;
pub use crowd::{Crowd, Following};
pub use error::Error;
pub use goal::{Goal, Range};
pub use grid::{Corners, Link, Movement, MovementError, Moves, TileCosts, Tiles};
pub use grid::{Grid, GridError, Layer, Layout, Pos, Rect, TileSet, Topology, Wrap};
pub use map::Movements;
pub use plan::{Fault, Plan, Planner, Progress};
pub use unit::{Kind, Status, Step, Unit};

/// The number of a position: where its tile is stored.
type Tile = u32;

/// The distance from a tile that has no way to the goal.
const NEVER: u32 = u32::MAX;
/// The distance from a tile that has not been measured.
const UNKNOWN: u32 = NEVER - 1;
