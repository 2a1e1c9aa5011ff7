#![doc = include_str!("../README.md")]

mod modules;
mod player;
mod profile;
mod save;

pub use context::{Reason, gradients::Field, orders, world};
pub use player::{Bot, Decision};
pub use profile::{Profile, ProfileError};
pub use save::RestoreError;
