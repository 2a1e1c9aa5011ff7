//! A state of the game, as it is sent.

use serde::Deserialize;

use crate::action::Deed;
use crate::terrain::Terrain;

#[derive(Debug, Deserialize)]
pub(crate) struct State {
    pub(crate) time: u32,
    pub(crate) pgs: Board,
    pub(crate) actions: Vec<Assignment>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Board {
    /// These three are missing if the game has `constants_in_state=false`.
    width: Option<u16>,
    height: Option<u16>,
    terrain: Option<String>,
    pub(crate) players: Vec<Purse>,
    pub(crate) units: Vec<Piece>,
}

impl Board {
    pub(crate) fn size(&self) -> Option<(u16, u16)> {
        self.width.zip(self.height)
    }

    pub(crate) fn terrain(&self) -> Option<Terrain> {
        let (width, height) = self.size()?;
        Some(Terrain { width, height, tiles: self.terrain.clone()? })
    }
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
