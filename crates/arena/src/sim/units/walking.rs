//! How ground units get about: each plans a route of its own, and steps round traffic on the way.

use glob2::{Ground, Kind, Resource};
use world::{Ability, Area, UnitRole};

use super::{Action, Unit};
use crate::sim::{BuildingId, MAX_PATH, Sim, UnitId};
use crate::space::{Board, Flood, Spot, Tiles, Torus, Zone};

/// Blocked steps in a row after which a unit plans anew.
const PATIENCE: u8 = 3;
/// A blocked unit this close to the end of its route looks for another way to its goal.
const DETOUR: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) enum Goal {
    /// A building's footprint, a war flag's circle, or what a clearing flag wants cut.
    Building(BuildingId),
    Crop(Resource),
    GuardArea,
    Tile(Spot),
}

/// Plans a unit's way to the nearest goal, and says whether there is one.
pub(super) fn plan(
    flood: &mut Flood,
    torus: Torus,
    unit: &mut Unit,
    sought: (impl Tiles, impl Tiles),
    limit: u32,
) -> bool {
    let mut search = flood.search(torus, Zone::tile(unit.spot), sought, limit);
    let Some(hit) = search.next() else { return false };
    search.trace(hit, &mut unit.route);
    true
}

impl Sim {
    /// Takes a step towards `goal`. If there is no way, it takes none and returns false.
    pub(super) fn travel(&mut self, id: UnitId, goal: Goal) -> bool {
        if self.leave_forbidden_ground(id) || self.follow_route(id, goal) {
            return true;
        }
        let found = self.plan_trip(id, goal, None);
        if found && !self.follow_route(id, goal) {
            self.wander(id);
        }
        found
    }

    /// Plans round busy units, or round all units if a `detour` of some length is sought.
    fn plan_trip(&mut self, id: UnitId, goal: Goal, detour: Option<u32>) -> bool {
        let (land, torus, unit) = (&self.land, self.land.torus, &mut self.units[id]);
        let (flood, gait, limit) = (&mut self.flood, unit.gait(), detour.unwrap_or(MAX_PATH));
        let traffic = if detour.is_some() { &land.layers.occupied } else { &land.layers.busy };
        let allowed = land.allowed(gait);
        let open = move |word| allowed(word) & !traffic[word];
        let breach = land.foreign_buildings(gait.team);
        let stormed = move |word| open(word) | breach(word);
        let mut storm = |unit, tiles: &Board| {
            plan(flood, torus, unit, (stormed, |word| tiles[word] & stormed(word)), limit)
        };
        let (zone, kind) = match goal {
            Goal::Crop(resource) => {
                let found = plan(flood, torus, unit, (open, land.crop(gait.team, resource)), limit);
                // Others harvest too, so the nearest crop is looked for again halfway.
                let length = unit.route.len();
                if found && length > DETOUR {
                    unit.route.drain(..length / 2);
                }
                return found;
            }
            Goal::GuardArea => return storm(unit, land.survey(gait.team).area(Area::Guard)),
            Goal::Tile(spot) => (Zone::tile(spot), None),
            Goal::Building(id) => (self.buildings[id].zone(torus), Some(self.buildings[id].kind())),
        };
        let tiles = Board::of(torus, [zone]);
        match kind {
            Some(Kind::WarFlag) => storm(unit, &tiles),
            Some(Kind::ClearingFlag) => {
                plan(flood, torus, unit, (open, land.clearable(gait.team, tiles.tiles())), limit)
            }
            _ => plan(flood, torus, unit, (open, tiles.tiles()), limit),
        }
    }

    /// Takes a step along the unit's route, unless that is used up or out of date.
    fn follow_route(&mut self, id: UnitId, goal: Goal) -> bool {
        let (land, unit) = (&self.land, &mut self.units[id]);
        let Some(&next) = unit.route.last() else { return false };
        let is_usable =
            land.torus.steps(unit.spot, next) == 1 && land.allowed(unit.gait()).has(next);
        if !is_usable || unit.jams >= PATIENCE {
            unit.route.clear();
            unit.jams = 0;
            return false;
        }
        if !land.layers.occupied.has(next) || self.sidestep(id) || self.detour(id, goal) {
            let unit = &mut self.units[id];
            unit.jams = 0;
            let next = unit.route.pop().unwrap_or(next);
            self.step_to(id, next);
        } else {
            self.jostle(id, next);
        }
        true
    }

    /// Swaps the next tile of a route for a free one that leads on just as well.
    fn sidestep(&mut self, id: UnitId) -> bool {
        let (torus, unit) = (self.land.torus, &mut self.units[id]);
        let mut free = torus.around(unit.spot, self.land.free(unit.gait()));
        let [.., after, next] = &mut unit.route[..] else { return false };
        let Some(spot) = free.find(|&spot| torus.steps(spot, *after) == 1) else { return false };
        *next = spot;
        true
    }

    fn detour(&mut self, id: UnitId, goal: Goal) -> bool {
        let length = self.units[id].route.len();
        if length > DETOUR || !self.plan_trip(id, goal, Some(length as u32 + 2)) {
            return false;
        }
        let unit = &self.units[id];
        unit.route.last().is_some_and(|&next| self.land.free(unit.gait()).has(next))
    }

    /// Steps anywhere, if possible still beside `next`, and keeps the route joined up.
    fn jostle(&mut self, id: UnitId, next: Spot) {
        let (torus, unit) = (self.land.torus, &mut self.units[id]);
        unit.jams += 1;
        let free = || torus.around(unit.spot, self.land.free(unit.gait()));
        let beside = free().find(|&spot| torus.steps(spot, next) == 1);
        let Some(spot) = beside.or_else(|| self.dice.pick(free())) else {
            return self.pace(id, Action::Stand);
        };
        if beside.is_none() {
            unit.route.push(unit.spot);
        }
        self.step_to(id, spot);
    }

    /// Takes a step at random.
    pub(super) fn wander(&mut self, id: UnitId) {
        let unit = &mut self.units[id];
        unit.route.clear();
        if unit.role == UnitRole::Explorer {
            let heading = self.dice.below(8);
            return self.fly(id, heading as usize);
        }
        if !self.leave_forbidden_ground(id) {
            let unit = &self.units[id];
            match self.dice.pick(self.land.torus.around(unit.spot, self.land.free(unit.gait()))) {
                Some(spot) => self.step_to(id, spot),
                None => self.pace(id, Action::Step),
            }
        }
    }

    /// Takes a step towards allowed ground, if the unit is not on it and can get there.
    #[inline]
    fn leave_forbidden_ground(&mut self, id: UnitId) -> bool {
        let (land, unit) = (&self.land, &mut self.units[id]);
        if !land.forbidden(unit.team).has(unit.spot) {
            return false;
        }
        let (firm, free) = (land.firm(unit.gait()), land.free(unit.gait()));
        let vacant = move |word| firm(word) & !land.layers.occupied[word];
        if !plan(&mut self.flood, land.torus, unit, (vacant, free), MAX_PATH) {
            unit.route.clear();
        }
        self.take_first_step(id)
    }

    /// Takes the first step of the unit's route, if it has one, and forgets the rest.
    pub(super) fn take_first_step(&mut self, id: UnitId) -> bool {
        let route = &mut self.units[id].route;
        let Some(next) = route.pop() else { return false };
        route.clear();
        self.step_to(id, next);
        true
    }

    /// Moves a unit to a free tile, which it claims at once.
    pub(super) fn step_to(&mut self, id: UnitId, spot: Spot) {
        self.set_present(id, false);
        self.units[id].spot = spot;
        self.set_present(id, true);
        self.pace(id, Action::Step);
    }

    /// Starts an action that takes as long as a step onto the unit's tile.
    #[inline]
    pub(super) fn pace(&mut self, id: UnitId, action: Action) {
        let unit = &self.units[id];
        let swims = unit.is_on_ground()
            && unit.gait().swims
            && self.land.plot(unit.spot).ground == Ground::Water;
        let speed = if swims {
            unit.rated(unit.rules().swim, Ability::Swim)
        } else {
            unit.rated(unit.rules().walk, Ability::Walk)
        };
        self.begin(id, action, speed);
    }
}
