//! How flags get their units.

use std::cmp::Reverse;

use glob2::Kind;
use world::{Ability, UnitRole};

use super::state::CALL_TICKS;
use crate::sim::units::{Action, Job, Unit};
use crate::sim::{BuildingId, Sim};

/// Flags take units in rising order of this: by skill, then the near and fed, then the healthy.
fn reluctance(unit: &Unit, steps: u32) -> impl Ord + use<> {
    let skill = match unit.role {
        UnitRole::Worker => unit.skills[Ability::Work].into(),
        UnitRole::Explorer => unit.skills[Ability::Fight].into(),
        UnitRole::Warrior => -unit.menace(),
    };
    let actions_left_on_arrival = i64::from(unit.actions_until_hungry()) - i64::from(steps);
    (skill, Reverse(actions_left_on_arrival), Reverse(unit.hp))
}

impl Sim {
    pub(super) fn call_to_flag(&mut self, id: BuildingId) {
        let flag = &mut self.buildings[id];
        let places = usize::from(flag.posts().saturating_sub(flag.books.staff));
        if places == 0 {
            return;
        }
        if flag.countdown > 0 || self.tick < flag.rests_until {
            flag.countdown = flag.countdown.saturating_sub(1);
            return;
        }
        flag.countdown = CALL_TICKS;

        let (torus, flag) = (self.land.torus, &self.buildings[id]);
        let (role, min_level) = match flag.kind() {
            Kind::WarFlag => (UnitRole::Warrior, flag.min_level),
            Kind::ExplorationFlag => (UnitRole::Explorer, flag.min_level.min(1)),
            _ if flag.zone(torus).meets(torus, self.land.clearable(flag.team, |_| u64::MAX)) => {
                (UnitRole::Worker, 0)
            }
            _ => return,
        };
        let able = self.units.select(|unit| {
            let is_fighting = matches!(unit.action, Action::Strike(_) | Action::Recover);
            unit.is_free()
                && unit.team == flag.team
                && unit.role == role
                && unit.skills[Ability::Fight] >= min_level
                && !is_fighting
        });
        let mut trips = if role == UnitRole::Explorer {
            let flights = able
                .iter()
                .map(|&unit| (unit, torus.squared(self.units[unit].spot, flag.spot).isqrt()));
            flights.filter(|&(unit, far)| far <= self.units[unit].actions_until_hungry()).collect()
        } else {
            self.walks_to(id, &able, usize::MAX)
        };
        self.buildings[id].note_search(able.is_empty() || !trips.is_empty(), self.tick);
        trips.sort_by_key(|&(unit, steps)| reluctance(&self.units[unit], steps));
        for (unit, _) in trips.into_iter().take(places) {
            self.assign(unit, Job::Flag(id));
        }
    }

    /// Makes a flag's units plan anew, after it has moved or changed its size.
    pub(in crate::sim) fn redirect(&mut self, id: BuildingId) {
        self.buildings[id].note_search(true, self.tick);
        for unit in self.units.select(|unit| unit.job == Job::Flag(id)) {
            self.units[unit].route.clear();
        }
    }
}
