//! New sites, upgrades and repairs.

use glob2::{BuildingType, Game, Ground, Kind};
use world::{Area, PerRole, TeamId};

use super::swarm::BREEDING_TICKS;
use super::{Building, Project, Stage, Works};
use crate::sim::{BuildingId, Sim};
use crate::space::{Tiles, Zone};

impl Project {
    fn footprint(self) -> Zone {
        Zone::square(self.spot, BuildingType::first(self.kind).rules().side)
    }
}

impl Building {
    /// The site that it would become for `works`.
    fn site_for(&self, works: Works) -> Option<BuildingType> {
        BuildingType::site(self.kind(), self.model.level() + u8::from(works == Works::Upgrade))
    }

    /// The loads that a repair starts with: the share of each cost that still stands.
    fn salvage(&self) -> [u16; 8] {
        let (left, whole) = (self.hp.clamp(0, self.full_hp()) as u32, self.full_hp() as u32);
        let mut carry = 0;
        self.model.rules().cost.map(|cost| {
            let share = u32::from(cost) * left + carry;
            carry = share % whole;
            (share / whole) as u16
        })
    }
}

impl Sim {
    pub(in crate::sim) fn has_slot(&self, team: TeamId) -> bool {
        self.buildings_of(team).count() < Game::SLOTS
    }

    pub(in crate::sim) fn order_site(&mut self, project: Project) {
        let waiting = self.projects.iter().filter(|other| other.team == project.team).count();
        let is_allowed = self.tick >= self.team(project.team).banned_until && waiting < Game::SLOTS;
        if is_allowed && self.must_wait(project) {
            self.forbid(project.team, project.footprint(), true);
            self.projects.push(project);
        }
    }

    pub(in crate::sim) fn retry_projects(&mut self) {
        for project in std::mem::take(&mut self.projects) {
            if self.must_wait(project) {
                self.projects.push(project);
            } else {
                self.forbid(project.team, project.footprint(), false);
            }
        }
    }

    /// Starts a site or drops it for good, unless it must wait.
    fn must_wait(&mut self, project: Project) -> bool {
        let (torus, footprint) = (self.land.torus, project.footprint());
        if !self.has_ground(footprint, None) || !self.has_slot(project.team) {
            return false;
        }
        let is_ready = footprint.meets(torus, self.land.survey(project.team).discovered.tiles())
            && !footprint.meets(torus, self.land.layers.occupied.tiles());
        if is_ready {
            let site = Building::new(project.team, project.kind, project.spot, project.staff);
            self.erect(Building { staff_after: project.staff_after, ..site });
        }
        !is_ready
    }

    /// Whether `footprint` is all grass, with no resource and no building but `except`.
    fn has_ground(&self, footprint: Zone, except: Option<BuildingId>) -> bool {
        footprint.spots(self.land.torus).all(|spot| {
            let is_bare =
                self.land.plot(spot).ground == Ground::Grass && self.land.bare().has(spot);
            is_bare || except.is_some_and(|id| self.building_on(spot) == Some(id))
        })
    }

    fn forbid(&mut self, team: TeamId, zone: Zone, on: bool) {
        let torus = self.land.torus;
        self.land.survey_mut(team).paint(torus, Area::Forbidden, zone, on);
    }

    /// The site that a building would become, and its tiles.
    fn layout(&self, id: BuildingId, works: Works) -> Option<(BuildingType, Zone)> {
        let building = &self.buildings[id];
        let site = building.site_for(works)?;
        Some((site, Zone::square(building.corner_as(self.land.torus, site), site.rules().side)))
    }

    /// Forbids the tiles of an upgrade, so that units step off them, or allows them again.
    pub(super) fn fence_off(&mut self, id: BuildingId, works: Works, on: bool) {
        if let Some((_, footprint)) = self.layout(id, works).filter(|_| works == Works::Upgrade) {
            self.forbid(self.buildings[id].team, footprint, on);
        }
    }

    /// Closes a building for repair if it is damaged, or else for an upgrade.
    pub(in crate::sim) fn improve(&mut self, id: BuildingId, staff: u8, staff_after: u8) {
        let building = &self.buildings[id];
        let Some(site) = building.model.improved(building.hp.max(0) as u32) else { return };
        let is_repair = site.level() == building.model.level();
        let works = if is_repair { Works::Repair } else { Works::Upgrade };
        let fits =
            self.layout(id, works).is_some_and(|(_, tiles)| self.has_ground(tiles, Some(id)));
        if fits {
            let building = &mut self.buildings[id];
            building.staff_before = std::mem::replace(&mut building.staff_wanted, staff);
            (building.staff_after, building.stage) = (staff_after, Stage::Emptying(works));
            self.turn_away(id);
        }
    }

    /// Turns an empty building into a site once there is room.
    pub(super) fn try_starting(&mut self, id: BuildingId, works: Works) {
        let layout = self.layout(id, works).filter(|&(_, tiles)| self.has_ground(tiles, Some(id)));
        let Some((site, footprint)) = layout else { return self.cancel_works(id) };
        let is_crowded = footprint.meets(self.land.torus, self.land.layers.occupied.tiles());
        self.fence_off(id, works, is_crowded);
        if is_crowded {
            return;
        }
        self.remodel(id, site, Stage::Site(works));
        let building = &mut self.buildings[id];
        // The game forgets a swarm's ratios when it is repaired.
        building.ratios = PerRole::from_fn(|_| 1);
        if works == Works::Repair {
            building.stock = building.salvage();
        } else {
            let in_stock =
                site.rules().cost.iter().zip(building.stock).map(|(&cost, has)| cost.min(has));
            building.mend(in_stock.sum::<u16>() * site.rules().hp_per_load);
        }
        self.settle(id);
    }

    pub(in crate::sim) fn cancel_works(&mut self, id: BuildingId) {
        let building = &self.buildings[id];
        let (kind, level, staff) = (building.kind(), building.model.level(), building.staff_before);
        let level = match building.stage {
            Stage::Emptying(works) => {
                self.fence_off(id, works, false);
                Some(level)
            }
            Stage::Site(Works::Repair) => Some(level),
            Stage::Site(Works::Upgrade) => level.checked_sub(1),
            _ => None,
        };
        if let Some(site) = level.and_then(|level| BuildingType::site(kind, level)) {
            self.open(id, site.finished(), staff);
        }
    }

    /// Finishes a site that lacks nothing, and dismisses the staff that has no work.
    pub(in crate::sim) fn settle(&mut self, id: BuildingId) {
        let building = &mut self.buildings[id];
        if matches!(building.stage, Stage::Site(_)) && building.missing_loads() == 0 {
            let (model, staff) = (building.model, building.staff_after);
            building.stock.iter_mut().zip(model.rules().cost).for_each(|(has, cost)| *has -= cost);
            self.open(id, model.finished(), staff);
        }
        self.dismiss_excess(id);
    }

    fn open(&mut self, id: BuildingId, model: BuildingType, staff: u8) {
        self.turn_away(id);
        self.remodel(id, model, Stage::Open);
        let building = &mut self.buildings[id];
        building.hp = building.hp.min(building.full_hp());
        building.staff_wanted = if model.rules().capacity == [0; 8] { 0 } else { staff };
        building.countdown = if model.kind() == Kind::Swarm { BREEDING_TICKS } else { 0 };
        self.watch_from(id);
    }

    fn remodel(&mut self, id: BuildingId, model: BuildingType, stage: Stage) {
        self.set_standing(id, false);
        let building = &mut self.buildings[id];
        building.spot = building.corner_as(self.land.torus, model);
        (building.model, building.stage) = (model, stage);
        building.note_search(true, self.tick);
        let team = building.team;
        self.set_standing(id, true);
        self.team_mut(team).hiring_due = true;
    }
}
