use crate::{BuildingKindId, Pos, ResearchId, UnitKindId};

/// One deed of a unit or building, in a game that commands them one by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Action {
    /// Do nothing.
    Wait,
    /// Step to this neighbouring tile.
    Move(Pos),
    /// Strike once at what is on this tile, which is within reach.
    Attack(Pos),
    /// Take a load from the deposit on this neighbouring tile.
    Gather(Pos),
    /// Hand the load to the building on this neighbouring tile.
    BringBack(Pos),
    /// Pay for a building next to the unit and begin it, or work on its site.
    Build {
        /// What to build.
        kind: BuildingKindId,
        /// Its top left tile.
        pos: Pos,
    },
    /// Pay for a unit and train it.
    Train {
        /// What to train.
        kind: UnitKindId,
        /// The tile next to the building on which it comes out.
        exit: Pos,
    },
    /// Pay for this research, and do it.
    Research(ResearchId),
    /// Work on the team's damaged building on this neighbouring tile.
    Repair(Pos),
}

/// An action that is under way. Whoever is busy with one takes no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Activity {
    /// What is being done.
    pub action: Action,
    /// The tick at which it takes effect. Until then a unit stays on its tile.
    pub until: u32,
}
