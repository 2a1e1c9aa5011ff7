//! When trainers are due where a worker kills another at a blow. There a single unit decides too much
//! for a projection to tell.

use context::prelude::*;

use super::plan::Timing;
use super::town::Town;

/// While workers are the troops, a trainer needs this share of its cost in hand, in percent: the first,
/// and one more while that is being built.
const FIRST_PERCENT: u64 = 140;
const FURTHER_PERCENT: u64 = 150;
/// One builds while so many gather: at peace, and while they fight.
const GATHERERS: [u32; 2] = [1, 2];

/// The next trainer's timing in place of the `planned` one. It has this `cost`.
pub(super) fn trainer(cx: &Context, town: &Town, cost: u64, planned: Timing) -> Timing {
    let (world, fight) = (cx.world, cx.books.workers_fight);
    let (workers, has) =
        (world.count(UnitRole::Worker), |percent| town.assets.means >= percent * cost);
    let is_building =
        cx.ledger.awaited().next().is_some() || world.buildings.iter().any(|it| it.phase.is_site());
    let is_even = workers + 1 >= world.enemy_units(UnitRole::Worker).count() as u32;
    let is_affordable = !fight || (has(100) && is_arming(world)) || (has(FIRST_PERCENT) && is_even);
    match planned {
        _ if !cx.books.are_duels => planned,
        _ if town.trainers.is_empty() => {
            Timing::FromSpan((!is_affordable || workers <= GATHERERS[usize::from(fight)]).into())
        }
        Timing::FromSpan(0) if fight && is_building && !has(FURTHER_PERCENT) => Timing::FromSpan(1),
        _ => planned,
    }
}

/// Whether the enemy has a trainer of warriors, or is seen to build one.
fn is_arming(world: &World) -> bool {
    let begun = world.foreign_units.iter().filter_map(|it| match it.activity?.action {
        Action::Build { kind, .. } if world.enemies.contains(&it.team) => Some(kind),
        _ => None,
    });
    let mut kinds = world.enemy_buildings().map(|it| it.kind).chain(begun);
    kinds.any(|kind| world.catalogue.trains(kind, UnitRole::Warrior))
}
