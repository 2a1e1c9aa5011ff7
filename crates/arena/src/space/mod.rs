//! Geometry on a torus whose rows are whole 64-bit words, so that sets of tiles are combined and
//! searched a word at a time.

mod board;
mod flood;
mod spot;
mod torus;
mod zone;

pub(crate) use board::Board;
pub(crate) use flood::Flood;
pub(crate) use spot::{Spot, Tiles};
pub(crate) use torus::{DIRECTIONS, Torus};
pub(crate) use zone::Zone;
