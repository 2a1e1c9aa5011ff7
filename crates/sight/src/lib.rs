#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod board;
mod cone;
mod eye;
mod fog;
mod line;
mod outline;
mod range;
mod rules;
mod sector;
mod shadows;
mod view;
mod window;

pub use eye::Eye;
pub use fog::{Fog, Seen};
pub use grid::{
    Grid, GridError, Layer, Movement, MovementError, Pos, Rect, TileSet, Tiles, Topology, Wrap,
};
pub use line::sees;
pub use rules::{Gaps, Sight};
pub use view::View;
