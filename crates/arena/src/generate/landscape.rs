use serde::{Deserialize, Serialize};

/// What a generated map looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Landscape {
    /// Open land with some lakes. All teams can walk to each other.
    #[default]
    Plains,
    /// Twice as many lakes, with narrow ways between them.
    Lakes,
    /// Rivers part the teams, and are crossed at a few fords.
    Rivers,
    /// Each team has an island, and only swimmers get to another.
    Islands,
    /// Plains on which each team has lost a different share of its wheat and wood.
    Unequal,
}

impl Landscape {
    /// Each landscape, with its name on the command line.
    pub const NAMED: &[(&str, Self)] = &[
        ("plains", Self::Plains),
        ("lakes", Self::Lakes),
        ("rivers", Self::Rivers),
        ("islands", Self::Islands),
        ("unequal", Self::Unequal),
    ];
}
