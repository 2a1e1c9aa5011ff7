#![doc = include_str!("../README.md")]

mod player;
mod profile;
mod registry;
mod save;

pub use context;
pub use context::{Reason, orders, world};
pub use player::{Bot, Explanation};
pub use profile::{Profile, ProfileError};
pub use registry::{NameTaken, Registry, Storable};
pub use save::RestoreError;
