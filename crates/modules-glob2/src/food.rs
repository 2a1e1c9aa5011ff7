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

/// Whether it spreads over the land and is no food.
pub(crate) fn is_weed(kind: &ResourceKind) -> bool {
    kind.growth == Growth::Spreads && kind.role != ResourceRole::Food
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

/// Each kind of fruit, with its known trees that workers may pick.
pub(crate) struct Trees(Vec<(ResourceId, Vec<Pos>)>);

impl Trees {
    pub(crate) fn to_pick(world: &World) -> Self {
        let may_pick = |&tree: &Pos| !world.map.area(Area::Forbidden).contains(tree);
        let trees = |id| Some((id, world.map.resource(id)?.iter().filter(may_pick).collect()));
        Self(fruits(world).filter_map(trees).collect())
    }

    /// The kinds within `reach` of which `inn` has too little to outbid an enemy who serves them.
    pub(crate) fn lacking(&self, world: &World, inn: &Building, reach: u32) -> u32 {
        let Some(level) = world.catalogue.level(inn.kind, inn.level) else { return 0 };
        let lacking = self.0.iter().filter(|(id, trees)| {
            inn.stock.get(*id) < level.capacity.get(*id).min(2 * u32::from(level.places))
                && trees.iter().any(|&tree| world.grid().distance(inn.pos, tree) <= reach)
        });
        lacking.count() as u32
    }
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
