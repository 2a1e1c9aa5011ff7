#![doc = include_str!("../README.md")]

mod defense;
mod guard;

pub use context;
pub use defense::{Defense, DefenseSettings};
pub use guard::{Guard, GuardSettings};
