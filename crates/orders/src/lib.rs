#![doc = include_str!("../README.md")]

mod entry;
mod ledger;
mod matching;
mod order;
mod player;
mod sharing;

pub use entry::{Handle, Lapse};
pub use ledger::Ledger;
pub use order::{Brush, Order};
pub use player::{Needs, Player};
pub use sharing::Sharing;
pub use world;
