//! Whether troops have to come before all else.

use context::{Wish, prelude::*};

use super::TrainingSettings;
use crate::trainers;

/// An investment keeps the trainers short for as long as so many steps take, in which the enemy may arm.
const LAG_STEPS: u32 = 110;
/// Workers count for this share of their strength, in percent.
const MILITIA_PERCENT: u32 = 15;
/// An enemy this near to home is upon it.
const NEAR_TILES: u32 = 20;
/// With no more than the first share of an investment lacking, the odds may fall to the second, in percent.
const COMMITMENT: (u64, u32) = (70, 75);
/// The bounds of [`caution`].
const CAUTION: (u32, u32) = (75, 170);
/// Under fog the enemy is taken to have at least so many workers, and more as our army grows.
const HIDDEN_WORKERS: u32 = 9;

/// Tells the other modules whether the town is pressed and whether workers are to fight. Gives the odds at home.
pub(super) fn assess(cx: &mut Context, settings: &TrainingSettings) -> u32 {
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
    let commitment =
        if cx.books.wishes().any(|wish| is_committed(cx, wish)) { COMMITMENT.1 } else { 100 };
    let (odds, bearable) =
        (home_odds(cx), settings.match_percent.share(commitment) * caution(cx) / 100);
    cx.outlook.is_pressed = is_next_door || odds < bearable;
    odds
}

/// The odds at home, if the enemy armed for a while and then came, and we trained only while he walked.
fn home_odds(cx: &mut Context) -> u32 {
    let (world, home) = (cx.world, cx.home().centre());
    let theirs =
        cx.enemy_force(|it| it.is_troop).with(&cx.unseen_force(LAG_STEPS * world.step_ticks()));
    let mut gaps: Vec<_> =
        world.enemy_troops().map(|it| world.grid().distance(home, it.pos)).collect();
    gaps.sort_unstable();
    let steps = gaps
        .get(gaps.len() / 2)
        .copied()
        .unwrap_or_else(|| steps_to(world.grid(), home, cx.enemy_home()));
    let mut ours = cx.force(world.troops()).with(&cx.towers(home, 4));
    let is_ready =
        |it: &(UnitKindId, _)| cx.lack_for_unit(it.0).is_some_and(|it| it.projects.is_empty());
    if let Some((kind, _)) = trainers::warriors(cx).find(is_ready) {
        let (cost, ticks) = (cx.books.cost_of(world, kind), cx.books.train_ticks(world, kind));
        let rate =
            (u64::from(trainers::count(cx)) * cost / u64::from(ticks)).min(cx.books.income.into());
        let warning = u64::from(steps) * u64::from(world.step_ticks());
        ours = ours.with_worth(world.arms(world.team, kind), rate.saturating_mul(warning), cost);
    }
    let militia = if cx.books.workers_fight { 0 } else { MILITIA_PERCENT };
    ours.with_share(&cx.force(world.units_of(UnitRole::Worker)), militia).odds(&theirs)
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

/// Whether `wish` is an investment for which much has been saved up.
fn is_committed(cx: &Context, wish: Wish) -> bool {
    let price = wish.project.price(cx.world);
    wish.priority == Priority::Medium
        && 100 * cx.books.cost(&price.less(&cx.world.treasury))
            < COMMITMENT.0 * cx.books.cost(&price)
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
