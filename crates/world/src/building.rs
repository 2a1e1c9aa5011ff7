use crate::{
    Action, Activity, BuildingId, BuildingKindId, PerRole, Pos, Stock, TeamId, UnitKindId,
};

/// Where a building is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Phase {
    /// A new site.
    Construction,
    /// Finished and in use. Flags are always so.
    Finished,
    /// Closed, and waiting for guests and passers-by to leave before an upgrade or repair.
    Emptying,
    /// A site for its next level, whose level and footprint it already has.
    Upgrade,
    /// A site for its own level.
    Repair,
    /// Closed, and about to be removed.
    Demolition,
}

impl Phase {
    /// Whether workers are bringing materials.
    pub fn is_site(self) -> bool {
        matches!(self, Self::Construction | Self::Upgrade | Self::Repair)
    }
}

/// Which buildings get idle workers first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Precedence {
    /// After the others.
    Low,
    /// As the game sees fit.
    #[default]
    Normal,
    /// Before the others.
    High,
}

/// One of the team's own buildings, sites or flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Building {
    /// The host's number for it.
    pub id: BuildingId,
    /// Its kind.
    pub kind: BuildingKindId,
    /// Its top left tile, which an upgrade may move; for a flag, its centre.
    pub pos: Pos,
    /// Its level; for a site, the level that it becomes.
    pub level: u8,
    /// Where it is in its life.
    pub phase: Phase,
    /// Hit points left.
    pub hp: u32,
    /// What it holds; for a site, what has been delivered.
    pub stock: Stock,
    /// How many units it asks for.
    pub staff_wanted: u8,
    /// How many units it has.
    pub staff: u8,
    /// How soon it gets them.
    pub precedence: Precedence,
    /// Places taken by units that are inside or on their way.
    pub guests: u8,
    /// If it breeds: in which proportions.
    pub ratios: PerRole<u8>,
    /// If it is a flag: its reach in tiles.
    pub radius: u8,
    /// If it is a flag: the least level of the units that may join.
    pub min_level: u8,
    /// Whether an enemy struck it in the last few seconds.
    pub under_attack: bool,
    /// What it is in the middle of.
    pub activity: Option<Activity>,
    /// If it is a site: the ticks of one builder's work that it has had.
    #[cfg_attr(feature = "serde", serde(default))]
    pub progress: u32,
}

impl Building {
    /// A finished, empty building of level 0 that asks for no units.
    pub fn new(id: BuildingId, kind: BuildingKindId, pos: Pos, hp: u32) -> Self {
        Self {
            id,
            kind,
            pos,
            level: 0,
            phase: Phase::Finished,
            hp,
            stock: Stock::default(),
            staff_wanted: 0,
            staff: 0,
            precedence: Precedence::Normal,
            guests: 0,
            ratios: PerRole::default(),
            radius: 0,
            min_level: 0,
            under_attack: false,
            activity: None,
            progress: 0,
        }
    }

    /// The kind of unit that it is training.
    pub fn trainee(&self) -> Option<UnitKindId> {
        match self.activity?.action {
            Action::Train { kind, .. } => Some(kind),
            _ => None,
        }
    }
}

/// Another team's building that the team has seen. Foreign flags are never known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ForeignBuilding {
    /// Its owner.
    pub team: TeamId,
    /// The host's number for it.
    pub id: BuildingId,
    /// Its kind.
    pub kind: BuildingKindId,
    /// Its top left tile.
    pub pos: Pos,
    /// Its level; for a site, the level that it becomes.
    pub level: u8,
    /// Where it is in its life.
    pub phase: Phase,
    /// Its hit points, while it is in sight.
    pub hp: Option<u32>,
    /// What it is in the middle of, if the game shows that.
    pub activity: Option<Activity>,
}

impl ForeignBuilding {
    /// A finished building of level 0 that is out of sight.
    pub fn new(team: TeamId, id: BuildingId, kind: BuildingKindId, pos: Pos) -> Self {
        Self { team, id, kind, pos, level: 0, phase: Phase::Finished, hp: None, activity: None }
    }
}
