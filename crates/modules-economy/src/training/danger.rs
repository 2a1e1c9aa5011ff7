//! Whether troops have to come before all else.

use context::{Sighting, prelude::*};

use super::TrainingSettings;
use crate::trainers;

/// An enemy this near to home is upon it.
const NEAR_TILES: u32 = 20;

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
    cx.books.are_duels = are_deadly;
    cx.books.workers_fight = !has_warriors
        || is_next_door
        || (are_deadly && is_upon_us && cx.outlook.is_pressed)
        || (are_armed && is_worker_rush(cx));
    let is_near =
        |it: &Sighting| it.is_troop && steps_to(world.grid(), it.unit.pos, home) <= NEAR_TILES;
    let ours = cx.force(world.troops()).with(&cx.towers(home.centre(), 4));
    let odds = ours.odds(&cx.enemy_force(is_near));
    cx.outlook.is_pressed =
        is_next_door || odds < settings.match_percent.get() || cx.books.agenda.arms_first;
    odds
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
