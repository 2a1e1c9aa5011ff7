//! Checks a game that was read from a save, and rebuilds what was left out of it. Whatever the rules
//! rely on is checked here; other values are harmless whatever they are.

use glob2::{Game, Kind, UnitRules};
use world::UnitRole;

use super::buildings::{Building, Stage};
use super::setup::ABILITIES;
use super::slots::Id;
use super::units::{Job, Unit};
use super::{BuildingId, Sim, UnitId};
use crate::RestoreError;
use crate::error::ensure;
use crate::space::Tiles;

type Checked = Result<(), RestoreError>;

impl Sim {
    pub(crate) fn revive(&mut self) -> Checked {
        let (teams, seats) = (self.teams.len(), usize::from(self.seats));
        ensure(
            1 <= teams && teams <= seats && seats <= Game::MAX_TEAMS,
            "the number of teams is impossible",
        )?;
        ensure(self.tick <= u32::MAX.into(), "the tick is impossible")?;
        let slots = [self.units.capacity(), self.buildings.capacity(), self.projects.len()];
        ensure(
            slots.iter().all(|&count| count <= teams * Game::SLOTS),
            "there are too many pieces",
        )?;
        self.land.revive(teams)?;

        let torus = self.land.torus;
        let starts = self.teams.iter().map(|team| team.start);
        let projects = self.projects.iter().map(|project| project.spot);
        let bullets = self.bullets.iter().flat_map(|bullet| [bullet.origin, bullet.target]);
        ensure(
            starts.chain(projects).chain(bullets).all(|spot| torus.holds(spot)),
            "a tile is off the map",
        )?;
        let winner = self.outcome.and_then(super::Outcome::winner);
        let invited = self.teams.iter().flat_map(|team| team.invited.iter());
        let mut named =
            self.projects.iter().map(|project| project.team).chain(winner).chain(invited);
        ensure(named.all(|team| self.has_team(team)), "an unknown team is named")?;

        self.unit_at = vec![Id::new(0); torus.area()];
        self.building_at = vec![Id::new(0); torus.area()];
        self.buildings.select(|_| true).into_iter().try_for_each(|id| self.revive_building(id))?;
        self.units.select(|_| true).into_iter().try_for_each(|id| self.revive_unit(id))?;
        let fits = |team| self.team(team).units.max(self.buildings_of(team).count()) <= Game::SLOTS;
        ensure(self.team_ids().all(fits), "a team has too many pieces")
    }

    fn revive_building(&mut self, id: BuildingId) -> Checked {
        let (torus, building) = (self.land.torus, &self.buildings[id]);
        ensure(self.has_team(building.team) && torus.holds(building.spot), "a building is astray")?;
        let is_site = matches!(building.stage, Stage::Site(_));
        let is_sound = (is_site == building.model.is_site() || building.stage == Stage::Demolition)
            && building.radius <= building.kind().max_radius();
        ensure(is_sound, "a building is in an impossible state")?;
        let bare = self.land.bare();
        ensure(
            building.footprint().spots(torus).all(|spot| bare.has(spot)),
            "a building's tiles are taken",
        )?;
        self.set_standing(id, true);
        Ok(())
    }

    fn revive_unit(&mut self, id: UnitId) -> Checked {
        let (land, unit) = (&self.land, &self.units[id]);
        let spots = [Some(unit.spot), unit.weed, unit.action.target()].into_iter().flatten();
        let is_on_map = spots.chain(unit.route.iter().copied()).all(|spot| land.torus.holds(spot));
        ensure(self.has_team(unit.team) && is_on_map, "a unit is astray")?;
        let is_sound =
            ABILITIES.iter().all(|&ability| unit.skills[ability] <= UnitRules::TOP_LEVEL)
                && unit.food <= UnitRules::FULL_FOOD;
        ensure(is_sound, "a unit is in an impossible state")?;
        let workplace = unit.job.building().and_then(|id| self.buildings.get(id));
        ensure(is_fit_for_its_job(unit, workplace), "a unit has an impossible job")?;

        let &Unit { team, job, spot, action, .. } = unit;
        if !unit.is_indoors() {
            let is_on_ground = unit.is_on_ground();
            let is_free = if is_on_ground {
                land.bare().has(spot) && !land.layers.occupied.has(spot)
            } else {
                !land.layers.air.has(spot)
            };
            ensure(is_free, "a unit's tile is taken")?;
            self.set_present(id, true);
            if is_on_ground {
                self.land.layers.busy.set(spot, action.is_busy());
            }
        }
        self.team_mut(team).units += 1;
        self.book(job, 1);
        Ok(())
    }
}

fn is_fit_for_its_job(unit: &Unit, workplace: Option<&Building>) -> bool {
    let kind = workplace.filter(|building| building.team == unit.team).map(Building::kind);
    match (unit.job, unit.role, kind) {
        (Job::Visit(_), _, Some(kind)) | (Job::Supply(..), UnitRole::Worker, Some(kind))
            if kind.is_flag() =>
        {
            false
        }
        (Job::Visit(_), _, Some(_)) => true,
        (Job::Idle, ..)
        | (Job::Supply(..), UnitRole::Worker, Some(_))
        | (Job::Flag(_), UnitRole::Worker, Some(Kind::ClearingFlag))
        | (Job::Flag(_), UnitRole::Explorer, Some(Kind::ExplorationFlag))
        | (Job::Flag(_), UnitRole::Warrior, Some(Kind::WarFlag)) => !unit.is_past_the_door(),
        _ => false,
    }
}
