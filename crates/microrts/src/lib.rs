#![doc = include_str!("../README.md")]

mod action;
mod connection;
mod error;
mod rules;
mod state;
mod terrain;
mod view;

pub use connection::{Connection, Outcome};
pub use error::Error;
pub use squads;
