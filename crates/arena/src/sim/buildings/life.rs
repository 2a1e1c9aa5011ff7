//! How buildings come, take their turns and go.

use glob2::Kind;
use world::UnitRole;

use super::{Building, Stage};
use crate::land::Gait;
use crate::sim::diplomacy::LURE_TICKS;
use crate::sim::units::Job;
use crate::sim::{BuildingId, Sim, Tick};
use crate::space::Spot;

/// How long a team cannot start sites after losing one to which nothing was delivered.
const SITE_BAN: Tick = 200;

impl Sim {
    pub(in crate::sim) fn run_buildings(&mut self) {
        for id in self.buildings.ids() {
            let Some(building) = self.buildings.get(id) else { continue };
            if building.kind() == Kind::Inn && building.vacancies() == 0 {
                self.buildings[id].lures_from = self.tick + LURE_TICKS;
            }
            let building = &self.buildings[id];
            match (building.stage, building.kind()) {
                (Stage::Open, Kind::Swarm) => self.breed(id),
                (Stage::Open, Kind::Tower) => self.shoot(id),
                (Stage::Open, kind) if kind.is_flag() => self.call_to_flag(id),
                (Stage::Emptying(works), _) if building.books.guests == 0 => {
                    self.try_starting(id, works);
                }
                (Stage::Demolition, _) if building.books.guests == 0 => self.remove(id),
                _ => {}
            }
        }
    }

    /// Adds a building, whose footprint must be free.
    pub(in crate::sim) fn erect(&mut self, building: Building) -> BuildingId {
        self.team_mut(building.team).hiring_due = true;
        let id = self.buildings.insert(building);
        self.set_standing(id, true);
        id
    }

    /// Puts a building on its tiles, or takes it off.
    pub(in crate::sim) fn set_standing(&mut self, id: BuildingId, present: bool) {
        let building = &self.buildings[id];
        self.land.set_built(building.footprint(), building.team, present);
        for spot in building.footprint().spots(self.land.torus) {
            self.building_at[spot.index()] = id;
        }
    }

    /// Frees a building's staff, and the guests that have not reached its door.
    pub(in crate::sim) fn turn_away(&mut self, id: BuildingId) {
        for unit in
            self.units.select(|unit| unit.job.building() == Some(id) && !unit.is_past_the_door())
        {
            self.assign(unit, Job::Idle);
        }
    }

    /// A building falls to the enemy, and the units inside die.
    pub(in crate::sim) fn destroy(&mut self, id: BuildingId) {
        let building = &self.buildings[id];
        if building.model.is_site() && building.model.level() == 0 && building.stock == [0; 8] {
            self.team_mut(building.team).banned_until = self.tick + SITE_BAN;
        }
        self.turn_away(id);
        for guest in self.units.select(|unit| unit.job == Job::Visit(id)) {
            self.kill(guest);
        }
        self.remove(id);
    }

    fn remove(&mut self, id: BuildingId) {
        self.turn_away(id);
        if let Stage::Emptying(works) = self.buildings[id].stage {
            self.fence_off(id, works, false);
        }
        self.set_standing(id, false);
        self.buildings.remove(id);
    }

    /// A free tile on which a unit can come out, with room to walk on if there is one such.
    pub(in crate::sim) fn exit(&self, id: BuildingId, role: UnitRole, gait: Gait) -> Option<Spot> {
        let (torus, footprint) = (self.land.torus, self.buildings[id].footprint());
        if role == UnitRole::Explorer {
            return footprint.select(torus, |word| !self.land.layers.air[word]).next();
        }
        let free = self.land.free(gait);
        let doors = || footprint.padded(torus, 1).select(torus, free);
        doors().find(|&door| torus.around(door, free).len() >= 3).or_else(|| doors().next())
    }
}
