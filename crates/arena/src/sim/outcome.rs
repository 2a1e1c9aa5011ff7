use serde::{Deserialize, Serialize};
use world::TeamId;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// Every team of the other sides died. This is the first that lives of the side that won.
    Conquest(TeamId),
    /// The teams' prestige together reached the map's goal, and this one had most.
    Prestige(TeamId),
    /// The last teams died together, or tied in prestige. A game of one team ends only this way.
    Draw,
}

impl Outcome {
    /// The team that won, and its allies with it.
    pub fn winner(self) -> Option<TeamId> {
        match self {
            Self::Conquest(team) | Self::Prestige(team) => Some(team),
            Self::Draw => None,
        }
    }
}
