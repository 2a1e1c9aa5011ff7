#![doc = include_str!("../README.md")]

mod facts;
mod game;
mod read;
mod rules;

pub use facts::{Facts, TeamFacts};
pub use game::{Building, Cell, Game, Ground, Team, Unit};
pub use read::ReadError;
pub use rules::{
    BuildingRules, BuildingType, Control, Gun, Kind, Resource, UnitRules, catalogue, unit_kind,
    unit_role,
};
pub use world;
