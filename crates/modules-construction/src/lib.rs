#![doc = include_str!("../README.md")]

mod construction;
mod ground;
mod passage;
mod placement;
mod roles;
mod settings;
mod wants;

pub use construction::{Construction, ReasonNotToBuild};
pub use context;
pub use settings::{Blueprint, ConstructionSettings, Population, Purpose, Squeeze};
