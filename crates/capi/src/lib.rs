#![doc = include_str!("../README.md")]
#![allow(unsafe_code, reason = "this crate is the boundary with C")]
#![allow(clippy::missing_safety_doc, reason = "one contract, in the README, covers every function")]

mod code;
mod engine;
mod field;
mod player;
mod raw;
mod roads;
mod shape;
mod status;

pub use engine::*;
pub use field::*;
pub use player::*;
pub use roads::*;
pub use shape::*;
pub use status::*;
