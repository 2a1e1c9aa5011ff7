//! Flying, exploring and air attacks.

use world::Condition;

use super::walking::plan;
use super::{Action, Job};
use crate::sim::{BuildingId, MAX_PATH, Sim, UnitId};
use crate::space::{DIRECTIONS, Spot, Torus, Zone};

/// An explorer sees this far, and attacks this far.
const REACH: u8 = 3;
/// Actions from one attack to the next.
const COOLDOWN: u8 = 3;
/// Eighths of a circle to turn by, the least first.
const SWERVES: [usize; 8] = [0, 1, 7, 2, 6, 3, 5, 4];

/// Which of the eight directions is closest to the straight line between two tiles.
fn bearing(torus: Torus, from: Spot, to: Spot) -> usize {
    let (dx, dy) = torus.delta(from, to);
    // The tangent of 67.5 degrees is about 12 / 5.
    let part =
        |this: i32, other: i32| if 12 * this.abs() < 5 * other.abs() { 0 } else { this.signum() };
    DIRECTIONS.iter().position(|&step| step == (part(dx, dy), part(dy, dx))).unwrap_or(0)
}

/// The first tile beyond an explorer's sight in a direction.
fn horizon(torus: Torus, from: Spot, heading: usize) -> Spot {
    let ((dx, dy), far) = (DIRECTIONS[heading % 8], i32::from(REACH) + 1);
    torus.offset(from, (dx * far, dy * far))
}

impl Sim {
    pub(super) fn act_as_explorer(&mut self, id: UnitId) {
        let is_healthy = self.units[id].condition == Condition::Healthy;
        if is_healthy {
            self.attack_from_the_air(id);
        }
        let (torus, unit) = (self.land.torus, &self.units[id]);
        let heading = match unit.job {
            Job::Visit(host) => {
                Some(bearing(torus, unit.spot, self.buildings[host].footprint().centre(torus)))
            }
            Job::Flag(flag) => Some(self.circle(id, flag)),
            _ if is_healthy => self.explore(id),
            _ => None,
        };
        if !self.try_entering(id) {
            match heading {
                Some(heading) => self.fly(id, heading),
                None => self.wander(id),
            }
        }
    }

    /// Flies a step, swerving round other explorers.
    pub(super) fn fly(&mut self, id: UnitId, heading: usize) {
        let (torus, unit) = (self.land.torus, &mut self.units[id]);
        let steps = SWERVES
            .iter()
            .map(|swerve| torus.offset(unit.spot, DIRECTIONS[(heading + swerve) % 8]));
        let next = steps.into_iter().find(|&spot| !self.land.layers.air.has(spot));
        unit.heading = (heading % 8) as u8;
        match next {
            Some(spot) => self.step_to(id, spot),
            None => self.pace(id, Action::Step),
        }
    }

    /// Flies to a flag and round it, turning inwards only for undiscovered tiles just out of sight.
    fn circle(&self, id: UnitId, flag: BuildingId) -> usize {
        let (torus, unit, flag) = (self.land.torus, &self.units[id], &self.buildings[flag]);
        let inwards = bearing(torus, unit.spot, flag.spot);
        let is_known =
            self.land.survey(unit.team).discovered.has(horizon(torus, unit.spot, inwards));
        if is_known && flag.zone(torus).contains(torus, unit.spot) { inwards + 2 } else { inwards }
    }

    /// Follows the edge of what was seen lately, or makes for the nearest such edge.
    fn explore(&mut self, id: UnitId) -> Option<usize> {
        let (torus, unit) = (self.land.torus, &self.units[id]);
        if let Some(tower) = self.tower_covering(unit.spot, unit.team) {
            // What lies in range is given up, or the explorer would keep coming back for it.
            let (team, away) = (unit.team, bearing(torus, tower.centre(torus), unit.spot));
            self.land.survey_mut(team).explored.paint(torus, tower, true);
            self.units[id].route.clear();
            return Some(away);
        }
        let explored = &self.land.survey(unit.team).explored;
        let is_new = |heading| !explored.has(horizon(torus, unit.spot, heading));
        let behind = usize::from(unit.heading) + 4;
        let edge = (behind..behind + 8).find(|&heading| is_new(heading + 1) && !is_new(heading));
        if let Some(edge) = edge {
            self.units[id].route.clear();
            return Some(edge + 1);
        }
        let unit = &mut self.units[id];
        if unit.route.is_empty() && self.tick >= unit.baffled_until {
            let sought = (|_| u64::MAX, |word| !explored[word]);
            if !plan(&mut self.flood, torus, unit, sought, MAX_PATH) {
                self.baffle(id);
            }
        }
        let unit = &mut self.units[id];
        unit.route.pop().map(|next| bearing(torus, unit.spot, next))
    }

    /// Hits every enemy explorer in reach, and ground units too once it is trained. Armour is no help.
    fn attack_from_the_air(&mut self, id: UnitId) {
        let (torus, unit) = (self.land.torus, &mut self.units[id]);
        unit.cooldown = unit.cooldown.saturating_sub(1);
        if unit.cooldown > 0 {
            return;
        }
        let unit = &self.units[id];
        let (side, reach) = (self.land.side(unit.team), Zone::tile(unit.spot).padded(torus, REACH));
        let air_force = i16::from(unit.rules().air_attack) + i16::from(unit.rank);
        let flying =
            reach.select(torus, self.land.layers.air.tiles()).filter(|&spot| spot != unit.spot);
        let mut victims: Vec<_> =
            flying.filter_map(|spot| Some((self.explorer_on(spot)?, air_force))).collect();
        if unit.strength() > unit.rank.into() {
            let walking = reach.select(torus, self.land.layers.occupied.tiles());
            victims.extend(walking.map(|spot| (self.unit_at[spot.index()], unit.strength())));
        }
        for (victim, force) in victims {
            let victim = &mut self.units[victim];
            if !side.has(victim.team) {
                let damage = force + victim.fruit_penalty();
                victim.wound(damage);
                self.units[id].learn(damage);
                self.units[id].cooldown = COOLDOWN;
            }
        }
    }
}
