//! Harvesting, delivering and clearing.

use std::cmp::Reverse;

use glob2::Resource;
use world::{Ability, Condition, TeamId, UnitRole};

use super::state::ACTION;
use super::walking::Goal;
use super::{Action, Job};
use crate::sim::ratio::Ratio;
use crate::sim::{BuildingId, MAX_PATH, Sim, UnitId};
use crate::space::{Board, Spot, Tiles, Zone};

/// Hit points that each cut costs a worker who is clearing.
const CLEARING_WOUND: i16 = 10;
/// The most workers that a team sends to its clearing areas in one round.
const WEEDERS_PER_ROUND: usize = 4;
/// The game redraws its 20 distance maps per team one a tick, in turn.
const MAPS_PER_TEAM: u32 = 20;

impl Sim {
    pub(super) fn act_as_worker(&mut self, id: UnitId) {
        let unit = &mut self.units[id];
        match (unit.action, unit.job) {
            (Action::Harvest(spot), Job::Supply(_, resource)) => {
                // The load is had even if another worker took the last of the tile meanwhile.
                unit.load = Some(resource);
                unit.route.clear();
                if self.land.plot(spot).resource == Some(resource) {
                    self.land.reap(spot);
                }
            }
            (Action::Deliver, Job::Supply(employer, _)) => self.deliver(id, employer),
            (Action::Clear(spot), _) if unit.condition == Condition::Healthy => {
                unit.wound(CLEARING_WOUND);
                self.land.reap(spot);
            }
            _ => {}
        }
        if self.try_entering(id) || self.work_here(id) || self.weed_here(id) {
            return;
        }
        let unit = &self.units[id];
        match unit.job {
            Job::Idle => self.go_weeding(id),
            Job::Supply(_, resource) if unit.load != Some(resource) => {
                if !self.travel(id, Goal::Crop(resource)) {
                    self.quit(id);
                }
            }
            Job::Supply(building, _) | Job::Flag(building) | Job::Visit(building) => {
                self.head_for(id, building);
            }
        }
    }

    /// Starts on whatever part of its job the unit can do from where it stands.
    fn work_here(&mut self, id: UnitId) -> bool {
        let (land, torus, unit) = (&self.land, self.land.torus, &self.units[id]);
        let action = match unit.job {
            Job::Supply(employer, resource) if unit.load == Some(resource) => {
                self.touches(id, self.buildings[employer].footprint()).then_some(Action::Deliver)
            }
            Job::Supply(_, resource) => {
                torus.around(unit.spot, land.crop(unit.team, resource)).next().map(Action::Harvest)
            }
            Job::Flag(flag) => {
                let circle = self.buildings[flag].zone(torus);
                let mut near = torus.around(unit.spot, land.clearable(unit.team, |_| u64::MAX));
                near.find(|&spot| circle.contains(torus, spot)).map(Action::Clear)
            }
            Job::Idle | Job::Visit(_) => None,
        };
        let Some(action) = action else { return false };
        self.labour(id, action);
        true
    }

    /// A healthy worker stops for anything in a clearing area, whatever its job.
    fn weed_here(&mut self, id: UnitId) -> bool {
        let unit = &self.units[id];
        let weed = self.land.torus.around(unit.spot, self.land.weeds(unit.team)).next();
        let (Some(weed), Condition::Healthy) = (weed, unit.condition) else { return false };
        self.labour(id, Action::Clear(weed));
        true
    }

    fn labour(&mut self, id: UnitId, action: Action) {
        let unit = &self.units[id];
        let speeds =
            if action == Action::Deliver { unit.rules().build } else { unit.rules().harvest };
        self.begin(id, action, unit.rated(speeds, Ability::Work));
    }

    fn deliver(&mut self, id: UnitId, employer: BuildingId) {
        if let Some(load) = self.units[id].load
            && self.buildings[employer].receive(load)
        {
            self.units[id].load = None;
        }
        self.settle(employer);
        if self.units[id].job == Job::Idle {
            return;
        }
        let building = &self.buildings[employer];
        let mut unmet = Resource::ALL.map(|resource| building.unmet(resource));
        let reach = self.units[id].actions_until_hungry().saturating_sub(1) / 2;
        let next = if self.has_lost_its_bearings(id) {
            None
        } else {
            self.choose_crop(id, &mut unmet, 0, reach)
        };
        self.assign(id, next.map_or(Job::Idle, |(_, resource)| Job::Supply(employer, resource)));
    }

    /// The game's distance maps treat a unit at work as an obstacle. If a worker's map was redrawn
    /// while it delivered, it finds no resource from its own tile, and leaves its job.
    fn has_lost_its_bearings(&mut self, id: UnitId) -> bool {
        let unit = &self.units[id];
        let delivery = ACTION / u32::from(unit.rated(unit.rules().build, Ability::Work));
        self.dice.below(MAPS_PER_TEAM * u32::from(self.seats)) < delivery
    }

    /// The resource within `reach` with the lowest (`walked` + distance) / need, and that ratio.
    /// The need for a resource that proves to be cut off is set to 0.
    pub(in crate::sim) fn choose_crop(
        &mut self,
        id: UnitId,
        needs: &mut [u16; 8],
        walked: u32,
        reach: u32,
    ) -> Option<(Ratio, Resource)> {
        let (land, unit) = (&self.land, &self.units[id]);
        let mut resources = Resource::ALL;
        resources.sort_by_key(|&resource| Reverse(needs[resource as usize]));
        let mut best: Option<(Ratio, Resource)> = None;
        for resource in resources {
            let need = u32::from(needs[resource as usize]);
            if need == 0 || !self.team(unit.team).may_find(resource) {
                continue;
            }
            let worthwhile =
                best.map_or(MAX_PATH, |(cost, _)| cost.times(need).saturating_sub(walked));
            let sought = (land.passable(unit.gait()), land.crop(unit.team, resource));
            let limit = reach.min(worthwhile).min(MAX_PATH);
            let mut search = self.flood.search(land.torus, Zone::tile(unit.spot), sought, limit);
            match search.next().map(|hit| (Ratio::new(walked + hit.steps, need), resource)) {
                Some(offer) => best = Some(best.map_or(offer, |best| best.min(offer))),
                None if search.is_dry() => needs[resource as usize] = 0,
                None => {}
            }
        }
        best
    }

    fn go_weeding(&mut self, id: UnitId) {
        let unit = &self.units[id];
        let weed = unit.weed.filter(|&spot| unit.is_free() && self.land.weeds(unit.team).has(spot));
        if !weed.is_some_and(|spot| self.travel(id, Goal::Tile(spot))) {
            self.units[id].weed = None;
            self.wander(id);
        }
    }

    /// Gives unclaimed tiles of a team's clearing areas to the idle workers nearest to them.
    pub(in crate::sim) fn send_weeders(&mut self, team: TeamId) {
        let torus = self.land.torus;
        let mut weeds: Vec<Spot> = torus.members(self.land.weeds(team)).collect();
        if weeds.is_empty() {
            return;
        }
        let mut idle = [Board::new(torus), Board::new(torus)];
        for (_, unit) in
            self.units_of(team).filter(|(_, unit)| unit.role == UnitRole::Worker && unit.is_free())
        {
            match unit.weed {
                Some(claimed) => weeds.retain(|&spot| spot != claimed),
                None => idle[usize::from(unit.gait().swims)].set(unit.spot, true),
            }
        }
        for _ in 0..WEEDERS_PER_ROUND.min(weeds.len()) {
            let weed = weeds.swap_remove(self.dice.below(weeds.len() as u32) as usize);
            let nearest = [false, true].into_iter().filter_map(|swims| {
                let workers = idle[usize::from(swims)].tiles();
                let sought = (self.land.passable(crate::land::Gait { team, swims }), workers);
                torus
                    .any(workers)
                    .then(|| self.flood.search(torus, Zone::tile(weed), sought, MAX_PATH).next())?
            });
            if let Some(hit) = nearest.min_by_key(|hit| hit.steps) {
                for workers in &mut idle {
                    workers.set(hit.spot, false);
                }
                self.units[self.unit_at[hit.spot.index()]].weed = Some(weed);
            }
        }
    }
}
