//! How buildings and sites get and lose workers.

use std::cmp::Reverse;

use crate::sim::slots::ShortList;
use glob2::{Kind, Resource};
use world::{Ability, TeamId, UnitRole};

use super::Building;
use crate::sim::ratio::Ratio;
use crate::sim::units::{Job, Unit};
use crate::sim::{BuildingId, Sim, Team, Tick, UnitId};

/// Hiring runs when something has come free, and anyway this often.
const ROUND_TICKS: Tick = 4;
/// Of equally skilled workers, this many nearest ones are compared by their way to a resource.
const SHORTLIST: usize = 3;

impl Team {
    pub(in crate::sim) fn may_find(&self, resource: Resource) -> bool {
        self.known_crops >> resource as u8 & 1 == 1
    }
}

impl Building {
    /// Buildings hire in falling order of this.
    fn claim(&self) -> impl Ord + use<> {
        let (staff, wanted) = (u32::from(self.books.staff), u32::from(self.staff_wanted));
        let shortage = Ratio::new(wanted.saturating_sub(staff), staff);
        let unmet: u16 = Resource::ALL.iter().map(|&resource| self.unmet(resource)).sum();
        (self.precedence, self.model.level(), self.is_open(Kind::Inn), shortage, unmet)
    }

    /// Workers are taken in falling order of this: those with a useful load, then those with none.
    fn suitability(&self, worker: &Unit) -> (u8, u8, u8) {
        let load = worker.load.map_or(1, |load| if self.need(load) > 0 { 2 } else { 0 });
        (load, worker.skills[Ability::Work], worker.skills[Ability::Walk])
    }
}

impl Sim {
    pub(in crate::sim) fn hire_workers(&mut self, team: TeamId) {
        let was_due = std::mem::take(&mut self.team_mut(team).hiring_due);
        if !was_due && !self.tick.is_multiple_of(ROUND_TICKS) {
            return;
        }
        let mut idle = self
            .units
            .select(|unit| unit.is_free() && unit.team == team && unit.role == UnitRole::Worker);
        if idle.is_empty() {
            return;
        }
        let mut employers =
            self.buildings.select(|building| building.team == team && self.is_hiring(building));
        employers.sort_by_cached_key(|&id| Reverse(self.buildings[id].claim()));
        while let Some(&first) = employers.first() {
            // Those of one precedence take turns until they are done.
            let precedence = self.buildings[first].precedence;
            employers.retain(|&mut id| {
                if self.buildings[id].precedence != precedence {
                    return true;
                }
                let has_hired = self.hire_one(id, &mut idle);
                has_hired && self.is_hiring(&self.buildings[id])
            });
        }
        self.team_mut(team).hiring_due = false;
    }

    fn is_hiring(&self, building: &Building) -> bool {
        let is_wanted = |&resource: &Resource| {
            building.need(resource) > 0 && self.team(building.team).may_find(resource)
        };
        building.books.staff < building.staff_wanted.into()
            && self.tick >= building.rests_until
            && Resource::ALL.iter().any(is_wanted)
            && building.books.staff < building.posts()
    }

    fn hire_one(&mut self, id: BuildingId, idle: &mut ShortList<UnitId>) -> bool {
        let building = &self.buildings[id];
        let is_able = |&&unit: &&UnitId| {
            building.model.employs(self.units[unit].skills)
                && self.units[unit].actions_until_hungry() > 1
        };
        let mut able: ShortList<_> = idle
            .iter()
            .filter(is_able)
            .map(|&unit| (building.suitability(&self.units[unit]), unit))
            .collect();
        if able.is_empty() {
            return false;
        }
        able.sort_by_key(|&(suitability, _)| Reverse(suitability));
        // For walkers and for swimmers, so that neither search twice for what they cannot reach.
        let mut needs = [Resource::ALL.map(|resource| building.need(resource)); 2];
        let choice = able.chunk_by(|a, b| a.0 == b.0).find_map(|equals| {
            let equals: ShortList<_> = equals.iter().map(|&(_, unit)| unit).collect();
            self.cheapest_worker(id, &equals, &mut needs)
        });
        self.buildings[id].note_search(choice.is_some(), self.tick);
        let Some((unit, resource)) = choice else { return false };
        idle.retain(|&mut other| other != unit);
        self.assign(unit, Job::Supply(id, resource));
        true
    }

    fn cheapest_worker(
        &mut self,
        id: BuildingId,
        workers: &[UnitId],
        needs: &mut [[u16; 8]; 2],
    ) -> Option<(UnitId, Resource)> {
        let mut nearest = self.walks_to(id, workers, SHORTLIST);
        nearest.retain(|&(unit, steps)| steps < self.units[unit].actions_until_hungry());
        let offers = nearest.into_iter().filter_map(|(unit, steps)| {
            let (load, reach) = (self.units[unit].load, self.units[unit].actions_until_hungry());
            let needs = &mut needs[usize::from(self.units[unit].gait().swims)];
            let (cost, resource) = match load.filter(|&load| self.buildings[id].need(load) > 0) {
                Some(load) => (Ratio::new(steps, self.buildings[id].need(load)), load),
                None => self.choose_crop(unit, needs, steps, reach - 1)?,
            };
            Some((cost, unit, resource))
        });
        offers.min_by_key(|&(cost, ..)| cost).map(|(_, unit, resource)| (unit, resource))
    }

    /// Dismisses units past a building's posts: those with useless loads, then those with none.
    pub(in crate::sim) fn dismiss_excess(&mut self, id: BuildingId) {
        let building = &self.buildings[id];
        let excess = usize::from(building.books.staff.saturating_sub(building.posts()));
        if excess == 0 {
            return;
        }
        let mut staff = self.units.select(|unit| unit.job.employer() == Some(id));
        staff.sort_by_key(|&unit| {
            let (unit, (load, ..)) = (&self.units[unit], building.suitability(&self.units[unit]));
            let far = i64::from(self.land.torus.squared(unit.spot, building.spot));
            (load, if unit.load.is_some() { -far } else { far })
        });
        for &unit in &staff[..excess] {
            self.assign(unit, Job::Idle);
        }
    }
}
