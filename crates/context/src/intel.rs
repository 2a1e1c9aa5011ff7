//! What the team remembers of the enemy, and makes of what it cannot see.

use world::{
    Building, Footing, ForeignUnit, Kind, Phase, Pos, Rect, Unit, UnitKindId, UnitRole, World,
};

use crate::{Books, Context, Force};

/// A unit that vanishes this near to one of ours has died, and so has a wounded one a little further off.
const SURE_TILES: u32 = 3;
const WOUNDED_TILES: u32 = 8;
/// A unit that has not been seen for so many steps is forgotten.
const MEMORY_STEPS: u32 = 800;
/// Out of sight, the enemy is taken to put this share of an income like ours into troops, in percent.
const ARMING_PERCENT: u64 = 70;
/// Those troops cost no more than this share of ours, in percent, or than so many round trips earn.
const HIDDEN_PERCENT: u64 = 60;
const HIDDEN_TRIPS: u32 = 8;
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
        let is_watched =
            |it: &&world::ForeignBuilding| it.hp.is_some() && world.catalogue.is_depot(it.kind);
        if world.enemy_buildings().any(|it| is_watched(&it)) {
            (self.spied_at, self.hidden_cost) = (world.tick, 0);
        } else if world
            .buildings
            .iter()
            .any(|it| it.hp > 0 && world.catalogue.trains(it.kind, UnitRole::Warrior))
        {
            let earned = u64::from(books.income) * u64::from(ticks) * ARMING_PERCENT / 100;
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

    /// The troops that the enemy is likely to have trained out of sight, and to train within `ticks`.
    pub fn unseen_force(&mut self, ticks: u32) -> Force<'a> {
        let (world, cost) = (self.world, |cx: &Self, kind| cx.books.cost_of(cx.world, kind));
        let ours = world
            .units_of(UnitRole::Warrior)
            .map(|it| cost(self, it.kind))
            .fold(0, u64::saturating_add);
        let hidden = self
            .intel()
            .hidden_cost
            .min((ours * HIDDEN_PERCENT / 100).max(self.books.earnings(HIDDEN_TRIPS)));
        let Some(kind) = self.likely_troop() else { return Force::default() };
        let workers = self.intel.sightings.iter().filter(|it| !it.is_troop).count() as u64;
        // The more they are, the more they get in each other's way.
        let workers = (5 * workers.min(8) + 3 * workers.saturating_sub(8)) / 6;
        let income = if self.intel.has_fog {
            workers.max(u64::from(self.books.income).min(HIDDEN_INCOME))
        } else {
            workers
        };
        let trainers =
            world.enemy_buildings().filter(|it| world.catalogue.trains(it.kind, UnitRole::Warrior));
        let trainers = (trainers.count() as u64).max(self.intel.has_fog.into());
        let capacity = trainers * cost(self, kind) / u64::from(self.books.train_ticks(world, kind));
        let coming = income.min(capacity.max(trainers)).saturating_mul(ticks.into());
        let arms = world.enemies.first().and_then(|&team| world.arms(team, kind));
        Force::default().with_worth(arms, hidden.saturating_add(coming), cost(self, kind))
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
