#![doc = include_str!("../README.md")]

mod attack;
mod campaign;
mod reach;
mod sapping;

pub use attack::{Attack, AttackLevel, AttackSettings, Targets};
pub use campaign::{Campaign, CampaignSettings};
pub use context;
pub use sapping::{Sapping, SappingSettings};
