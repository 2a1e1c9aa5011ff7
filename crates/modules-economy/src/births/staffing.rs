//! How many workers bring food to each building that breeds.

use context::{
    Context, Reason,
    orders::Handle,
    world::{Building, BuildingRole, Condition, Job, Phase, UnitRole, World},
};

use super::{BirthsSettings, share};
use crate::inns::{food, food_capacity};

/// Those near food are served first, since a load takes them the least time.
pub(super) fn crews(cx: &mut Context, settings: &BirthsSettings) -> Vec<(Handle, u32, Reason)> {
    let (spare, reason) = spare_workers(cx.world, settings);
    let swarms = cx.finished(BuildingRole::Breeds).into_iter();
    let (near, far): (Vec<_>, Vec<_>) =
        swarms.partition(|(_, swarm)| is_near_food(cx, settings, swarm));
    let each = |workers: u32, swarms: &[_]| workers.div_ceil(swarms.len().max(1) as u32);
    let near_crew = settings.workers.clamp(each(spare, &near));
    let world = cx.world;
    let hired = near.iter().map(|(_, swarm)| u32::from(swarm.staff)).sum();
    let (far_crew, far_reason) = if far.is_empty() || is_moving(cx, settings) {
        (0, Reason::own("one nearer to food is being built"))
    } else if near.is_empty() {
        (settings.workers.clamp(each(spare, &far)), reason)
    } else {
        let left = spare.saturating_sub(near_crew.saturating_mul(near.len() as u32).max(hired));
        (each(left, &far).min(settings.workers.most.get()), Reason::Available { units: left })
    };
    let near = near
        .into_iter()
        .map(|(handle, swarm)| (handle, near_crew.min(of_use(world, settings, &swarm)), reason));
    near.chain(far.into_iter().map(|(swarm, _)| (swarm, far_crew, far_reason))).collect()
}

/// The most workers that `swarm` has work for.
fn of_use(world: &World, settings: &BirthsSettings, swarm: &Building) -> u32 {
    let room =
        food_capacity(&world.catalogue, swarm).saturating_sub(food(&world.catalogue, &swarm.stock));
    if settings.room_percent.get() == 0 { u32::MAX } else { share(room, settings.room_percent) }
}

pub(super) fn is_near_food(cx: &mut Context, settings: &BirthsSettings, swarm: &Building) -> bool {
    let steps = settings.food_tiles.get();
    steps == 0 || cx.fields.has_food_near(cx.world, cx.world.footprint(swarm), steps)
}

/// Whether a site near food is in need of the workers.
fn is_moving(cx: &mut Context, settings: &BirthsSettings) -> bool {
    let mut swarms = cx.standing(BuildingRole::Breeds).into_iter();
    swarms.any(|(_, it)| it.phase == Phase::Construction && is_near_food(cx, settings, &it))
}

/// The workers whom nothing else employs; none while units want for food.
fn spare_workers(world: &World, settings: &BirthsSettings) -> (u32, Reason) {
    let unfed = world.units.iter().filter(|unit| unit.is_unfed()).count() as u32;
    if world.units.len() as u32 <= settings.first_workers.get() {
        return unemployed(world, settings);
    }
    if unfed > share(world.units.len() as u32, settings.unfed_percent) {
        return (0, Reason::Unfed { units: unfed });
    }
    let inns = world.finished(BuildingRole::Feeds);
    let amount = inns.clone().map(|inn| food(&world.catalogue, &inn.stock)).sum();
    let capacity = inns.map(|inn| food_capacity(&world.catalogue, inn)).sum();
    if amount < share(capacity, settings.stock_percent) {
        return (0, Reason::Stock { amount, capacity });
    }
    let (units, places) = (world.units.len() as u32, places(world));
    if (1..units).contains(&places.saturating_mul(settings.units_per_place.get())) {
        return (0, Reason::own(format_args!("{units} units for {places} places to eat")));
    }
    unemployed(world, settings)
}

/// The places in the buildings that feed, those closed for works and one more of the first level included.
fn places(world: &World) -> u32 {
    let Some(kind) = world.catalogue.building_for(BuildingRole::Feeds) else { return 0 };
    let inns =
        world.buildings.iter().filter(|it| it.kind == kind && it.phase != Phase::Construction);
    let levels = inns.map(|inn| inn.level).chain([0]);
    levels
        .filter_map(|level| world.catalogue.level(kind, level))
        .map(|it| u32::from(it.places))
        .sum()
}

fn unemployed(world: &World, settings: &BirthsSettings) -> (u32, Reason) {
    let workers = world.units_of(UnitRole::Worker);
    let fit = workers.clone().filter(|unit| unit.condition == Condition::Healthy).count() as u32;
    let employed = workers.filter(|unit| matches!(unit.job, Job::Working(_))).count() as u32;
    let breeding: u32 = world.finished(BuildingRole::Breeds).map(|b| u32::from(b.staff)).sum();
    let spare = share(fit, settings.busy_percent).saturating_sub(employed.saturating_sub(breeding));
    (spare, Reason::Available { units: spare })
}
