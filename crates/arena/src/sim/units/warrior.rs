//! Hunting, patrolling and blows.

use world::{Ability, Area, Condition};

use super::walking::Goal;
use super::{Action, Job};
use crate::sim::ratio::Ratio;
use crate::sim::{Sim, Tick, UnitId};
use crate::space::{Board, DIRECTIONS, Spot, Tiles, Zone};

/// How far along each axis a warrior looks for prey, and the longest way that it will go for it.
const HUNTING_SIGHT: u8 = 8;
const HUNTING_PATH: u32 = 13;
/// How long a piece counts as under attack after a blow.
const ALARM_TICKS: Tick = 240;

impl Sim {
    pub(super) fn act_as_warrior(&mut self, id: UnitId) {
        let unit = &self.units[id];
        let (job, is_healthy) = (unit.job, unit.condition == Condition::Healthy);
        if self.try_entering(id) || (is_healthy && self.strike(id)) {
            return;
        }
        match job.building() {
            Some(building) => {
                let (torus, zone) =
                    (self.land.torus, self.buildings[building].zone(self.land.torus));
                if job != Job::Flag(building) || !zone.contains(torus, self.units[id].spot) {
                    self.head_for(id, building);
                } else if !self.hunt(id, Some(zone)) {
                    self.patrol(id, |_, spot| zone.contains(torus, spot));
                }
            }
            None if is_healthy && (self.hunt(id, None) || self.guard(id)) => {}
            None => self.wander(id),
        }
    }

    /// Strikes an enemy beside it: a tower, else the unit that will act soonest, else a building.
    fn strike(&mut self, id: UnitId) -> bool {
        let unit = &self.units[id];
        let urgency = |&spot: &Spot| match self.unit_on(spot) {
            Some(enemy) => self.units[enemy].action_ends,
            None if self.threat(spot) > 0 => 0,
            None => Tick::MAX,
        };
        let target =
            self.land.torus.around(unit.spot, self.land.foreign(unit.team)).min_by_key(urgency);
        let Some(target) = target else { return false };
        let speed = unit.rated(unit.rules().attack_speed, Ability::Fight);
        self.begin(id, Action::Strike(target), speed);
        true
    }

    /// The blow falls on whatever is on the tile by now, friend or foe.
    pub(super) fn land_blow(&mut self, id: UnitId, target: Spot) {
        let unit = &mut self.units[id];
        (unit.action, unit.wakes) = (Action::Recover, unit.action_ends);
        let (strength, alarm) = (unit.strength(), self.tick + ALARM_TICKS);
        if let Some(victim) = self.unit_on(target) {
            self.units[victim].alarm_until = alarm;
            let damage = self.units[victim].suffer(strength);
            self.units[id].learn(damage);
        } else if let Some(victim) = self.building_on(target) {
            self.buildings[victim].alarm_until = alarm;
            let damage = self.buildings[victim].suffer(strength);
            self.units[id].learn(damage);
            if self.buildings[victim].hp < 0 {
                self.destroy(victim);
            }
        }
    }

    /// The damage that the piece on a tile deals.
    fn threat(&self, spot: Spot) -> u32 {
        match (self.unit_on(spot), self.building_on(spot)) {
            (Some(unit), _) => self.units[unit].strength().unsigned_abs().into(),
            (_, Some(building)) => {
                self.buildings[building].gun().map_or(0, |gun| gun.damage.into())
            }
            _ => 0,
        }
    }

    /// Steps towards the enemy in sight, of those that it can get at, with the lowest straight
    /// distance squared over 1 plus its damage.
    fn hunt(&mut self, id: UnitId, circle: Option<Zone>) -> bool {
        let (land, torus, unit) = (&self.land, self.land.torus, &self.units[id]);
        let (foreign, visible) = (land.foreign(unit.team), &land.survey(unit.team).visible);
        let sight = Zone::tile(unit.spot).padded(torus, HUNTING_SIGHT);
        let enemies = |word| foreign(word) & visible[word];
        if !sight.meets(torus, enemies) {
            return false;
        }
        let score = |spot| Ratio::new(torus.squared(unit.spot, spot), 1 + self.threat(spot));
        let prey: Vec<(Spot, Ratio)> = sight
            .select(torus, enemies)
            .filter(|&spot| circle.is_none_or(|circle| circle.contains(torus, spot)))
            .map(|spot| (spot, score(spot)))
            .collect();
        let Some(ideal) = prey.iter().map(|&(_, score)| score).min() else { return false };

        let marks = Board::of(torus, prey.iter().map(|&(spot, _)| Zone::tile(spot)));
        let sought = (land.free(unit.gait()), marks.tiles());
        let mut search = self.flood.search(torus, Zone::tile(unit.spot), sought, HUNTING_PATH);
        let (route, mut best) = (&mut self.units[id].route, None);
        while best != Some(ideal)
            && let Some(hit) = search.next()
        {
            let found = prey.iter().find(|&&(spot, _)| spot == hit.spot).map(|&(_, score)| score);
            if best.is_none() || found < best {
                best = found;
                search.trace(hit, route);
            }
        }
        if best.is_none() {
            route.clear();
        }
        self.take_first_step(id)
    }

    /// Patrols the team's guard areas or makes for them, if there are any within reach.
    fn guard(&mut self, id: UnitId) -> bool {
        let unit = &self.units[id];
        let team = unit.team;
        let area = self.land.survey(team).area(Area::Guard);
        if area.has(unit.spot) {
            self.patrol(id, |sim, spot| sim.land.survey(team).area(Area::Guard).has(spot));
            return true;
        }
        if self.tick < unit.baffled_until || !self.land.torus.any(area.tiles()) {
            return false;
        }
        let found = self.travel(id, Goal::GuardArea);
        if !found {
            self.baffle(id);
        }
        found
    }

    /// Walks straight on within its beat, and turns at random when it cannot.
    fn patrol(&mut self, id: UnitId, on_beat: impl Fn(&Self, Spot) -> bool) {
        let turn = self.dice.below(8) as usize;
        let (unit, free) = (&self.units[id], self.land.free(self.units[id].gait()));
        let headings = [usize::from(unit.heading)].into_iter().chain(turn..turn + 8);
        let mut steps = headings.map(|heading| {
            (heading % 8, self.land.torus.offset(unit.spot, DIRECTIONS[heading % 8]))
        });
        match steps.find(|&(_, spot)| free.has(spot) && on_beat(self, spot)) {
            Some((heading, spot)) => {
                self.units[id].heading = heading as u8;
                self.units[id].route.clear();
                self.step_to(id, spot);
            }
            None => self.wander(id),
        }
    }
}
