//! How units come, wake and go.

use glob2::UnitRules;
use world::{Condition, UnitRole};

use super::{Action, Job, Unit};
use crate::sim::{Sim, UnitId};
use crate::space::{Spot, Zone};

impl Sim {
    pub(in crate::sim) fn move_units(&mut self) {
        for id in self.units.ids() {
            if self.units.get(id).is_some_and(|unit| unit.wakes <= self.tick) {
                self.wake(id);
            }
        }
    }

    fn wake(&mut self, id: UnitId) {
        let done = self.units[id].action;
        if let Action::Strike(target) = done {
            return self.land_blow(id, target);
        }
        match done {
            Action::Enter => self.go_inside(id),
            Action::Inside => self.end_visit(id),
            Action::Linger => self.try_leaving(id),
            // A unit that has just come out takes one step before it looks at its state again.
            Action::Leave if self.units[id].job == Job::Idle => self.wander(id),
            Action::Leave => self.act(id),
            _ => {
                self.units[id].tire();
                if self.units[id].hp < 0 {
                    return self.kill(id);
                }
                self.tend_needs(id);
                self.act(id);
            }
        }
        self.look_around(id);
    }

    fn act(&mut self, id: UnitId) {
        match self.units[id].role {
            UnitRole::Worker => self.act_as_worker(id),
            UnitRole::Explorer => self.act_as_explorer(id),
            UnitRole::Warrior => self.act_as_warrior(id),
        }
    }

    /// Starts an action that takes 256 / `speed` ticks on average.
    pub(super) fn begin(&mut self, id: UnitId, action: Action, speed: u8) {
        let unit = &mut self.units[id];
        unit.begin(action, self.tick, 1, speed);
        if unit.is_on_ground() {
            self.land.layers.busy.set(unit.spot, action.is_busy());
        }
    }

    /// Changes a unit's job, and the books of the buildings concerned.
    pub(in crate::sim) fn assign(&mut self, id: UnitId, job: Job) {
        let unit = &mut self.units[id];
        let old = std::mem::replace(&mut unit.job, job);
        unit.route.clear();
        (unit.weed, unit.idle_since) = (None, self.tick);
        if matches!(unit.action, Action::Harvest(_) | Action::Deliver) {
            unit.action = Action::Stand;
        }
        let team = unit.team;
        self.team_mut(team).hiring_due = true;
        self.book(old, -1);
        self.book(job, 1);
    }

    pub(in crate::sim) fn book(&mut self, job: Job, change: i16) {
        let Some(id) = job.building() else { return };
        let books = &mut self.buildings[id].books;
        let count = |count: &mut u16| *count = count.wrapping_add_signed(change);
        count(if matches!(job, Job::Visit(_)) { &mut books.guests } else { &mut books.staff });
        if let Job::Supply(_, resource) = job {
            count(&mut books.fetching[resource as usize]);
        }
    }

    /// Adds a unit, whose tile must be free.
    pub(in crate::sim) fn spawn(&mut self, unit: Unit) {
        let team = self.team_mut(unit.team);
        (team.units, team.hiring_due) = (team.units + 1, true);
        let id = self.units.insert(unit);
        self.set_present(id, true);
    }

    pub(in crate::sim) fn kill(&mut self, id: UnitId) {
        self.assign(id, Job::Idle);
        if !self.units[id].is_indoors() {
            self.set_present(id, false);
        }
        let team = self.team_mut(self.units[id].team);
        (team.units, team.deaths) = (team.units - 1, team.deaths.saturating_add(1));
        self.units.remove(id);
    }

    /// Puts a unit on its tile, or takes it off.
    #[inline]
    pub(in crate::sim) fn set_present(&mut self, id: UnitId, present: bool) {
        let &Unit { spot, team, role, .. } = &self.units[id];
        if role == UnitRole::Explorer {
            self.land.layers.air.set(spot, present);
        } else {
            self.land.set_occupied(spot, team, present);
            self.unit_at[spot.index()] = id;
        }
    }

    /// The explorer that flies over a tile.
    pub(in crate::sim) fn explorer_on(&self, spot: Spot) -> Option<UnitId> {
        let flies = |unit: &Unit| unit.spot == spot && !unit.is_on_ground() && !unit.is_indoors();
        self.units.iter().find(|(_, unit)| flies(unit)).map(|(id, _)| id)
    }

    /// Whether a unit stands beside or on `zone`.
    pub(super) fn touches(&self, id: UnitId, zone: Zone) -> bool {
        zone.padded(self.land.torus, 1).contains(self.land.torus, self.units[id].spot)
    }
}

impl Unit {
    /// Spends the food of one action, and takes stock.
    fn tire(&mut self) {
        let rules = self.rules();
        self.food = self.food.saturating_sub(UnitRules::FOOD_PER_ACTION);
        if self.food == 0 {
            self.wound(1);
        }
        let hungry_at =
            if self.load.is_some() { UnitRules::LADEN_HUNGRY_AT } else { rules.hungry_at };
        self.condition = if self.food <= hungry_at {
            Condition::Hungry
        } else if self.hp <= rules.hurt_at as i16 {
            Condition::Hurt
        } else {
            Condition::Healthy
        };
    }
}
