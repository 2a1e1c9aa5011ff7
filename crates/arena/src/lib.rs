#![doc = include_str!("../README.md")]

mod arena;
mod dice;
mod digest;
mod error;
mod generate;
mod land;
mod save;
mod sim;
mod space;
mod teams;
pub mod tournament;

pub use arena::Arena;
pub use error::{RestoreError, SetupError};
pub use generate::{Landscape, generate, generate_landscape};
pub use sim::{Census, Outcome};
pub use {glob2, orders, world};
