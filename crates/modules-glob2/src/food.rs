//! Food, fruit, and those who want for them.

use context::prelude::*;

/// How much food some buildings hold, and have room for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Larder {
    pub(crate) amount: u32,
    pub(crate) capacity: u32,
}

impl Larder {
    pub(crate) fn of<'a>(world: &World, buildings: impl IntoIterator<Item = &'a Building>) -> Self {
        let food =
            |stock: &Stock| crops(world).map(|crop| stock.get(crop)).fold(0, u32::saturating_add);
        buildings.into_iter().fold(Self::default(), |sum, building| {
            let level = world.catalogue.level(building.kind, building.level);
            let capacity = level.map_or(0, |level| food(&level.capacity));
            Self { amount: sum.amount + food(&building.stock), capacity: sum.capacity + capacity }
        })
    }

    /// An inn that is left empty on purpose does not count, unless all are.
    pub(crate) fn of_inns(world: &World) -> Self {
        let is_kept = |inn: &&Building| inn.staff_wanted > 0 || Self::of(world, [*inn]).amount > 0;
        let inns = || world.finished(BuildingRole::Feeds);
        let kept = Self::of(world, inns().filter(is_kept));
        if kept.capacity > 0 { kept } else { Self::of(world, inns()) }
    }

    pub(crate) fn room(self) -> u32 {
        self.capacity.saturating_sub(self.amount)
    }

    pub(crate) fn reason(self) -> Reason {
        Reason::Stock { amount: self.amount, capacity: self.capacity }
    }
}

pub(crate) fn crops(world: &World) -> impl Iterator<Item = ResourceId> {
    let kinds = world.catalogue.resource_kinds();
    kinds.filter(|(_, kind)| kind.role == ResourceRole::Food).map(|(id, _)| id)
}

/// Whether a crop at `pos` regrows. It does when the game finds water at a random offset from it, and no
/// sand at the opposite one. Water that is yet to be discovered counts. `None` if a sample of the offsets
/// finds no water at all.
pub(crate) fn regrows(world: &World, pos: Pos) -> Option<bool> {
    const OFFSETS: [i32; 9] = [0, 3, -3, 6, -6, 9, -9, 12, -12];
    let [water, unknown, sand] =
        [Footing::Water, Footing::Unknown, Footing::Walkable].map(|it| world.map.terrain(it));
    let is_wet = |pos| water.contains(pos) || unknown.contains(pos);
    let offsets = OFFSETS.iter().flat_map(|&dx| OFFSETS.map(|dy| (dx, dy)));
    let mut wet = offsets.filter(|&(dx, dy)| is_wet(pos.offset(dx, dy))).peekable();
    wet.peek()?;
    Some(wet.any(|(dx, dy)| !sand.contains(pos.offset(-dx, -dy))))
}

/// The steps that most workers take to the food that may be harvested.
pub(crate) fn way_to_food(world: &World) -> Option<FieldKey> {
    let route = Route::of_most(world, UnitRole::Worker);
    crops(world).next().map(|crop| FieldKey::new(Source::Resource(crop), route))
}

/// The steps from `building` to that food.
pub(crate) fn haul(cx: &mut Context, building: &Building) -> Option<u32> {
    let (food, area) = (way_to_food(cx.world)?, cx.world.footprint(building));
    cx.approach(food, area).map(|(steps, _)| steps)
}

/// The first level of the kind of building that feeds.
pub(crate) fn new_inn(world: &World) -> Option<&Level> {
    world.catalogue.level(world.catalogue.building_for(BuildingRole::Feeds)?, 0)
}

/// The luxuries that meals can include.
pub(crate) fn fruits(world: &World) -> impl Iterator<Item = ResourceId> {
    let stored = new_inn(world).map(|inn| inn.capacity).unwrap_or_default();
    let luxuries =
        world.catalogue.resource_kinds().filter(|(_, it)| it.role == ResourceRole::Luxury);
    luxuries.map(|(id, _)| id).filter(move |&id| stored.get(id) > 0)
}

/// The units that are hungry and have found nowhere to eat.
pub(crate) fn unfed(world: &World) -> u32 {
    let states = world.units.iter().map(|unit| (unit.condition, unit.job));
    states.filter(|&state| state == (Condition::Hungry, Job::Idle)).count() as u32
}

/// The units that have gone over to other teams for better meals.
pub(crate) fn deserters(world: &World) -> u32 {
    world.tally("deserters")
}
