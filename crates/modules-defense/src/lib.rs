#![doc = include_str!("../README.md")]

mod defense;
mod guard;
mod watch;

pub use context;
pub use defense::{Defense, DefenseSettings};
pub use guard::{Guard, GuardSettings};
pub use watch::{Watch, WatchSettings};
