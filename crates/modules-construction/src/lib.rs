#![doc = include_str!("../README.md")]

mod aim;
mod brief;
mod commissions;
mod construction;
mod ground;
mod outposts;
mod passage;
mod placement;
mod refusal;
mod roles;
mod round;
mod search;
mod settings;
mod sites;
mod tally;
mod urgency;
mod usual;
mod wants;

pub use construction::Construction;
pub use context;
pub use settings::{Blueprint, ConstructionSettings, Population, Purpose, Unnamed};
