//! How many workers bring food to each building that breeds.

use context::prelude::*;

use super::BirthsSettings;
use crate::food::{self, Larder};

/// A swarm that is further from food gets only the workers that nearer ones leave.
const FOOD_TILES: u32 = 14;
/// A crew is at most this share of the food that there is room for, which leaves the rest to build.
const CREW_FOR_ROOM: Percent = Percent::of::<145>();
/// While there is food, this share of the workers breeds, or works would take them all and growth end.
const LEAST_BREEDING: Percent = Percent::of::<18>();
/// In a team of fewer workers it is this share, since each birth then adds so much.
const YOUNG_WORKERS: u32 = 45;
const YOUNG_BREEDING: Percent = Percent::of::<45>();
/// So many units can take turns at one place in an inn.
const UNITS_PER_PLACE: u32 = 6;

/// Those near food are served first, since a load takes them the least time.
pub(super) fn crews(cx: &mut Context, settings: &BirthsSettings) -> Vec<(Handle, u32, Reason)> {
    let world = cx.world;
    let (spare, reason) =
        want(world, settings).map_or_else(|| unemployed(world, settings), |it| (0, it));
    let swarms = cx.finished(BuildingRole::Breeds).into_iter();
    let (near, far): (Vec<_>, Vec<_>) = swarms.partition(|(_, swarm)| is_near_food(cx, swarm));
    let each = |workers: u32, swarms: &[_]| workers.div_ceil(swarms.len().max(1) as u32);
    let near_crew = settings.workers.clamp(each(spare, &near));
    let (far_crew, far_reason) = if far.is_empty() || is_moving(cx) {
        (0, Reason::own("one nearer to food is being built"))
    } else if near.is_empty() {
        (settings.workers.clamp(each(spare, &far)), reason)
    } else {
        let hired = near.iter().map(|(_, swarm)| u32::from(swarm.staff)).sum();
        let left = spare.saturating_sub((near_crew * near.len() as u32).max(hired));
        (each(left, &far).min(settings.workers.most.get()), Reason::Available { units: left })
    };
    let of_use = |swarm| CREW_FOR_ROOM.share(Larder::of(world, [swarm]).room());
    let near = near.iter().map(|(handle, swarm)| (*handle, near_crew.min(of_use(swarm)), reason));
    near.chain(far.into_iter().map(|(swarm, _)| (swarm, far_crew, far_reason))).collect()
}

fn is_near_food(cx: &mut Context, swarm: &Building) -> bool {
    food::haul(cx, swarm).is_some_and(|steps| steps <= FOOD_TILES)
}

/// Whether no swarm, and no site of one, is near food that is known.
pub(crate) fn is_far_from_food(cx: &mut Context) -> bool {
    cx.standing(BuildingRole::Breeds).iter().all(|(_, swarm)| !is_near_food(cx, swarm))
}

/// Whether the workers have been to the food, and no finished swarm is near it.
pub(super) fn is_stranded(cx: &mut Context) -> bool {
    let swarms = cx.finished(BuildingRole::Breeds);
    Larder::of(cx.world, swarms.iter().map(|(_, swarm)| swarm)).amount > 0
        && swarms.iter().all(|(_, swarm)| !is_near_food(cx, swarm))
}

/// Whether a site near food is in need of the workers.
fn is_moving(cx: &mut Context) -> bool {
    let mut swarms = cx.standing(BuildingRole::Breeds).into_iter();
    swarms.any(|(_, it)| it.phase == Phase::Construction && is_near_food(cx, &it))
}

/// How the units want for food, if they do.
fn want(world: &World, settings: &BirthsSettings) -> Option<Reason> {
    let (units, unfed) = (world.units.len() as u32, food::unfed(world));
    let (larder, places) = (Larder::of_inns(world), places(world));
    if units <= settings.first_workers.get() {
        None
    } else if unfed > settings.unfed_percent.share(units) {
        Some(Reason::Unfed { units: unfed })
    } else if larder.amount < settings.stock_percent.share(larder.capacity) {
        Some(larder.reason())
    } else {
        let is_crowded = places > 0 && units > places * UNITS_PER_PLACE;
        is_crowded.then(|| Reason::own(format_args!("{units} units for {places} places to eat")))
    }
}

/// The places to eat, in the inns that are closed for works and in one that is to come too.
fn places(world: &World) -> u32 {
    let inns = world.buildings.iter().filter(|it| {
        it.phase != Phase::Construction
            && world.catalogue.building_role(it.kind) == BuildingRole::Feeds
    });
    let levels = inns.filter_map(|inn| world.catalogue.level(inn.kind, inn.level));
    levels.chain(food::new_inn(world)).map(|level| u32::from(level.places)).sum()
}

/// The workers whom nothing else employs, or the share that breeding always has.
fn unemployed(world: &World, settings: &BirthsSettings) -> (u32, Reason) {
    let workers = world.units_of(UnitRole::Worker);
    let fit = workers.clone().filter(|unit| unit.condition == Condition::Healthy).count() as u32;
    let employed = workers.filter(|unit| matches!(unit.job, Job::Working(_))).count() as u32;
    let breeding: u32 = world.finished(BuildingRole::Breeds).map(|b| u32::from(b.staff)).sum();
    let spare = settings.busy_percent.share(fit).saturating_sub(employed.saturating_sub(breeding));
    let spare =
        spare.max(if fit < YOUNG_WORKERS { YOUNG_BREEDING } else { LEAST_BREEDING }.share(fit));
    (spare, Reason::Available { units: spare })
}
