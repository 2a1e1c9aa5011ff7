//! The rules. All state that is saved is in [`Sim`]; what follows from it is rebuilt on loading.
//! Saves name each field and variant, so keep those names, and give a new field a `serde(default)`.

mod buildings;
mod checksum;
mod commands;
mod ratio;
mod revive;
mod setup;
mod slots;
mod units;
mod verdict;
mod view;
mod vision;

use buildings::{Building, Bullet, Project};
use serde::{Deserialize, Serialize};
use slots::{Id, Slots};
use units::Unit;
pub use verdict::{Census, Outcome};
use world::TeamId;

use crate::dice::Dice;
use crate::land::Land;
use crate::space::{Flood, Spot};

/// Wider than the ticks that players see, so that no deadline overflows.
type Tick = u64;
type UnitId = Id<Unit>;
type BuildingId = Id<Building>;

/// The longest path that the game can find.
const MAX_PATH: u32 = 253;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sim {
    tick: Tick,
    dice: Dice,
    land: Land,
    teams: Vec<Team>,
    /// The teams of the map, playing or not, on which some of the game's numbers depend.
    seats: u8,
    units: Slots<Unit>,
    buildings: Slots<Building>,
    projects: Vec<Project>,
    bullets: Vec<Bullet>,
    outcome: Option<Outcome>,
    /// Who is on each tile of the `occupied` and `built` layers. Other tiles hold leftovers.
    #[serde(skip)]
    unit_at: Vec<UnitId>,
    #[serde(skip)]
    building_at: Vec<BuildingId>,
    #[serde(skip)]
    flood: Flood,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Team {
    start: Spot,
    alive: bool,
    /// New sites are dropped until this tick, after an empty one was destroyed.
    banned_until: Tick,
    /// Whether a worker or a job has come free since the last round of hiring.
    hiring_due: bool,
    /// Bit `r` is set if resource `r` could be harvested anywhere when vision was last refreshed.
    known_crops: u8,
    births: u32,
    deaths: u32,
    #[serde(skip)]
    units: usize,
}

impl Sim {
    pub(crate) fn advance(&mut self) {
        self.move_units();
        self.run_buildings();
        for team in self.team_ids() {
            self.hire_workers(team);
            self.test_death(team);
        }
        self.land.grow(&mut self.dice);
        self.land_bullets();
        match self.tick % 32 {
            0 => self.test_victory(),
            1 | 17 => self.retry_projects(),
            8 => self.team_ids().for_each(|team| self.send_weeders(team)),
            16 => self.refresh_vision(),
            _ => {}
        }
        self.tick += 1;
    }

    pub(crate) fn clock(&self) -> u32 {
        self.tick.try_into().unwrap_or(u32::MAX)
    }

    pub(crate) fn team_ids(&self) -> impl ExactSizeIterator<Item = TeamId> + Clone + use<> {
        (0..self.teams.len() as u8).map(TeamId)
    }

    pub(crate) fn is_alive(&self, team: TeamId) -> bool {
        self.teams.get(usize::from(team.0)).is_some_and(|team| team.alive)
    }

    fn team(&self, team: TeamId) -> &Team {
        &self.teams[usize::from(team.0)]
    }

    fn team_mut(&mut self, team: TeamId) -> &mut Team {
        &mut self.teams[usize::from(team.0)]
    }

    fn units_of(&self, team: TeamId) -> impl Iterator<Item = (UnitId, &Unit)> + Clone {
        self.units.iter().filter(move |(_, unit)| unit.team == team)
    }

    fn buildings_of(&self, team: TeamId) -> impl Iterator<Item = (BuildingId, &Building)> + Clone {
        self.buildings.iter().filter(move |(_, building)| building.team == team)
    }

    fn unit_on(&self, spot: Spot) -> Option<UnitId> {
        self.land.layers.occupied.has(spot).then(|| self.unit_at[spot.index()])
    }

    fn building_on(&self, spot: Spot) -> Option<BuildingId> {
        self.land.layers.built.has(spot).then(|| self.building_at[spot.index()])
    }
}
