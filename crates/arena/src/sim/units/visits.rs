//! Eating, healing and training.

use glob2::{Kind, Resource, UnitRules};
use world::{Ability, BuildingRole, Condition, UnitRole};

use super::walking::Goal;
use super::{Action, Job, Unit};
use crate::sim::buildings::Building;
use crate::sim::diplomacy::Booking;
use crate::sim::ratio::Ratio;
use crate::sim::slots::ShortList;
use crate::sim::{BuildingId, Sim, Tick, UnitId};

const INDOOR_SPEED: u8 = 12;
/// A unit that has been idle for longer than this looks after itself.
const LEISURE: Tick = 32;
const BAFFLED_TICKS: Tick = 64;

impl Unit {
    /// The ability that `building` would raise, and the level that it would reach.
    fn lesson(&self, building: &Building) -> Option<(Ability, u8)> {
        let BuildingRole::Trains(taught) = building.kind().role() else { return None };
        let level = building.model.level() + 1;
        let ability = match (self.role, taught) {
            (UnitRole::Explorer, Ability::Work) if level == 3 => Ability::Fight,
            (UnitRole::Explorer, _)
            | (UnitRole::Worker, Ability::Fight)
            | (UnitRole::Warrior, Ability::Work) => return None,
            _ => taught,
        };
        (self.skills[ability] < level).then_some((ability, level))
    }
}

impl Sim {
    /// Drops a unit's job if it is hungry or hurt, and books what it needs or has leisure for.
    pub(super) fn tend_needs(&mut self, id: UnitId) {
        let unit = &mut self.units[id];
        let cure = match (unit.condition, unit.job) {
            (Condition::Healthy, Job::Idle)
                if self.tick > unit.idle_since.saturating_add(LEISURE) =>
            {
                return self.use_leisure(id);
            }
            (Condition::Healthy, _) => return,
            (_, Job::Visit(host))
                if matches!(self.buildings[host].kind(), Kind::Inn | Kind::Hospital) =>
            {
                return;
            }
            (Condition::Hungry, _) => Kind::Inn,
            _ => Kind::Hospital,
        };
        unit.idle_since = self.tick;
        if unit.job != Job::Idle {
            self.assign(id, Job::Idle);
        }
        self.book_nearest(id, cure);
    }

    fn use_leisure(&mut self, id: UnitId) {
        let unit = &self.units[id];
        if self.tick < unit.baffled_until {
            return;
        }
        let schools = self
            .buildings_of(unit.team)
            .filter(|(_, b)| b.vacancies() > 0 && unit.lesson(b).is_some());
        let remoteness = |building: &Building| {
            Ratio::new(self.land.torus.squared(unit.spot, building.spot), building.vacancies())
        };
        let whole = unit.rules().hp as i16;
        match schools.min_by_key(|(_, building)| remoteness(building)) {
            Some((school, _)) => self.assign(id, Job::Visit(school)),
            None if unit.hp < whole - whole / 10 => self.book_nearest(id, Kind::Hospital),
            None => {}
        }
    }

    /// Books a place in an open building of `kind`, and joins its team.
    fn book_nearest(&mut self, id: UnitId, kind: Kind) {
        let team = self.units[id].team;
        if self.tick < self.units[id].baffled_until {
            return;
        }
        let is_host = |b: &Building| {
            b.team == team || (kind == Kind::Inn && self.team(b.team).invited.has(team))
        };
        let open = self.buildings.select(|b| b.kind() == kind && b.vacancies() > 0 && is_host(b));
        if open.is_empty() {
            return;
        }
        let booking = if kind == Kind::Inn { self.choose_inn(id) } else { self.nearest(id, open) };
        let Some((host, route)) = booking else { return self.baffle(id) };
        if self.buildings[host].team != team {
            self.convert(id, self.buildings[host].team);
        }
        self.assign(id, Job::Visit(host));
        self.units[id].route = route;
    }

    /// The nearest of `hosts` that a unit would live to reach.
    pub(in crate::sim) fn nearest(
        &mut self,
        id: UnitId,
        hosts: ShortList<BuildingId>,
    ) -> Option<Booking> {
        let (torus, unit) = (self.land.torus, &self.units[id]);
        let reach = unit.food / UnitRules::FOOD_PER_ACTION + u32::from(unit.hp.unsigned_abs());
        if unit.role != UnitRole::Explorer {
            return self.nearest_on_foot(id, hosts, reach);
        }
        let far = |&host: &BuildingId| torus.squared(unit.spot, self.buildings[host].spot).isqrt();
        hosts
            .into_iter()
            .min_by_key(far)
            .filter(|host| far(host) < reach)
            .map(|host| (host, Vec::new()))
    }

    pub(super) fn baffle(&mut self, id: UnitId) {
        self.units[id].baffled_until = self.tick + BAFFLED_TICKS;
    }

    /// Starts to enter the building that the unit has booked, if it is at the door.
    pub(super) fn try_entering(&mut self, id: UnitId) -> bool {
        let Job::Visit(host) = self.units[id].job else { return false };
        let arrived = self.touches(id, self.buildings[host].footprint());
        if arrived {
            self.pace(id, Action::Enter);
        }
        arrived
    }

    /// Walks towards the building or flag of the unit's job, which it gives up if there is no way.
    pub(super) fn head_for(&mut self, id: UnitId, building: BuildingId) {
        if !self.travel(id, Goal::Building(building)) {
            if matches!(self.units[id].job, Job::Visit(_)) {
                self.baffle(id);
            }
            self.quit(id);
        }
    }

    pub(super) fn quit(&mut self, id: UnitId) {
        self.assign(id, Job::Idle);
        self.wander(id);
    }

    fn host(&self, id: UnitId) -> BuildingId {
        self.units[id].job.building().expect("a unit past a door has booked the building")
    }

    pub(super) fn go_inside(&mut self, id: UnitId) {
        self.set_present(id, false);
        let host = &self.buildings[self.host(id)];
        let unit = &mut self.units[id];
        let speed = match unit.lesson(host) {
            Some((ability, level)) => INDOOR_SPEED / (level - unit.skills[ability]),
            None if host.kind() == Kind::Hospital => {
                let whole = i32::from(unit.rules().hp);
                let speed = i32::from(INDOOR_SPEED) * whole / (whole - i32::from(unit.hp)).max(1);
                speed.min(u8::MAX.into()) as u8
            }
            None => INDOOR_SPEED,
        };
        unit.spot = host.spot;
        unit.begin(Action::Inside, self.tick, u32::from(host.model.rules().visit) + 1, speed);
    }

    pub(super) fn end_visit(&mut self, id: UnitId) {
        let host = self.host(id);
        let (host, unit) = (&mut self.buildings[host], &mut self.units[id]);
        match unit.lesson(host) {
            Some((ability, level)) => unit.skills[ability] = level,
            None if host.kind() == Kind::Hospital => unit.hp = unit.rules().hp as i16,
            None if host.kind() == Kind::Inn => {
                host.take(Resource::Wheat, 1);
                let fruits = Resource::ALL.into_iter().filter(|resource| resource.is_fruit());
                unit.fruit = fruits.filter(|&fruit| host.take(fruit, 1)).count() as u8;
                unit.food = UnitRules::FULL_FOOD;
            }
            None => {}
        }
        self.try_leaving(id);
    }

    pub(super) fn try_leaving(&mut self, id: UnitId) {
        let unit = &self.units[id];
        let Some(exit) = self.exit(self.host(id), unit.role, unit.gait()) else {
            return self.units[id].begin(Action::Linger, self.tick, 1, INDOOR_SPEED);
        };
        self.assign(id, Job::Idle);
        (self.units[id].spot, self.units[id].action) = (exit, Action::Leave);
        self.set_present(id, true);
        self.pace(id, Action::Leave);
    }
}
