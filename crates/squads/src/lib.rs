#![doc = include_str!("../README.md")]

mod board;
mod combat;
mod command;
mod error;
mod hiring;
mod labour;
mod posts;
mod skirmish;
mod squads;
mod traffic;
mod training;
mod work;

pub use command::Command;
pub use error::Error;
pub use posts::flag_kind;
pub use squads::Squads;
pub use work::Work;
pub use {orders, world};
