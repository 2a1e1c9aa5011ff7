//! Buildings that are wanted for where they stand: by fresh food, or on the way to the enemy.

use context::{
    Context, FieldKey, Reason, Route, Source,
    world::{BuildingKindId, Rect, UnitRole},
};

use crate::{Blueprint, ConstructionSettings, bounds::Bounds, wants};

/// How near to food the top left tile of an outpost lies.
const BY_FOOD: u32 = 6;
/// The tiles of food that make the move worth while.
const FIELD_TILES: u32 = 16;
/// How much nearer to the enemy each building on the way must be.
const STRIDE: u32 = 25;

pub(crate) struct Outpost {
    pub(crate) bounds: Bounds,
    pub(crate) reason: Reason,
}

/// The outpost of `kind` that is called for, if any, while the population wants so many.
pub(crate) fn called_for(
    cx: &mut Context,
    settings: &ConstructionSettings,
    blueprint: &Blueprint,
    kind: BuildingKindId,
    wanted: u32,
) -> Option<Outpost> {
    if blueprint.food_tiles.get() == 0 && blueprint.march_tiles.get() == 0 {
        return None;
    }
    // Spent fields must not leave a trail of buildings without end.
    if wanted == 0
        || wants::have(cx, blueprint, kind) > wanted.saturating_mul(2).min(blueprint.most.get())
    {
        return None;
    }
    let mut bounds = Bounds::far(settings);
    let food @ FieldKey { source: Source::Resource(crop), .. } = FieldKey::food(cx.world)? else {
        return None;
    };
    bounds.within.push((food, BY_FOOD));
    bounds.field = Some((crop, FIELD_TILES));
    if let Some(reason) = new_ground(cx, blueprint, kind, wanted) {
        return Some(Outpost { bounds, reason });
    }
    let (enemy, steps) = march(cx, settings, blueprint, kind)?;
    bounds.within.push((enemy, steps.saturating_sub(STRIDE)));
    let reason = Reason::own(format_args!("the nearest is {steps} steps from the enemy"));
    Some(Outpost { bounds, reason })
}

fn new_ground(
    cx: &mut Context,
    blueprint: &Blueprint,
    kind: BuildingKindId,
    wanted: u32,
) -> Option<Reason> {
    let steps = Some(blueprint.food_tiles.get()).filter(|&steps| steps > 0)?;
    let all = footprints(cx, kind);
    let near = all.iter().filter(|&&area| cx.fields.has_food_near(cx.world, area, steps)).count();
    let is_short = 2 * near < all.len().min(wanted as usize);
    is_short
        .then(|| Reason::own(format_args!("{near} of {} within {steps} steps of food", all.len())))
}

/// The field of steps to the enemy and the least that a building of `kind` has on it, if that is too many.
fn march(
    cx: &mut Context,
    settings: &ConstructionSettings,
    blueprint: &Blueprint,
    kind: BuildingKindId,
) -> Option<(FieldKey, u32)> {
    let (world, most) = (cx.world, blueprint.march_tiles.get());
    let warriors = world.units_of(UnitRole::Warrior).count() as u32;
    if most == 0 || warriors < settings.march_warriors.get() {
        return None;
    }
    let route = Route::of(world, UnitRole::Warrior, settings.march_warriors.get());
    let enemy = FieldKey::new(Source::EnemyBuildings, route);
    let areas = footprints(cx, kind).into_iter();
    let (steps, _) = areas.filter_map(|area| cx.fields.approach(world, enemy, area)).min()?;
    (steps > most).then_some((enemy, steps))
}

fn footprints(cx: &Context, kind: BuildingKindId) -> Vec<Rect> {
    let alike = cx.ledger.standing().filter(|(_, building)| building.kind == kind);
    alike.map(|(_, building)| cx.world.footprint(building)).collect()
}
