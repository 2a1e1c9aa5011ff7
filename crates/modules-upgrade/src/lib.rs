#![doc = include_str!("../README.md")]

mod candidates;
mod crews;
mod ladder;
mod repair;
mod settings;
mod studies;
mod upgrade;

pub use context;
pub use repair::{Repair, RepairSettings};
pub use settings::{UpgradeRule, UpgradeSettings};
pub use studies::{Studies, StudiesSettings};
pub use upgrade::Upgrade;
