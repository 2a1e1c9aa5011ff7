use std::fmt;

use world::{Ability, FlagRole, Unit, UnitRole};

/// What units are wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Task {
    /// Workers bring materials to a site.
    Build,
    /// Workers stock a finished building.
    Supply,
    /// Explorers look around.
    Explore,
    /// Warriors fight.
    Fight,
    /// Any units leave their task for a while, as scouts or a militia do. None is bred or kept for it.
    Serve,
}

impl Task {
    /// Who does it.
    pub fn role(self) -> UnitRole {
        match self {
            Self::Build | Self::Supply => UnitRole::Worker,
            Self::Explore | Self::Serve => UnitRole::Explorer,
            Self::Fight => UnitRole::Warrior,
        }
    }

    /// The sort of flag that calls units for it.
    pub fn flag(self) -> FlagRole {
        match self {
            Self::Build | Self::Supply => FlagRole::Clearing,
            Self::Explore | Self::Serve => FlagRole::Exploration,
            Self::Fight => FlagRole::War,
        }
    }

    pub(crate) fn level_of(self, unit: &Unit) -> u8 {
        match self {
            Self::Build | Self::Supply => unit.skills[Ability::Work],
            Self::Explore | Self::Serve => 0,
            Self::Fight => unit.skills[Ability::Fight],
        }
    }
}

/// A task and the level that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bucket {
    /// What the units do.
    pub task: Task,
    /// Their level.
    pub level: u8,
}

impl Bucket {
    /// Units of `level` for `task`.
    pub const fn new(task: Task, level: u8) -> Self {
        Self { task, level }
    }
}

impl fmt::Display for Bucket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = match self.task {
            Task::Build => "builders",
            Task::Supply => "suppliers",
            Task::Explore => "explorers",
            Task::Fight => "warriors",
            Task::Serve => "stand-ins",
        };
        write!(f, "{units} of level {}", self.level)
    }
}

/// How much a demand counts: from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Priority {
    /// Counts once.
    Low = 1,
    /// Counts twice.
    MediumLow,
    /// Counts three times.
    Medium,
    /// Counts four times.
    MediumHigh,
    /// Counts five times.
    High,
}

/// A number of units from one bucket, at a priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Demand {
    /// Which units.
    pub bucket: Bucket,
    /// How much it counts.
    pub priority: Priority,
    /// How many.
    pub units: u32,
}

impl Demand {
    /// `units` from `bucket`.
    pub const fn new(bucket: Bucket, priority: Priority, units: u32) -> Self {
        Self { bucket, priority, units }
    }

    /// `units` of any level for `task`.
    pub const fn of(task: Task, priority: Priority, units: u32) -> Self {
        Self::new(Bucket::new(task, 0), priority, units)
    }

    /// The same, of `level` or above.
    #[must_use]
    pub const fn at_level(self, level: u8) -> Self {
        Self { bucket: Bucket::new(self.bucket.task, level), ..self }
    }
}
