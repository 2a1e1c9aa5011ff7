//! Counting, dying and winning.

use glob2::{Kind, Resource};
use serde::Serialize;
use world::{Condition, PerRole, TeamId, UnitRole};

use super::units::{Job, Unit};
use super::{Outcome, Sim};

/// What a team owns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// Whether it is still in the game. A dead team's pieces stay on the map.
    pub alive: bool,
    /// Its units.
    pub units: PerRole<u32>,
    /// Those of its units that are hungry.
    pub hungry: u32,
    /// Its finished buildings.
    pub buildings: u32,
    /// Its sites, those of upgrades and repairs included.
    pub sites: u32,
    /// Its flags.
    pub flags: u32,
    /// Wheat in its inns and swarms.
    pub food: u32,
    /// Its prestige, which schools of level 2 give.
    pub prestige: u32,
    /// Units born since the arena was set up.
    pub births: u32,
    /// Units lost since the arena was set up.
    pub deaths: u32,
    /// Units that came over from other teams.
    pub converts: u32,
    /// Units that went over to other teams.
    pub deserters: u32,
}

impl Sim {
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub(crate) fn census(&self, id: TeamId) -> Census {
        let Some(team) = self.teams.get(usize::from(id.0)) else { return Census::default() };
        let (alive, births, deaths) = (team.alive, team.births, team.deaths);
        let mut census =
            Census { alive, births, deaths, prestige: self.prestige(id), ..Census::default() };
        (census.converts, census.deserters) = (team.converts, team.deserters);
        for (_, unit) in self.units_of(id) {
            census.units[unit.role] += 1;
            census.hungry += u32::from(unit.condition == Condition::Hungry);
        }
        for (_, building) in self.buildings_of(id) {
            if building.kind().is_flag() {
                census.flags += 1;
            } else if building.model.is_site() {
                census.sites += 1;
            } else {
                census.buildings += 1;
                census.food += u32::from(building.stock[Resource::Wheat as usize]);
            }
        }
        census
    }

    fn prestige(&self, team: TeamId) -> u32 {
        let models = self.buildings_of(team).map(|(_, building)| building.model);
        models.filter(|model| !model.is_site()).map(|model| u32::from(model.rules().prestige)).sum()
    }

    pub(super) fn test_death(&mut self, team: TeamId) {
        if self.is_alive(team) && !self.can_go_on(team) {
            self.team_mut(team).alive = false;
        }
    }

    fn can_go_on(&self, team: TeamId) -> bool {
        let mut units = self
            .units_of(team)
            .map(|(_, unit)| unit)
            .filter(|unit| unit.role != UnitRole::Explorer);
        let is_eating = |unit: &Unit| {
            unit.is_indoors()
                && matches!(unit.job, Job::Visit(host) if self.buildings[host].kind() == Kind::Inn)
        };
        if units.clone().any(|unit| unit.condition == Condition::Healthy || is_eating(unit)) {
            return true;
        }
        let has_units = units.next().is_some();
        self.buildings_of(team).any(|(_, building)| match building.kind() {
            Kind::Swarm => building.is_open(Kind::Swarm) && self.is_fertile(building),
            Kind::Inn | Kind::Hospital => has_units && building.vacancies() > 0,
            _ => false,
        })
    }

    pub(super) fn test_victory(&mut self) {
        if self.outcome.is_some() {
            return;
        }
        let living: Vec<_> = self.team_ids().filter(|&team| self.is_alive(team)).collect();
        let goal = (150 * u32::from(self.seats)).max(500);
        let prestige: u32 = self.team_ids().map(|team| self.prestige(team)).sum();
        let has_war = self.team_ids().any(|team| !self.are_allies(TeamId(0), team));
        self.outcome = match self.only_side(&living) {
            _ if living.is_empty() => Some(Outcome::Draw),
            Some(first) => has_war.then_some(Outcome::Conquest(first)),
            None if prestige >= goal => {
                let most = living.iter().map(|&team| self.prestige(team)).max();
                let leaders: Vec<_> =
                    living.into_iter().filter(|&team| Some(self.prestige(team)) == most).collect();
                Some(self.only_side(&leaders).map_or(Outcome::Draw, Outcome::Prestige))
            }
            None => None,
        };
    }

    /// The first of `teams`, if all are its allies.
    fn only_side(&self, teams: &[TeamId]) -> Option<TeamId> {
        let first = *teams.first()?;
        teams.iter().all(|&team| self.are_allies(first, team)).then_some(first)
    }
}
