//! Why nothing more is built, with the numbers that say so.

use std::fmt;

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

impl ReasonNotToBuild {
    /// The reason, followed by its `figures`.
    pub(crate) fn with(self, figures: Option<Figures>) -> String {
        let Some(Figures { count, bound, awaited }) = figures else { return self.to_string() };
        let numbers = match self {
            Self::Enough => format!("have {count}, want {bound}"),
            Self::TooFewWorkers => format!("{count} to spare, {bound} needed"),
            _ => format!("{count} of at most {bound}"),
        };
        match awaited {
            0 => format!("{self} ({numbers})"),
            _ => format!("{self} ({numbers}; {awaited} ordered but not yet on the map)"),
        }
    }
}
