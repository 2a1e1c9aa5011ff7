use context::{prelude::*, settings::Setting};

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

impl Setting for AttackLevel {}

settings! {
    /// The settings of [`Attack`](crate::Attack).
    pub struct AttackSettings {
        /// Kinds of building by name, the first to attack first. Kinds left out come last.
        order: Vec<String> = Vec::new(),
        /// The attackers' least level: the warriors' `mean`, or that of the `best-training`.
        level: AttackLevel = AttackLevel::Mean,
        /// How many warriors it asks for beyond the last whole chunk that it owns, and one more chunk.
        standing_order_warriors: Count = 30,
        /// The step by which its request grows. A large one builds the army in waves.
        chunk_warriors: Divisor = 5,
        /// The largest request.
        army_warriors: Count = 96,
        /// The idle warriors that it takes to begin.
        #[at_most(army_warriors)]
        launch_warriors: Count = 10,
        /// The fewest warriors on a flag.
        #[at_most(most_warriors)]
        least_warriors: Bounded<1, 255> = 8,
        /// The most warriors on a flag.
        most_warriors: Staff = 20,
        /// The most flags at once.
        most_flags: Bounded<0, 64> = 4,
        /// How far a flag reaches beyond its target.
        padding_tiles: Tiles = 1,
        /// How far beyond the target defenders are counted.
        examine_tiles: Tiles = 10,
        /// How much its demand for warriors counts.
        priority: Priority = Priority::Medium,
    }
    retired: targets
}
