use world::{
    Area, BuildingId, BuildingKindId, BuildingRole, PerRole, Pos, Precedence, ResearchId, TeamId,
    UnitKindId,
};

/// Whether an area is painted on or wiped off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Brush {
    /// Paint it on.
    Add,
    /// Wipe it off.
    Remove,
}

/// What a player asks of the game. It takes effect late or never, and nothing is returned.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Order {
    /// Start a site of level 0.
    Build {
        /// What to build.
        kind: BuildingKindId,
        /// Its top left tile.
        pos: Pos,
        /// Workers for the site.
        staff: u8,
        /// Workers for the finished building.
        staff_after: u8,
    },
    /// Raise a flag.
    RaiseFlag {
        /// Which kind of flag.
        kind: BuildingKindId,
        /// Its centre.
        pos: Pos,
        /// The units that it calls.
        staff: u8,
        /// Its reach in tiles.
        radius: u8,
    },
    /// Repair a building if it is damaged, or else upgrade it.
    Improve {
        /// The building.
        id: BuildingId,
        /// Workers for the site.
        staff: u8,
        /// Workers for the finished building.
        staff_after: u8,
    },
    /// Call off an upgrade or repair.
    CancelWorks {
        /// The building.
        id: BuildingId,
    },
    /// Remove a building, site or flag.
    Remove {
        /// What to remove.
        id: BuildingId,
    },
    /// Set how many units a building, site or flag asks for.
    SetStaff {
        /// The building, site or flag.
        id: BuildingId,
        /// The number of units.
        staff: u8,
    },
    /// Set how soon a building or site gets idle workers.
    SetPrecedence {
        /// The building or site.
        id: BuildingId,
        /// Its precedence.
        precedence: Precedence,
    },
    /// Set in which proportions a building breeds. All zero stops it.
    SetRatios {
        /// The building.
        id: BuildingId,
        /// The weight of each role.
        ratios: PerRole<u8>,
    },
    /// Set a flag's reach.
    SetRadius {
        /// The flag.
        id: BuildingId,
        /// Its reach in tiles.
        radius: u8,
    },
    /// Set the least level of a flag's units. This may dismiss all of them.
    SetMinLevel {
        /// The flag.
        id: BuildingId,
        /// The level.
        level: u8,
    },
    /// Move a flag, with its units.
    MoveFlag {
        /// The flag.
        id: BuildingId,
        /// Its new centre.
        pos: Pos,
    },
    /// Paint an area on tiles, or wipe it off.
    Paint {
        /// Which area.
        area: Area,
        /// On or off.
        brush: Brush,
        /// The tiles.
        tiles: Vec<Pos>,
    },
    /// Pay for one unit, and train it at a building that is idle.
    Train {
        /// The building.
        id: BuildingId,
        /// What to train.
        kind: UnitKindId,
    },
    /// Pay for a piece of research, and do it at a building that is idle.
    Research {
        /// The building.
        id: BuildingId,
        /// What to research.
        research: ResearchId,
    },
    /// Let another team see the buildings with a role.
    #[cfg_attr(feature = "serde", serde(alias = "ShowFood"))]
    Show {
        /// Which buildings.
        #[cfg_attr(feature = "serde", serde(default = "first_role"))]
        role: BuildingRole,
        /// Who is to see them.
        team: TeamId,
    },
    /// Hide them from it again.
    #[cfg_attr(feature = "serde", serde(alias = "HideFood"))]
    Hide {
        /// Which buildings.
        #[cfg_attr(feature = "serde", serde(default = "first_role"))]
        role: BuildingRole,
        /// Who has seen them.
        team: TeamId,
    },
}

/// What stored orders mean that name no role.
#[cfg(feature = "serde")]
fn first_role() -> BuildingRole {
    BuildingRole::Feeds
}
