//! Whether troops have to come before all else.

use context::prelude::*;

use super::TrainingSettings;
use super::forecast::{Forecast, Investment};
use crate::trainers;

/// An enemy this near to home is upon it.
const NEAR_TILES: u32 = 20;
const FAR_TILES: u32 = 30;
/// So many workers come first even when the town is pressed, and one more for each warrior after the first
/// few: a town that only arms falls behind.
const LEAST_WORKERS: u32 = 6;
const FIRST_WARRIORS: u32 = 4;
/// Up to so many, a worker is worth a risk if he adds this share of a gatherer, in percent.
const OPENING_WORKERS: u32 = 11;
const PAYING_PERCENT: u32 = 60;
/// Fewer of the enemy's workers than this in sight say nothing of how many he has.
const STRAY_WORKERS: u32 = 4;
/// The bounds of [`caution`].
const CAUTION: (u32, u32) = (85, 130);
/// Under fog the enemy is taken to have at least so many workers, and more as our army grows.
const HIDDEN_WORKERS: u32 = 9;

/// What the town can afford besides troops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Leeway {
    Nothing,
    Workers,
    #[default]
    Projects,
}

/// Tells the other modules whether the town is pressed and whether workers are to fight. Gives the odds at home.
pub(super) fn assess(cx: &mut Context, settings: &TrainingSettings) -> (u32, Leeway) {
    let (world, home) = (cx.world, cx.home());
    let workers = || cx.books.troops.iter().filter(|it| world.catalogue.is_worker(it.0));
    // Where one blow kills, numbers and the first blow count for more than any troop's price shows.
    let are_deadly = workers()
        .filter_map(|it| world.arms(world.team, it.0))
        .any(|it| it.damage_to(&it) >= it.hp);
    let (are_armed, has_warriors) =
        (workers().next().is_some(), trainers::warriors(cx).next().is_some());
    let is_next_door = are_deadly && is_within(cx, settings.rush_tiles.get());
    let is_upon_us =
        world.enemy_troops().any(|it| steps_to(world.grid(), it.pos, home) <= NEAR_TILES);
    cx.books.workers_fight = !has_warriors
        || is_next_door
        || (are_deadly && is_upon_us && cx.outlook.is_pressed)
        || (are_armed && is_worker_rush(cx));
    let (forecast, caution) = (Forecast::new(cx), caution(cx));
    let (odds, bearable) = (forecast.odds(cx, worker(cx)), settings.match_percent.share(caution));
    cx.outlook.is_pressed = is_next_door || odds < bearable;
    let leeway = match project(cx) {
        _ if cx.outlook.is_pressed => Leeway::Nothing,
        Some(project) if forecast.odds(cx, project) < bearable => Leeway::Workers,
        _ => Leeway::Projects,
    };
    (odds, leeway)
}

/// Whether a worker comes first although the town is pressed: one of the first few, or one who soon
/// repays his price while the enemy is far and has as many.
pub(super) fn is_worker_due(cx: &Context, have: u32) -> bool {
    let (world, home) = (cx.world, cx.home());
    let least = LEAST_WORKERS + world.count(UnitRole::Warrior).saturating_sub(FIRST_WARRIORS);
    let seen = world.enemy_units(UnitRole::Worker).count() as u32;
    let is_far = || world.enemy_troops().all(|it| steps_to(world.grid(), it.pos, home) > FAR_TILES);
    let is_opening = have < OPENING_WORKERS && (seen < STRAY_WORKERS || have <= seen);
    have < least || (is_opening && cx.books.marginal_percent >= PAYING_PERCENT && is_far())
}

fn worker(cx: &Context) -> Investment {
    let kinds = cx.world.catalogue.unit_kinds().filter(|it| it.1.role == UnitRole::Worker);
    let offers =
        kinds.map(|(id, _)| (cx.books.cost_of(cx.world, id), cx.books.train_ticks(cx.world, id)));
    let (cost, ticks) = offers.min().unwrap_or_default();
    Investment { cost, percent: cx.books.marginal_percent.into(), ticks }
}

/// The dearest that is wished for and can wait.
fn project(cx: &Context) -> Option<Investment> {
    let wishes = cx.books.wishes().filter(|it| it.priority == Priority::Medium);
    let cost = wishes.map(|it| cx.books.cost(&it.project.price(cx.world))).max()?;
    Some(Investment { cost, ..Investment::default() })
}

/// In percent. The side with more workers wins the long game, and so plays safe; the other has to dare.
fn caution(cx: &mut Context) -> u32 {
    let (world, intel) = (cx.world, cx.intel());
    let seen = intel.sightings().iter().filter(|it| world.catalogue.is_worker(it.unit.kind)).count()
        as u32;
    let theirs = seen.max(if intel.has_fog() {
        HIDDEN_WORKERS + world.count(UnitRole::Warrior) / 2
    } else {
        1
    });
    let ratio = (100 * world.count(UnitRole::Worker) / theirs).min(200);
    (ratio * ratio / 100).clamp(CAUTION.0, CAUTION.1)
}

/// Whether the enemy is coming with workers, and more of them than a scout or our warriors account for.
fn is_worker_rush(cx: &mut Context) -> bool {
    let (world, home, base) = (cx.world, cx.home(), cx.enemy_home());
    let is_coming = |pos| {
        steps_to(world.grid(), pos, home) <= NEAR_TILES.max(steps_to(world.grid(), pos, base))
    };
    let coming = world
        .enemy_troops()
        .filter(|it| world.catalogue.is_worker(it.kind) && is_coming(it.pos))
        .count();
    let warriors =
        world.enemy_units(UnitRole::Warrior).count() + 2 * world.count(UnitRole::Warrior) as usize;
    coming > warriors.max(cx.intel().has_fog().into())
}

/// Whether the enemy's home is fewer `steps` from the town than this.
fn is_within(cx: &mut Context, steps: u32) -> bool {
    let (world, enemy) = (cx.world, cx.enemy_home());
    world.town().any(|area| steps_to(world.grid(), area.origin, enemy) < steps)
        && cx.is_within(steps.saturating_sub(1), FieldKey::town(Route::Walking), enemy)
}
