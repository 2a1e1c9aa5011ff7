#![doc = include_str!("../README.md")]

mod defense;
mod guard;
mod interception;

pub use context;
pub use defense::{Defense, DefenseSettings};
pub use guard::{Guard, GuardSettings};
pub use interception::{Interception, InterceptionSettings};
