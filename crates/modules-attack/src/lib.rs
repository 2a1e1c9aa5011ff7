#![doc = include_str!("../README.md")]

mod army;
mod attack;
mod campaign;

pub use army::{Army, ArmySettings};
pub use attack::{Attack, AttackLevel, AttackSettings};
pub use campaign::{Campaign, CampaignSettings};
pub use context;
