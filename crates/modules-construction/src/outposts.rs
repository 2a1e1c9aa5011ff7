//! Buildings that are wanted for where they stand: by a fresh field, or on the way to the enemy.

use context::prelude::*;

use crate::{Blueprint, ConstructionSettings, placement::Bounds, round::Plan, wants};

/// How near to its field the top left tile of an outpost lies.
const BY_FIELD: u32 = 6;
/// The tiles of a field that make the move worth while.
const FIELD_TILES: usize = 16;
/// The warriors that it takes to build on the way to the enemy.
const MARCH_WARRIORS: u32 = 20;
/// How much nearer to the enemy each building on the way must be.
const STRIDE: u32 = 25;

/// Where an outpost of `kind` is called for and why, if one is while the population wants so many.
pub(crate) fn called_for(
    cx: &mut Context,
    settings: &ConstructionSettings,
    (kind, blueprint): Plan,
    wanted: u32,
) -> Option<(Bounds, Reason)> {
    blueprint.food_tiles.get().or(blueprint.march_tiles.get())?;
    // Spent fields must not leave a trail of buildings without end.
    let most = wanted.saturating_mul(2).min(blueprint.most.get());
    if wanted == 0 || wants::have(cx, blueprint, kind) > most {
        return None;
    }
    let (name, crop) = blueprint.supply(&cx.world.catalogue)?;
    let supply = way_to_supply(cx.world, blueprint)?;
    let mut bounds = Bounds::far(settings);
    (bounds.within, bounds.field) = (vec![(supply, BY_FIELD)], Some((crop, FIELD_TILES)));

    let alike = cx.ledger.standing().filter(|(_, building)| building.kind == kind);
    let all: Vec<_> = alike.map(|(_, building)| cx.world.footprint(building)).collect();
    if let Some(steps) = blueprint.food_tiles.get() {
        let near = all.iter().filter(|&&area| cx.is_within(steps, supply, area)).count();
        let needed = all.len().min(wanted as usize);
        if near < if cx.outlook.is_hungry { needed } else { needed.div_ceil(2) } {
            if near == 0 {
                // Any place by the field is better than none.
                bounds = Bounds::cramped(settings);
                (bounds.within, bounds.field) = (vec![(supply, steps)], Some((crop, FIELD_TILES)));
            }
            let all = all.len();
            return Some((
                bounds,
                Reason::own(format_args!("{near} of {all} within {steps} steps of {name}")),
            ));
        }
    }
    let (enemy, steps) = march(cx, &all, blueprint.march_tiles.get()?)?;
    bounds.within.push((enemy, steps.saturating_sub(STRIDE)));
    Some((bounds, Reason::own(format_args!("the nearest is {steps} steps from the enemy"))))
}

/// The steps that most workers take to the supply of `blueprint`.
pub(crate) fn way_to_supply(world: &World, blueprint: &Blueprint) -> Option<FieldKey> {
    let (_, crop) = blueprint.supply(&world.catalogue)?;
    Some(FieldKey::new(Source::Resource(crop), Route::of_most(world, UnitRole::Worker)))
}

/// The field of steps to the enemy and the least that one of `areas` has on it, if that is over `most`.
fn march(cx: &mut Context, areas: &[Rect], most: u32) -> Option<(FieldKey, u32)> {
    if cx.world.count(UnitRole::Warrior) < MARCH_WARRIORS {
        return None;
    }
    let route = Route::of(cx.world, UnitRole::Warrior, MARCH_WARRIORS);
    let enemy = FieldKey::new(Source::EnemyBuildings, route);
    let (steps, _) = areas.iter().filter_map(|&area| cx.approach(enemy, area)).min()?;
    (steps > most).then_some((enemy, steps))
}
