#![doc = include_str!("../README.md")]
#![allow(unsafe_code, reason = "this crate is the boundary with C")]
#![allow(clippy::missing_safety_doc, reason = "one contract, in the README, covers every function")]

mod code;
mod crowd;
mod engine;
mod field;
mod fog;
mod influence;
mod joins;
mod movement;
mod mover;
mod planner;
mod player;
mod raw;
mod reach;
mod region;
mod road_network;
mod roads;
mod route;
mod save;
mod shape;
mod site;
mod status;
mod trip;
mod view;

pub use crowd::*;
pub use engine::*;
pub use field::*;
pub use fog::*;
pub use influence::*;
pub use joins::*;
pub use movement::*;
pub use mover::*;
pub use planner::*;
pub use player::*;
pub use reach::*;
pub use region::*;
pub use road_network::*;
pub use roads::*;
pub use route::*;
pub use shape::*;
pub use site::*;
pub use status::*;
pub use trip::*;
pub use view::*;

/// The manual's examples are tested here, where all the crates that they use meet.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/own-game.md")]
#[doc = include_str!("../../../docs/routes.md")]
#[doc = include_str!("../../../docs/crowds.md")]
#[doc = include_str!("../../../docs/regions.md")]
#[doc = include_str!("../../../docs/influence.md")]
#[doc = include_str!("../../../docs/sight.md")]
#[doc = include_str!("../../../docs/roads.md")]
struct Manual;
