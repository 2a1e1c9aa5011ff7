#![doc = include_str!("../README.md")]

mod attack;
mod campaign;

pub use attack::{Attack, AttackLevel, AttackSettings};
pub use campaign::{Campaign, CampaignSettings};
pub use context;
