#![doc = include_str!("../README.md")]

mod births;
mod breakout;
mod clearing;
mod exploration;
mod farms;
mod gathering;
mod hospitality;
mod inns;
mod orchards;
mod paintwork;
mod scouting;
mod swarms;
mod towers;
mod training;

pub use births::{Births, BirthsSettings, Pace};
pub use breakout::{Breakout, BreakoutSettings};
pub use clearing::{Clearing, ClearingSettings, Cut};
pub use context;
pub use exploration::{Exploration, ExplorationSettings};
pub use farms::{Crop, Farms, FarmsSettings, Pattern};
pub use gathering::{Gathering, GatheringSettings};
pub use hospitality::{Hospitality, HospitalitySettings};
pub use inns::{Inns, InnsSettings, StaffRange};
pub use orchards::{Orchards, OrchardsSettings};
pub use scouting::{Scouting, ScoutingSettings};
pub use swarms::{Swarms, SwarmsSettings};
pub use towers::{Towers, TowersSettings};
pub use training::{Training, TrainingSettings};
