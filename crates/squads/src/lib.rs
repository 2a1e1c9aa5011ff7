#![doc = include_str!("../README.md")]

mod beeline;
mod board;
mod briefing;
mod census;
mod clearing;
mod combat;
mod command;
mod conduct;
mod dodging;
mod errand;
mod error;
mod evasion;
mod flags;
mod foes;
mod front;
mod ground;
mod hearing;
mod intent;
mod labour;
mod memory;
mod posts;
mod prospects;
mod recruiter;
mod roster;
mod shuttle;
mod skirmish;
mod squads;
mod training;
mod work;

pub use command::Command;
pub use errand::{Errand, Progress};
pub use error::Error;
pub use flags::flag_kind;
pub use squads::Squads;
pub use work::Work;
pub use {orders, world};
