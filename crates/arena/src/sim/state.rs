//! All that is saved of a game. What follows from it is rebuilt on loading.
//!
//! Saves name each field and variant, so keep those names, and give a new field a `serde(default)`.

use serde::{Deserialize, Serialize};
use world::TeamId;

use super::buildings::{Building, BuildingId, Bullet, Project};
use super::measures::Tick;
use super::outcome::Outcome;
use super::slots::Slots;
use super::units::{Unit, UnitId};
use crate::dice::Dice;
use crate::land::Land;
use crate::space::{Flood, Spot};
use crate::teams::Teams;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sim {
    pub(super) tick: Tick,
    pub(super) dice: Dice,
    pub(super) land: Land,
    pub(super) teams: Vec<Team>,
    /// The teams of the map, playing or not, on which some of the game's numbers depend.
    pub(super) seats: u8,
    pub(super) units: Slots<Unit>,
    pub(super) buildings: Slots<Building>,
    pub(super) projects: Vec<Project>,
    pub(super) bullets: Vec<Bullet>,
    pub(super) outcome: Option<Outcome>,
    /// Who is on each tile of the `occupied` and `built` layers. Other tiles hold leftovers.
    #[serde(skip)]
    pub(super) unit_at: Vec<UnitId>,
    #[serde(skip)]
    pub(super) building_at: Vec<BuildingId>,
    #[serde(skip)]
    pub(super) flood: Flood,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Team {
    pub(super) start: Spot,
    pub(super) alive: bool,
    /// New sites are dropped until this tick, after an empty one was destroyed.
    pub(super) banned_until: Tick,
    /// Whether a worker or a job has come free since the last round of hiring.
    pub(super) hiring_due: bool,
    /// Bit `r` is set if resource `r` could be harvested anywhere when vision was last refreshed.
    pub(super) known_crops: u8,
    pub(super) births: u32,
    pub(super) deaths: u32,
    /// The teams of other sides that are shown its inns.
    #[serde(default)]
    pub(super) invited: Teams,
    /// Units that it has gained by conversion, and lost.
    #[serde(default)]
    pub(super) converts: u32,
    #[serde(default)]
    pub(super) deserters: u32,
    #[serde(skip)]
    pub(super) units: usize,
}

impl Sim {
    pub(crate) fn clock(&self) -> u32 {
        self.tick.try_into().unwrap_or(u32::MAX)
    }

    pub(crate) fn team_ids(&self) -> impl ExactSizeIterator<Item = TeamId> + Clone + use<> {
        (0..self.teams.len() as u8).map(TeamId)
    }

    pub(super) fn has_team(&self, team: TeamId) -> bool {
        usize::from(team.0) < self.teams.len()
    }

    pub(crate) fn is_alive(&self, team: TeamId) -> bool {
        self.teams.get(usize::from(team.0)).is_some_and(|team| team.alive)
    }

    pub(super) fn team(&self, team: TeamId) -> &Team {
        &self.teams[usize::from(team.0)]
    }

    pub(super) fn team_mut(&mut self, team: TeamId) -> &mut Team {
        &mut self.teams[usize::from(team.0)]
    }

    pub(super) fn units_of(&self, team: TeamId) -> impl Iterator<Item = (UnitId, &Unit)> + Clone {
        self.units.iter().filter(move |(_, unit)| unit.team == team)
    }

    pub(super) fn buildings_of(
        &self,
        team: TeamId,
    ) -> impl Iterator<Item = (BuildingId, &Building)> + Clone {
        self.buildings.iter().filter(move |(_, building)| building.team == team)
    }

    pub(super) fn unit_on(&self, spot: Spot) -> Option<UnitId> {
        self.land.layers.occupied.has(spot).then(|| self.unit_at[spot.index()])
    }

    pub(super) fn building_on(&self, spot: Spot) -> Option<BuildingId> {
        self.land.layers.built.has(spot).then(|| self.building_at[spot.index()])
    }
}
