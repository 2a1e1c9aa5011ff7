//! The rules. Each file adds those of one subject to [`Sim`].

mod buildings;
mod checksum;
mod commands;
mod diplomacy;
mod measures;
mod outcome;
mod ratio;
mod revive;
mod setup;
mod slots;
mod state;
mod step;
mod units;
mod verdict;
mod view;
mod vision;

use buildings::BuildingId;
use measures::{MAX_PATH, Tick};
pub use outcome::Outcome;
pub(crate) use state::Sim;
use state::Team;
use units::UnitId;
pub use verdict::Census;
