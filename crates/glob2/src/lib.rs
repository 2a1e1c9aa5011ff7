#![doc = include_str!("../README.md")]

mod error;
mod facts;
mod game;
mod limits;
mod read;
mod rules;

pub use error::ReadError;
pub use facts::{Facts, TeamFacts};
pub use game::{Building, Cell, Game, Ground, Team, Unit};
pub use rules::{
    BuildingRules, BuildingType, Control, Gun, Kind, Resource, UnitRules, catalogue, unit_kind,
    unit_role,
};
pub use world;
