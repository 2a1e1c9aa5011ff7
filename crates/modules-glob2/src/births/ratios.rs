//! In which proportions units are bred.

use context::prelude::*;

use super::{BirthsSettings, staffing, stage::steps_to_enemy};

/// The sum of the worker and warrior ratios, and the most that requests weigh.
const SHARES: u32 = 8;
/// After each such span, warriors wait for one worker fewer, so that a poor start is not undefended.
const IMPATIENCE_TICKS: u32 = 450;
/// An enemy who is further than this leaves time for more workers.
const NEAR_TILES: u32 = 55;
/// Further swarms and a distant enemy add no first workers past this.
const MOST_FIRST_WORKERS: u32 = 50;
/// More untrained warriors than this would only queue to train.
const MOST_RECRUITS: usize = 18;
/// Fewer workers than this cannot spare the food for an explorer.
const LEAST_WORKERS: u32 = 4;
/// However far the enemy seems, a team past its first workers keeps a warrior for so many.
const WORKERS_PER_GUARD: u32 = 5;
/// Explorers eat twice as often as workers, so it takes this many to keep each further scout.
const WORKERS_PER_SCOUT: u32 = 6;

pub(super) fn choose(
    cx: &mut Context,
    settings: &BirthsSettings,
    lacks_crops: bool,
) -> PerRole<u8> {
    let requested = cx.workforce.ratios(cx.world, SHARES as u8);
    if lacks_crops {
        // Explorers find new fields, or end the game before the old ones do.
        return PerRole { explorers: requested.explorers.min(1), ..PerRole::default() };
    }
    let owned = PerRole::from_fn(|role| cx.world.count(role));
    // With food far from every swarm, a better place has to be found first.
    if owned.explorers == 0
        && owned.workers < settings.explore_from_workers.get()
        && owned.workers >= LEAST_WORKERS
        && staffing::is_stranded(cx)
        && staffing::is_far_from_food(cx)
    {
        return PerRole { explorers: 1, ..PerRole::default() };
    }
    let warriors = warrior_shares(cx, settings, owned);
    let explorers = if lacks_explorers(cx, settings, owned) { SHARES / 2 } else { 0 };
    let growth = PerRole { workers: SHARES - warriors, explorers, warriors };
    let mut ratios = PerRole::from_fn(|role| growth[role] + u32::from(requested[role]));
    // Errands for more explorers wait for the first workers.
    if owned.explorers > 0 && owned.workers < settings.first_workers.get() && !cx.is_opening() {
        ratios.explorers = growth.explorers;
    }
    let is_full = owned.workers >= settings.most_workers.get() && has_recruits_enough(cx.world);
    let cannot_keep =
        warriors == 0 && owned.workers < settings.upkeep_percent.share(owned.warriors + 1);
    if is_full || cannot_keep || owned.warriors >= settings.most_warriors.get() {
        ratios.warriors = 0;
    }
    simplified(ratios)
}

fn warrior_shares(cx: &mut Context, settings: &BirthsSettings, owned: PerRole<u32>) -> u32 {
    let PerRole { workers, warriors, .. } = owned;
    let idle = cx.world.units_of(UnitRole::Worker).filter(|unit| unit.is_free()).count() as u32;
    let is_behind = warriors < settings.match_percent.share(cx.enemy_warriors()).min(workers);
    let has_all_workers = workers >= settings.most_workers.get();
    let has_army_enough =
        has_recruits_enough(cx.world) || workers < settings.upkeep_percent.share(warriors);
    let (first, usual) =
        (settings.first_workers.get(), settings.warrior_percent.share(SHARES).min(SHARES));
    if is_behind && workers >= first / 2 {
        SHARES
    } else if workers >= first && warriors < workers / WORKERS_PER_GUARD {
        usual
    } else if workers < first_workers(cx, settings) || (has_army_enough && !has_all_workers) {
        0
    } else if has_all_workers || idle > settings.idle_percent.share(workers) {
        SHARES
    } else {
        usual
    }
}

fn first_workers(cx: &mut Context, settings: &BirthsSettings) -> u32 {
    let first = settings.first_workers.get();
    let waived = (cx.world.tick / IMPATIENCE_TICKS).min(first / 2);
    let further_swarms = cx.standing(BuildingRole::Breeds).len().saturating_sub(1) as u32;
    let respite = settings.distance_percent.share(steps_to_enemy(cx).saturating_sub(NEAR_TILES));
    let all = first - waived + further_swarms * settings.swarm_workers.get() + respite;
    all.min(first.max(MOST_FIRST_WORKERS)).min(settings.most_workers.get())
}

fn has_recruits_enough(world: &World) -> bool {
    let recruits = world.units_of(UnitRole::Warrior).filter(|it| it.skills[Ability::Fight] == 0);
    world.catalogue.teaches(Ability::Fight) && recruits.count() >= MOST_RECRUITS
}

fn lacks_explorers(cx: &Context, settings: &BirthsSettings, owned: PerRole<u32>) -> bool {
    let (world, first) = (cx.world, settings.explore_from_workers.get());
    if owned.workers < first {
        return false;
    }
    let to_search = (world.grid().area() as u32)
        .div_ceil(settings.tiles_per_explorer.get())
        .min(1 + owned.workers / WORKERS_PER_SCOUT);
    let is_found = world.enemy_buildings().next().is_some();
    owned.explorers < settings.explorers.get().max(if is_found { 0 } else { to_search })
}

/// The same proportions in the smallest numbers, with which a change takes effect soonest.
fn simplified(ratios: PerRole<u32>) -> PerRole<u8> {
    let divides = |&by: &u32| UnitRole::ALL.iter().all(|&role| ratios[role].is_multiple_of(by));
    let divisor = (1..=SHARES).rfind(divides).unwrap_or(1);
    PerRole::from_fn(|role| (ratios[role] / divisor) as u8)
}
