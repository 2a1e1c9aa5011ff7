//! A summary of a file.

use std::collections::BTreeMap;

use world::UnitRole;

use crate::{BuildingType, Game, Ground, Kind, Resource, Team};

/// The counts that describe a map or saved game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Facts {
    /// The minor version of the file's layout.
    pub version: u32,
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// The number of teams.
    pub team_count: usize,
    /// Cells of `grass`, `sand`, `water` and `shore`.
    pub terrain: BTreeMap<&'static str, usize>,
    /// Cells that hold each resource, by name.
    pub resources: BTreeMap<&'static str, usize>,
    /// The teams, by number.
    pub teams: Vec<TeamFacts>,
}

/// What one team owns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TeamFacts {
    /// Buildings, with sites and flags.
    pub buildings: usize,
    /// Flags.
    pub flags: usize,
    /// Units of all kinds.
    pub units: usize,
    /// Workers.
    pub workers: usize,
    /// Explorers.
    pub explorers: usize,
    /// Warriors.
    pub warriors: usize,
    /// The top left tile of the first finished swarm, as `[x, y]`.
    pub first_swarm: Option<[i32; 2]>,
}

impl Game {
    /// Counts the ground and the pieces.
    pub fn facts(&self) -> Facts {
        use Ground::{Grass, Sand, Shore, Water};
        let cells = || self.cells.as_slice().iter();
        let terrain = [("grass", Grass), ("sand", Sand), ("water", Water), ("shore", Shore)]
            .map(|(name, ground)| (name, cells().filter(|cell| cell.ground == ground).count()));
        let resources = Resource::ALL
            .map(|kind| (kind.name(), cells().filter(|cell| cell.resource == Some(kind)).count()));
        Facts {
            version: self.version,
            width: self.cells.grid().width(),
            height: self.cells.grid().height(),
            team_count: self.teams.len(),
            terrain: terrain.into(),
            resources: resources.into(),
            teams: self.teams.iter().map(team_facts).collect(),
        }
    }
}

fn team_facts(team: &Team) -> TeamFacts {
    let count = |role| team.units.iter().filter(|unit| unit.role == role).count();
    let swarm = BuildingType::first(Kind::Swarm).finished();
    let first_swarm = team.buildings.iter().find(|building| building.model == swarm);
    TeamFacts {
        buildings: team.buildings.len(),
        flags: team.buildings.iter().filter(|building| building.model.kind().is_flag()).count(),
        units: team.units.len(),
        workers: count(UnitRole::Worker),
        explorers: count(UnitRole::Explorer),
        warriors: count(UnitRole::Warrior),
        first_swarm: first_swarm.map(|swarm| [swarm.pos.x, swarm.pos.y]),
    }
}
