#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod error;
mod format;

pub use error::Error;
pub use format::{FirstFrame, Format, Opened};
