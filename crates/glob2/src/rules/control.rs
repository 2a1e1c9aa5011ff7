use world::Phase;

use super::kind::Kind;

/// Something that a player can do to one of its buildings, sites or flags.
///
/// ```
/// use glob2::{Control, Kind, world::Phase};
///
/// assert!(Control::Ratios.suits(Kind::Swarm) && !Control::Ratios.suits(Kind::Inn));
/// assert!(!Control::CancelWorks.is_open_in(Phase::Construction));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// Repair it, or else upgrade it.
    Improve,
    /// Call off an upgrade or a repair.
    CancelWorks,
    /// Demolish it.
    Remove,
    /// Set how many units it asks for.
    Staff,
    /// Set how soon it gets them.
    Precedence,
    /// Set in which proportions it breeds.
    Ratios,
    /// Set its reach.
    Radius,
    /// Set the least level of its units.
    MinLevel,
    /// Move it.
    Move,
}

impl Control {
    /// The most units that a building or flag may ask for. One more aborts the real game.
    pub const MAX_STAFF: u8 = 20;
    /// The largest of a swarm's ratios.
    pub const MAX_RATIO: u8 = 16;

    /// Whether `kind` has this control.
    pub const fn suits(self, kind: Kind) -> bool {
        match self {
            Self::CancelWorks | Self::Remove | Self::Staff | Self::Precedence => true,
            Self::Improve => !kind.is_flag(),
            Self::Ratios => matches!(kind, Kind::Swarm),
            Self::Radius | Self::Move => kind.is_flag(),
            Self::MinLevel => matches!(kind, Kind::WarFlag | Kind::ExplorationFlag),
        }
    }

    /// Whether it can be used in `phase`. Cancelling a new site, or one that is being demolished,
    /// aborts the real game.
    pub fn is_open_in(self, phase: Phase) -> bool {
        match self {
            Self::CancelWorks => matches!(phase, Phase::Emptying | Phase::Upgrade | Phase::Repair),
            Self::Remove | Self::Staff | Self::Precedence => {
                phase == Phase::Finished || phase.is_site()
            }
            Self::Improve | Self::Ratios | Self::Radius | Self::MinLevel | Self::Move => {
                phase == Phase::Finished
            }
        }
    }
}
