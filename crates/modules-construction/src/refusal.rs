//! Why nothing more is built, with the numbers that say so.

use std::fmt;

use context::Counted;

use crate::Blueprint;

/// Why no further site of a kind was started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum ReasonNotToBuild {
    /// There are as many sites as are allowed in all.
    TooManySites,
    /// Too few workers are available.
    TooFewWorkers,
    /// There are as many sites as are allowed of this kind.
    KindAtLimit,
    /// The team has as many as it wants.
    Enough,
    /// It fits nowhere.
    NoPlace,
    /// A building that it requires does not stand.
    Prerequisite,
    /// The money for it, or for a more urgent kind, is being saved up.
    SavingUp,
    /// More urgent kinds have had all of this turn's searches for a place.
    Queued,
    /// It is made of something that is nowhere known.
    NoMaterial,
    /// It came to be wanted after the last round.
    Due,
    /// The game takes no new site for now.
    Banned,
    /// The team is hungry, and this kind does not feed it.
    Hunger,
    /// A few workers are far from food, and this kind does not bring them to it.
    Moving,
    /// It breeds, and few more units are wanted or can be fed.
    NoBrood,
}

impl fmt::Display for ReasonNotToBuild {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooManySites => "too many sites in all",
            Self::TooFewWorkers => "too few workers",
            Self::KindAtLimit => "too many sites of this kind",
            Self::Enough => "no more are wanted",
            Self::NoPlace => "no place",
            Self::NoMaterial => "one of its materials is nowhere known",
            Self::Prerequisite => "a building that it requires is missing",
            Self::Hunger => "food is short, so only what feeds is built",
            Self::Moving => "the team is moving to its food first",
            Self::NoBrood => {
                "few more units are wanted or can be fed, until the team grows or finds more food"
            }
            Self::Due => "it is about to be ordered",
            Self::Banned => "the game takes no site so soon after an empty one was lost",
            Self::SavingUp => "saving up",
            Self::Queued => "more urgent kinds had this turn's searches for a place",
        })
    }
}

/// What was counted when a kind was stopped, and the bound that it met.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Figures {
    pub(crate) count: u32,
    pub(crate) bound: u32,
    /// How many of the sites among `count` were ordered and had not appeared.
    pub(crate) awaited: u32,
}

impl Figures {
    pub(crate) fn words(self, reason: ReasonNotToBuild) -> String {
        let Self { count, bound, awaited } = self;
        let numbers = match reason {
            ReasonNotToBuild::Enough | ReasonNotToBuild::Due => {
                format!("have {count}, want {bound}")
            }
            ReasonNotToBuild::TooFewWorkers => format!("{count} to spare, {bound} needed"),
            _ => format!("{count} of at most {bound}"),
        };
        match awaited {
            0 => numbers,
            _ => format!("{numbers}; {awaited} ordered but not yet on the map"),
        }
    }
}

/// What keeps more of a kind from being wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Limit {
    Most,
    Water,
    Units,
    Population,
    Opening,
    Stock,
}

impl Limit {
    /// What would call for more than the team's `have`.
    pub(crate) fn remedy(self, blueprint: &Blueprint, have: u32) -> String {
        let awaited = match if have >= blueprint.most.get() { Self::Most } else { self } {
            Self::Most => return "the profile allows no more".into(),
            Self::Water => return "none before water is found".into(),
            Self::Units => Counted(blueprint.from_units.get(), "unit").to_string(),
            Self::Population => {
                let count = have.saturating_mul(blueprint.units_per_building.get());
                Counted(count, blueprint.population.noun()).to_string()
            }
            Self::Opening => "the end of the opening rush".into(),
            Self::Stock => {
                format!("those that stand to be {}% full", blueprint.stock_percent.get())
            }
        };
        let tick = blueprint.essential_tick.get().filter(|_| have == 0 && self == Self::Units);
        let others = [
            tick.map(|tick| format!("tick {tick}")),
            blueprint.stranded_per_building.get().map(|_| "warriors who must swim".into()),
            blueprint.spare_funds.get().map(|_| "spare funds".into()),
            blueprint.spare_room.get().map(|_| "a lack of housing".into()),
        ];
        let all: Vec<_> = [awaited].into_iter().chain(others.into_iter().flatten()).collect();
        format!("the next waits for {}", all.join(", or "))
    }
}

/// Why a place with room is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Objection {
    NoWay,
    Enemy,
    Barren,
    NoWayRound,
    ShutsIn,
    Cuts,
}

impl Objection {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::NoWay => "had no known way to it",
            Self::Enemy => "lay near an enemy",
            Self::Barren => "had too small a field",
            Self::NoWayRound => "left no way round",
            Self::ShutsIn => "would shut a building in",
            Self::Cuts => "would cut the map",
        }
    }
}

/// Why a search found no place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Want {
    Room {
        width: u32,
        height: u32,
    },
    Reach {
        steps: u32,
    },
    /// Each place in reach was refused, and this is why the best was.
    Refused(Objection),
}

impl fmt::Display for Want {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Room { width, height } => {
                write!(f, "it needs {width} by {height} tiles of known, free ground")
            }
            Self::Reach { steps } => {
                let steps = Counted(steps, "step");
                write!(f, "it needs room within {steps} of the town and of each material")
            }
            Self::Refused(why) => write!(f, "the best of those in reach {}", why.words()),
        }
    }
}
