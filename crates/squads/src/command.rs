use orders::Order;
use world::{Action, BuildingId, UnitId};

/// What the game is to do now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// A unit that is not busy begins an action.
    Unit(UnitId, Action),
    /// A building that is not busy begins to train, to research or to shoot.
    Building(BuildingId, Action),
    /// An order that concerns no single unit, such as an upgrade. A game may ignore it.
    Other(Order),
}

impl Command {
    /// The number of the unit or building and its action, for a game that numbers both in one run.
    pub fn action(&self) -> Option<(u32, Action)> {
        match *self {
            Self::Unit(UnitId(id), action) | Self::Building(BuildingId(id), action) => {
                Some((id, action))
            }
            Self::Other(_) => None,
        }
    }
}
