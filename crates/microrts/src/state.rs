//! A state of the game, as it is sent.

use serde::Deserialize;

use crate::action::Deed;

#[derive(Debug, Deserialize)]
pub(crate) struct State {
    pub(crate) time: u32,
    pub(crate) pgs: Board,
    pub(crate) actions: Vec<Assignment>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Board {
    pub(crate) width: u16,
    pub(crate) height: u16,
    /// A digit for each tile, row by row: 0 is open.
    pub(crate) terrain: String,
    pub(crate) players: Vec<Purse>,
    pub(crate) units: Vec<Piece>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Purse {
    #[serde(rename = "ID")]
    pub(crate) player: u8,
    pub(crate) resources: u32,
}

/// A unit, a building or a deposit.
#[derive(Debug, Deserialize)]
pub(crate) struct Piece {
    #[serde(rename = "type")]
    pub(crate) kind: String,
    #[serde(rename = "ID")]
    pub(crate) id: u32,
    /// -1 for nobody.
    pub(crate) player: i8,
    pub(crate) x: u16,
    pub(crate) y: u16,
    pub(crate) resources: u32,
    pub(crate) hitpoints: u32,
}

/// What a piece began at `time`.
#[derive(Debug, Deserialize)]
pub(crate) struct Assignment {
    #[serde(rename = "ID")]
    pub(crate) id: u32,
    pub(crate) time: u32,
    pub(crate) action: Deed,
}
