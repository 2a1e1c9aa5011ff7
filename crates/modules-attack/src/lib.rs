#![doc = include_str!("../README.md")]

mod attack;
mod campaign;
mod raids;
mod reach;
mod sapping;

pub use attack::{Attack, AttackLevel, AttackSettings, Targets};
pub use campaign::{Campaign, CampaignSettings};
pub use context;
pub use raids::{Raids, RaidsSettings};
pub use sapping::{Sapping, SappingSettings};
