#![doc = include_str!("../README.md")]

mod error;
mod game;
mod handover;
#[cfg(feature = "live")]
pub mod live;
mod map;
mod obstacle;
mod pairs;
mod phase;
mod player;
mod reach;
mod ruleset;
mod save;
mod syntax;
mod task;
mod way;
mod works;

pub use error::Error;
pub use game::Game;
pub use grid::{Grid, Pos, TileSet};
pub use obstacle::Obstacle;
pub use pairs::Pairs;
pub use player::{City, Player};
pub use roadnet;
pub use ruleset::{Ruleset, TerrainKind};
pub use save::Save;
pub use way::Way;
pub use works::{Scope, Works};
