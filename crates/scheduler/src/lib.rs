#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod module;
mod status;
mod turns;

pub use module::{Host, Module, Progress, Turn};
pub use status::Status;
pub use turns::{Pace, Scheduler};
