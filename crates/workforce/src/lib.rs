#![doc = include_str!("../README.md")]

mod accounts;
mod budget;
mod demand;
mod ratios;

pub use accounts::{Account, Client, Workforce};
pub use budget::Budget;
pub use demand::{Bucket, Demand, Priority, Task};
pub use world;
