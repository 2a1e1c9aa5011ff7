#![doc = include_str!("../README.md")]

mod gathering;
mod planning;
mod recon;
mod scouting;
mod towers;
mod trainers;
mod training;

pub use context;
pub use gathering::{Gathering, GatheringSettings};
pub use planning::{Planning, PlanningSettings};
pub use recon::{Recon, ReconSettings};
pub use scouting::{Scouting, ScoutingSettings, Until};
pub use towers::{Towers, TowersSettings};
pub use training::{Training, TrainingSettings};
