//! What a game has to show its players for their orders to work.

use std::collections::BTreeSet;

use context::orders::{Order, Player};
use context::world::{
    Building, BuildingId, BuildingKindId, BuildingRole, FlagRole, Footing, Job, Phase, Pos, World,
};

use crate::oracle;

/// How long an order may take to show. It is a controller's default.
const PATIENCE_TICKS: u32 = 300;
/// Long enough for a starting town to move and work.
const LEAST_TICKS: u32 = 100;

/// Checks that `world` does not contradict itself.
///
/// # Panics
/// At an unknown kind or level, a piece off the map, an id that two buildings have, a job at a
/// building that is not shown, or the team among its own enemies or among the foreigners.
#[track_caller]
pub fn check_world(world: &World) {
    let World { catalogue, team, tick, .. } = world;
    let on_map = |pos: Pos| world.grid().normalize(pos).is_some();
    let is_known = |kind, level| {
        let is_flag = matches!(catalogue.building_role(kind), BuildingRole::Flag(_));
        is_flag || catalogue.level(kind, level).is_some()
    };
    let check = |holds: bool, fault: &str, piece: &dyn std::fmt::Debug| {
        assert!(holds, "at tick {tick}, {fault}: {piece:?}");
    };
    let mut ids = BTreeSet::new();
    for it in &world.buildings {
        check(
            is_known(it.kind, it.level),
            "a building's kind or level is not in the catalogue",
            it,
        );
        check(on_map(it.pos), "a building is off the map", it);
        check(ids.insert(it.id), "two buildings have one id", it);
    }
    for it in &world.units {
        check(catalogue.unit(it.kind).is_some(), "a unit's kind is not in the catalogue", it);
        check(on_map(it.pos), "a unit is off the map", it);
        let is_shown = !matches!(it.job, Job::Working(id) if !ids.contains(&id));
        check(is_shown, "a unit works for a building that is not shown", it);
    }
    for it in &world.foreign_buildings {
        check(
            is_known(it.kind, it.level),
            "a building's kind or level is not in the catalogue",
            it,
        );
        check(on_map(it.pos) && it.team != *team, "a foreign building is ours or off the map", it);
    }
    for it in &world.foreign_units {
        check(catalogue.unit(it.kind).is_some(), "a unit's kind is not in the catalogue", it);
        check(on_map(it.pos) && it.team != *team, "a foreign unit is ours or off the map", it);
    }
    check(!world.enemies.contains(team), "the team is its own enemy", &world.enemies);
}

/// Checks that an adapter keeps the contract. `tick` plays one tick of your game, with the given
/// player in the bot's place.
///
/// That player checks each world with [`check_world`]. It raises a war flag, staffs, moves and
/// removes it, and orders a site, where the game has such kinds, room and money.
///
/// # Panics
/// If a world contradicts itself, if time stands still or runs backwards, or if an order does not
/// show as it was given within 300 ticks.
pub fn check_adapter(mut tick: impl FnMut(&mut Inspector)) {
    let mut inspector = Inspector { now: None, step: 0, awaited: None, flag: None };
    let mut played = 0;
    while inspector.step < STEPS || inspector.awaited.is_some() || played < LEAST_TICKS {
        let before = inspector.now;
        tick(&mut inspector);
        assert!(inspector.now > before, "the player was not asked, or the tick stayed {before:?}");
        played += 1;
    }
}

const STEPS: u32 = 5;

/// The player of [`check_adapter`].
#[derive(Debug)]
pub struct Inspector {
    now: Option<u32>,
    step: u32,
    /// The last order and its tick, until it shows.
    awaited: Option<(Order, u32)>,
    flag: Option<BuildingId>,
}

impl Inspector {
    fn order(&self, world: &World) -> Option<Order> {
        let kind = world.catalogue.building_for(BuildingRole::Flag(FlagRole::War));
        let start = world.grid().normalize(world.start).expect("the start is on the map");
        Some(match self.step {
            0 => Order::RaiseFlag { kind: kind?, pos: start, staff: 1, radius: 2 },
            1 => Order::SetStaff { id: self.flag?, staff: 2 },
            2 => Order::MoveFlag { id: self.flag?, pos: world.grid().neighbours(start).next()? },
            3 => Order::Remove { id: self.flag? },
            _ => {
                let (kind, pos) = site(world)?;
                Order::Build { kind, pos, staff: 1, staff_after: 0 }
            }
        })
    }

    fn has_shown(&mut self, order: &Order, world: &World) -> bool {
        let find = |test: &dyn Fn(&Building) -> bool| world.buildings.iter().find(|it| test(it));
        let flag = find(&|it| Some(it.id) == self.flag);
        match *order {
            Order::RaiseFlag { kind, pos, staff, radius } => {
                let asked = (kind, pos, staff, radius);
                let flag = find(&|it| (it.kind, it.pos, it.staff_wanted, it.radius) == asked);
                self.flag = flag.map(|flag| flag.id);
                flag.is_some()
            }
            Order::SetStaff { staff, .. } => flag.is_some_and(|flag| flag.staff_wanted == staff),
            Order::MoveFlag { pos, .. } => flag.is_some_and(|flag| flag.pos == pos),
            Order::Build { kind, pos, .. } => {
                find(&|it| (it.kind, it.pos) == (kind, pos)).is_some()
            }
            _ => flag.is_none_or(|flag| flag.phase == Phase::Demolition),
        }
    }
}

impl Player for Inspector {
    fn next_order(&mut self, world: &World) -> Option<Order> {
        assert!(self.now <= Some(world.tick), "the tick went back to {}", world.tick);
        self.now = Some(world.tick);
        check_world(world);
        if let Some((order, given)) = self.awaited.take() {
            if !self.has_shown(&order, world) {
                assert!(world.tick - given <= PATIENCE_TICKS, "{order:?} did not show");
                self.awaited = Some((order, given));
            }
            return None;
        }
        let order = (self.step < STEPS).then(|| self.order(world))?;
        self.step += 1;
        self.awaited = order.clone().map(|order| (order, world.tick));
        order
    }
}

/// The first kind that the team can build now, with the free place nearest to its start.
fn site(world: &World) -> Option<(BuildingKindId, Pos)> {
    let mut taken = world.map.terrain(Footing::Buildable).clone();
    taken.invert();
    taken.union_with(&context::Route::Walking.obstacles(world));
    taken.extend(world.units.iter().map(|unit| unit.pos));
    world.catalogue.building_kinds().find_map(|(id, kind)| {
        let is_affordable = kind.price.less(&world.treasury).total() == 0;
        let area =
            kind.levels.first().filter(|_| is_affordable && world.has_each(&kind.requires))?;
        let area = area.footprint(Pos::default());
        let origins = oracle::origins(&taken, area.width, area.height).into_iter();
        Some((id, origins.min_by_key(|&pos| world.grid().distance(pos, world.start))?))
    })
}
