use context::{Bounded, Count, Divisor, Staff, Tiles, workforce::Priority};

/// How the least level of attacking warriors is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum AttackLevel {
    /// The mean level of the team's warriors, rounded half up.
    Mean,
    /// The level to which the best finished building trains them.
    BestTraining,
}

/// Which of the enemy's known buildings may be attacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Targets {
    /// All, even across water.
    Any,
    /// Those to which the warriors can walk or, if enough of them can, swim.
    Reachable,
}

/// The settings of [`Attack`](crate::Attack).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct AttackSettings {
    /// Kinds of building by name, the first to attack first. Kinds left out come last.
    pub order: Vec<String>,
    /// Which buildings may be attacked.
    pub targets: Targets,
    /// How the least level of the attackers is chosen.
    pub level: AttackLevel,
    /// How many warriors it asks for beyond the last whole chunk that it owns, and one more chunk.
    pub standing_order_warriors: Count,
    /// The step by which its request grows. A large one builds the army in waves.
    pub chunk_warriors: Divisor,
    /// The largest request.
    pub army_warriors: Count,
    /// The idle warriors that it takes to begin.
    pub launch_warriors: Count,
    /// The fewest warriors on a flag.
    pub least_warriors: Bounded<1, 20>,
    /// The most warriors on a flag.
    pub most_warriors: Staff,
    /// The most flags at once.
    pub most_flags: Bounded<0, 64>,
    /// How far a flag reaches beyond its target.
    pub padding_tiles: Tiles,
    /// How far beyond the target defenders are counted.
    pub examine_tiles: Tiles,
    /// How much its demand for warriors counts.
    pub priority: Priority,
}

impl Default for AttackSettings {
    fn default() -> Self {
        Self {
            order: Vec::new(),
            targets: Targets::Any,
            level: AttackLevel::Mean,
            standing_order_warriors: 30.into(),
            chunk_warriors: 5.into(),
            army_warriors: 96.into(),
            launch_warriors: 10.into(),
            least_warriors: 8.into(),
            most_warriors: 20.into(),
            most_flags: 4.into(),
            padding_tiles: 1.into(),
            examine_tiles: 10.into(),
            priority: Priority::Medium,
        }
    }
}
