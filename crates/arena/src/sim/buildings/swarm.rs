//! Births.

use glob2::{Game, Resource};
use world::{PerRole, UnitRole};

use super::Building;
use crate::land::Gait;
use crate::sim::ratio::Ratio;
use crate::sim::units::Unit;
use crate::sim::{BuildingId, Sim};

pub(super) const BREEDING_TICKS: u8 = 150;
const WHEAT_PER_BIRTH: u16 = 5;

impl Building {
    /// The role that is furthest behind its ratio; of equals, the last.
    fn next_birth(&self) -> Option<UnitRole> {
        let wanted = UnitRole::ALL.into_iter().rev().filter(|&role| self.ratios[role] > 0);
        wanted.min_by_key(|&role| Ratio::new(self.bred[role], self.ratios[role]))
    }

    fn count_birth(&mut self, role: UnitRole) {
        self.bred[role] = self.bred[role].saturating_add(1);
        if UnitRole::ALL.iter().all(|&role| self.bred[role] >= self.ratios[role]) {
            self.bred = PerRole::default();
        }
    }
}

impl Sim {
    pub(super) fn breed(&mut self, id: BuildingId) {
        let swarm = &mut self.buildings[id];
        swarm.mend(1);
        if swarm.stock[Resource::Wheat as usize] < WHEAT_PER_BIRTH
            || swarm.ratios == PerRole::default()
        {
            return;
        }
        if swarm.countdown > 0 {
            swarm.countdown -= 1;
            return;
        }
        let team = swarm.team;
        if let Some(role) = swarm.next_birth()
            && self.team(team).units < Game::SLOTS
            && let Some(exit) = self.exit(id, role, Gait { team, swims: false })
        {
            let swarm = &mut self.buildings[id];
            swarm.take(Resource::Wheat, WHEAT_PER_BIRTH);
            swarm.count_birth(role);
            swarm.countdown = BREEDING_TICKS;
            self.spawn(Unit::new(team, role, exit, self.tick));
            self.team_mut(team).births = self.team(team).births.saturating_add(1);
        }
    }

    /// Whether a swarm alone keeps its team alive: it has wheat to spare and is not walled in.
    pub(in crate::sim) fn is_fertile(&self, swarm: &Building) -> bool {
        let (torus, gait) = (self.land.torus, Gait { team: swarm.team, swims: true });
        swarm.stock[Resource::Wheat as usize] > WHEAT_PER_BIRTH
            && swarm.footprint().padded(torus, 1).meets(torus, self.land.allowed(gait))
    }
}
