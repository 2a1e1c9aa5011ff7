#![doc = include_str!("../README.md")]

mod gathering;
mod scouting;
mod towers;
mod training;

pub use context;
pub use gathering::{Gathering, GatheringSettings};
pub use scouting::{Scouting, ScoutingSettings, Until};
pub use towers::{Towers, TowersSettings};
pub use training::{Training, TrainingSettings};
