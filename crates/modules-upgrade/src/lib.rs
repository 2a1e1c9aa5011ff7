#![doc = include_str!("../README.md")]

mod candidates;
mod crews;
mod settings;
mod upgrade;

pub use context;
pub use settings::{UpgradeRule, UpgradeSettings};
pub use upgrade::Upgrade;
