//! The map as searches see it.

mod bits;
mod borrowed;
mod chart;
mod costs;
mod ground;
mod lattice;
mod links;
mod sheet;
mod survey;

pub(crate) use bits::{Bits, ones};
pub(crate) use borrowed::Borrowed;
pub(crate) use chart::{Changes, Chart};
pub(crate) use ground::{Flow, Ground};
pub(crate) use lattice::{EAST, Lattice, Leg, Span, WEST, directions, past_corners};
pub(crate) use sheet::{Flag, Node, Sheet};
