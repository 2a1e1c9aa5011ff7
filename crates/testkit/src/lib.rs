#![doc = include_str!("../README.md")]
#![allow(clippy::missing_panics_doc, reason = "all of it panics on misuse, as the README says")]

mod checks;
mod host;
mod lies;
mod rts;
mod stage;
mod strategies;

pub use checks::check_module;
pub use host::Host;
pub use lies::{Lie, lies};
pub use rts::Rts;
pub use stage::{ENEMY, EXPLORER, WARRIOR, WORKER, catalogue, plain, world, world_on};
pub use strategies::{grids, seeded, topologies};
pub use {context, proptest};
