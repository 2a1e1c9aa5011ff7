//! What the team remembers of the enemy, and makes of what it cannot see.

use world::{
    Building, Footing, ForeignBuilding, ForeignUnit, Kind, Phase, Pos, Rect, Unit, UnitKindId,
    UnitRole, World,
};

use crate::{Books, Context, Force};

/// A unit that vanishes this near to one of ours has died, and so has a wounded one a little further off.
const SURE_TILES: u32 = 3;
const WOUNDED_TILES: u32 = 8;
/// A depot is not watched from further off than this.
const WATCHING_TILES: u32 = 12;
/// A unit that has not been seen for so many steps is forgotten.
const MEMORY_STEPS: u32 = 800;
/// Out of sight, the enemy is taken to put this share of an income like ours into troops, in percent.
const ARMING_PERCENT: u64 = 70;
/// He begins to once we have this income, or a trainer of warriors.
const ARMING_INCOME: u32 = 4;
/// Those troops cost no more than this share of ours, in percent, or than so many of them.
const HIDDEN_PERCENT: u64 = 60;
const HIDDEN_TROOPS: u64 = 8;
/// Under fog he is taken to have at least this income, once we have.
const HIDDEN_INCOME: u64 = 7;

/// An enemy unit as it was last seen.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Sighting {
    /// The unit.
    pub unit: ForeignUnit,
    /// When that was.
    pub tick: u32,
    /// Whether it is a warrior, or another armed unit away from its work.
    pub is_troop: bool,
}

/// What is known of the enemy. See [`Context::intel`].
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Intel {
    tick: Option<u32>,
    /// By team and id.
    sightings: Vec<Sighting>,
    has_fog: bool,
    spied_at: u32,
    /// What he may have spent on troops that have not been seen.
    hidden_cost: u64,
    /// The same, and all that he was seen to have spent otherwise.
    earned: u64,
}

impl Intel {
    /// The enemies' units that are thought to be alive.
    pub fn sightings(&self) -> &[Sighting] {
        &self.sightings
    }

    /// Whether the game has been seen to hide anything.
    pub fn has_fog(&self) -> bool {
        self.has_fog
    }

    /// When an enemy's depot was last in sight.
    pub fn spied_at(&self) -> u32 {
        self.spied_at
    }

    fn observe(&mut self, world: &World, books: &Books) {
        let Some(last) =
            self.tick.replace(world.tick).or(Some(u32::MAX)).filter(|&it| it != world.tick)
        else {
            return;
        };
        self.has_fog = self.has_fog
            || !world.map.terrain(Footing::Unknown).is_empty()
            || world.enemy_buildings().any(|it| it.hp.is_none())
            || (world.enemy_buildings().next().is_none() && world.foreign_units.is_empty());
        let seen = in_sight(world);
        let former = std::mem::replace(&mut self.sightings, seen);
        if self.has_fog {
            self.guess(world, books, &former, world.tick.saturating_sub(last));
            self.remember(world, former, last);
        }
    }

    fn remember(&mut self, world: &World, mut former: Vec<Sighting>, last: u32) {
        let memory = MEMORY_STEPS.saturating_mul(world.step_ticks());
        former.retain(|old| {
            !contains(&self.sightings, old)
                && world.enemies.contains(&old.unit.team)
                && world.tick.abs_diff(old.tick) < memory
                && !(old.tick == last && has_died(world, &old.unit))
        });
        self.sightings.extend(former);
        self.sightings.sort_by_key(key);
    }

    fn guess(&mut self, world: &World, books: &Books, former: &[Sighting], ticks: u32) {
        let earned = u64::from(books.income) * u64::from(ticks) * ARMING_PERCENT / 100;
        let is_arming = books.income >= ARMING_INCOME
            || world
                .buildings
                .iter()
                .any(|it| it.hp > 0 && world.catalogue.trains(it.kind, UnitRole::Warrior));
        self.earned = self.earned.saturating_add(if is_arming { earned } else { 0 });
        if world.enemy_buildings().any(|it| is_watched_depot(world, it)) {
            (self.spied_at, self.hidden_cost) = (world.tick, 0);
        } else if is_arming {
            let new = self.sightings.iter().filter(|it| it.is_troop && !contains(former, it));
            let shown =
                new.map(|it| books.cost_of(world, it.unit.kind)).fold(0, u64::saturating_add);
            self.hidden_cost = self.hidden_cost.saturating_add(earned).saturating_sub(shown);
        }
    }
}

fn key(sighting: &Sighting) -> (world::TeamId, world::UnitId) {
    (sighting.unit.team, sighting.unit.id)
}

fn contains(sorted: &[Sighting], sighting: &Sighting) -> bool {
    sorted.binary_search_by_key(&key(sighting), key).is_ok()
}

fn in_sight(world: &World) -> Vec<Sighting> {
    let enemies = world.foreign_units.iter().filter(|unit| world.enemies.contains(&unit.team));
    let sight = |unit: &ForeignUnit| Sighting {
        unit: *unit,
        tick: world.tick,
        is_troop: world.is_on_the_warpath(unit),
    };
    let mut seen: Vec<_> = enemies.map(sight).collect();
    seen.sort_by_key(key);
    seen
}

/// A game may show a building that it only remembers as if it were in sight.
fn is_watched_depot(world: &World, building: &ForeignBuilding) -> bool {
    let gap =
        |own: &Unit| world::steps_to(world.grid(), own.pos, world.foreign_footprint(building));
    building.hp.is_some()
        && world.catalogue.is_depot(building.kind)
        && world.units.iter().any(|own| gap(own) <= WATCHING_TILES)
}

fn has_died(world: &World, unit: &ForeignUnit) -> bool {
    let is_wounded = unit.hp < world.catalogue.unit(unit.kind).map(|kind| kind.hp);
    let tiles = if is_wounded { WOUNDED_TILES } else { SURE_TILES };
    world.units.iter().any(|own| world.grid().distance(own.pos, unit.pos) <= tiles)
}

/// The two sides, in a game with a treasury.
impl<'a> Context<'a> {
    /// What is known of the enemy, brought up to date.
    pub fn intel(&mut self) -> &Intel {
        self.intel.observe(self.world, self.books);
        self.intel
    }

    /// The cost of all of `force`.
    pub fn cost_of(&self, force: &Force) -> u64 {
        force.sum(|kind| self.books.cost_of(self.world, kind)).min(1 << 40)
    }

    /// These units of the team's.
    pub fn force<'b>(&self, units: impl IntoIterator<Item = &'b Unit>) -> Force<'a> {
        let (world, mut force) = (self.world, Force::default());
        units.into_iter().for_each(|it| force.add(world.arms(world.team, it.kind), Some(it.hp)));
        force
    }

    /// The enemies' units that pass `test`.
    pub fn enemy_force(&mut self, test: impl Fn(&Sighting) -> bool) -> Force<'a> {
        let (world, mut force) = (self.world, Force::default());
        for Sighting { unit, .. } in self.intel().sightings.iter().filter(|it| test(it)) {
            force.add(world.arms(unit.team, unit.kind), unit.hp);
        }
        force
    }

    /// The troops that the enemy is likely to have trained out of sight, so many `ticks` from now.
    pub fn unseen_force(&mut self, ticks: i64) -> Force<'a> {
        let (world, hidden) = (self.world, self.intel().hidden_cost);
        let Some(kind) = self.likely_troop() else { return Force::default() };
        let ours = self.cost_of(&self.force(world.units_of(UnitRole::Warrior)));
        let cost = self.books.cost_of(world, kind);
        let most = (ours * HIDDEN_PERCENT / 100).max(HIDDEN_TROOPS * cost);
        let (rate, outlay) = self.arming(kind);
        let outlay = outlay.saturating_sub(self.intel.earned.saturating_sub(hidden));
        let coming = (rate as i64).saturating_mul(ticks);
        let spent = hidden.min(most + outlay).saturating_add_signed(coming).saturating_sub(outlay);
        let arms = world.enemies.first().and_then(|&team| world.arms(team, kind));
        Force::default().with_worth(arms, spent, cost)
    }

    /// The cost that the enemy can put into `kind` in a tick, and what he has to spend and miss first
    /// if he is not known to have a trainer.
    fn arming(&self, kind: UnitKindId) -> (u64, u64) {
        let (world, books) = (self.world, &*self.books);
        let workers = self.intel.sightings.iter().filter(|it| !it.is_troop).count() as u64;
        // The more they are, the more they get in each other's way.
        let workers = (5 * workers.min(8) + 3 * workers.saturating_sub(8)) / 6;
        let guess = if self.intel.has_fog { u64::from(books.income).min(HIDDEN_INCOME) } else { 0 };
        let trainers =
            world.enemy_buildings().filter(|it| world.catalogue.trains(it.kind, UnitRole::Warrior));
        let (known, cost) = (trainers.count() as u64, books.cost_of(world, kind));
        let capacity = known.max(1) * cost / u64::from(books.train_ticks(world, kind));
        let rate = workers.max(guess).min(capacity.max(known).max(1));
        let first = world.catalogue.building_kinds().find(|it| it.1.trains.contains(&kind));
        let outlay = first.filter(|_| known == 0).map(|(id, _)| {
            books.cost_of(world, id) + rate * u64::from(books.build_ticks(world, id))
        });
        (rate, outlay.unwrap_or(0))
    }

    /// The kind of warrior that was seen last, or else the one that the team has most use for.
    fn likely_troop(&self) -> Option<UnitKindId> {
        let is_warrior =
            |kind: &UnitKindId| self.world.catalogue.unit_role(*kind) == Some(UnitRole::Warrior);
        let seen = self.intel.sightings.iter().rev().map(|it| it.unit.kind);
        seen.chain(self.world.units.iter().map(|it| it.kind))
            .chain(self.books.troops.iter().map(|it| it.0))
            .find(is_warrior)
    }

    /// The team's finished towers that reach within `tiles` of `pos`.
    pub fn towers(&self, pos: Pos, tiles: u32) -> Force<'a> {
        let (world, mut force) = (self.world, Force::default());
        for it in world.buildings.iter().filter(|it| it.phase == Phase::Finished) {
            let covers = |arms: &world::Arms| {
                world::steps_to(world.grid(), pos, world.footprint(it))
                    <= arms.reach().saturating_add(tiles)
            };
            force.add(
                world.arms(world.team, it.kind).filter(|it| it.weapon.is_some()).filter(covers),
                Some(it.hp),
            );
        }
        force
    }

    /// The enemies' known towers that reach within `tiles` of `pos`.
    pub fn enemy_towers(&self, pos: Pos, tiles: u32) -> Force<'a> {
        let (world, mut force) = (self.world, Force::default());
        for it in world.enemy_buildings().filter(|it| it.phase == Phase::Finished) {
            let area = || world.foreign_footprint(it);
            let covers = |arms: &world::Arms| {
                world::steps_to(world.grid(), pos, area()) <= arms.reach().saturating_add(tiles)
            };
            force.add(
                world
                    .arms(it.team, Kind::Building(it.kind))
                    .filter(|it| it.weapon.is_some())
                    .filter(covers),
                it.hp,
            );
        }
        force
    }

    /// The team's oldest depot; failing that any building, a unit, or where it began.
    pub fn home(&self) -> Rect {
        let world = self.world;
        let solid = self.ledger.standing().map(|(_, it)| it).filter(|it| !world.is_flag(it));
        let is_depot = |it: &&Building| world.catalogue.is_depot(it.kind);
        let building = solid.clone().find(is_depot).or_else(|| solid.clone().next());
        let unit = || Rect::square(world.units.first().map_or(world.start, |it| it.pos), 1);
        building.map_or_else(unit, |it| world.footprint(it))
    }

    /// The enemies' nearest known depot or other building; failing that, a place that mirrors home.
    pub fn enemy_home(&self) -> Rect {
        let (world, home, grid) = (self.world, self.home().centre(), self.world.grid());
        let is_depot = |kind| world.catalogue.is_depot(kind);
        let known = world
            .enemy_buildings()
            .min_by_key(|it| (!is_depot(it.kind), grid.distance(home, it.pos)));
        let opposite = |at: i32, side: u32, wraps| {
            let (at, side) = (i64::from(at), i64::from(side));
            (if wraps { at + side / 2 } else { side - 1 - at }).rem_euclid(side) as i32
        };
        let (x, y) = (
            opposite(home.x, grid.width(), grid.wrap().x()),
            opposite(home.y, grid.height(), grid.wrap().y()),
        );
        let mirrors = [Pos::new(x, y), Pos::new(x, home.y), Pos::new(home.x, y)];
        let unseen =
            || mirrors.into_iter().find(|&pos| world.map.tile(pos).terrain == Footing::Unknown);
        known.map_or_else(
            || Rect::square(unseen().unwrap_or(mirrors[0]), 1),
            |it| world.foreign_footprint(it),
        )
    }
}

#[cfg(test)]
mod tests {
    use world::*;

    use super::*;

    #[test]
    fn a_depot_that_is_only_remembered_is_not_spied_on() {
        let mut kinds = Catalogue::default();
        let scout = kinds.add_unit(UnitKind::new("scout", UnitRole::Explorer)).unwrap();
        let mut hall = BuildingKind::new("hall", BuildingRole::Other, vec![Level::new(2, 90)]);
        hall.accepts.push(ResourceId(0));
        let hall = kinds.add_building(hall).unwrap();
        let grid = Grid::new(64, 8, Topology::Square8, Wrap::None).unwrap();
        let mut world = World::new(kinds, grid, TeamId(0), Pos::new(0, 0));
        world.enemies = vec![TeamId(1)];
        let mut intel = Intel::default();
        for (tick, x) in [(10, 55), (20, 5)] {
            world.begin_tick(tick, Stock::default());
            world.add_unit(TeamId(0), Unit::new(scout, Pos::new(x, 2), 9));
            world.add_building(TeamId(1), Building::new(BuildingId(1), hall, Pos::new(60, 2), 90));
            intel.observe(&world, &Books::default());
            assert_eq!(intel.spied_at(), 10);
        }
    }
}
