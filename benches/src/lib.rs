//! Inputs, peers and timing, for the criterion benchmarks and for `cargo xtask compare`.
#![allow(clippy::missing_errors_doc, reason = "every error here ends the run with its message")]

pub mod groups;
pub mod maps;
pub mod peers;
pub mod report;
pub mod timing;
pub mod vectors;
