#![doc = include_str!("../README.md")]

mod error;
mod game;
mod map;
mod player;
mod ruleset;
mod save;
mod syntax;
mod tasks;
mod works;

pub use error::Error;
pub use game::Game;
pub use grid::{Grid, Pos};
pub use player::{City, Player};
pub use roadnet;
pub use ruleset::{Ruleset, Terrain, Way};
pub use save::Save;
pub use works::{Obstacle, Scope, Works};
