//! How many buildings of a kind the team wants and has.

use std::num::NonZero;

use context::{
    Context, FieldKey, Route, Source,
    world::{Ability, BuildingKindId, Condition, Footing, Phase, ResourceRole, TileSet, UnitRole},
};

use crate::{Blueprint, ConstructionSettings, Population};

/// The steps from a building within which food is the town's.
const AROUND_TOWN: u32 = 12;

pub(crate) fn wanted(
    cx: &mut Context,
    settings: &ConstructionSettings,
    blueprint: &Blueprint,
    kind: BuildingKindId,
) -> u32 {
    if (cx.world.map.terrain(Footing::Water).len() as u32) < blueprint.from_water_tiles.get() {
        return 0;
    }
    if has_matured(cx, blueprint, kind) {
        return blueprint.most.get();
    }
    let units = &cx.world.units;
    let population = match blueprint.population {
        Population::Units => units.len(),
        Population::Workers => cx.world.units_of(UnitRole::Worker).count(),
        Population::Warriors => cx.world.units_of(UnitRole::Warrior).count(),
        Population::Recruits => {
            let taught = cx.world.training(Ability::Fight).max(1);
            cx.world
                .units_of(UnitRole::Warrior)
                .filter(|unit| unit.skills[Ability::Fight] < taught)
                .count()
        }
        Population::Patients => {
            units.iter().filter(|unit| unit.condition == Condition::Hurt).count()
        }
        Population::Guests => {
            units.len()
                + units.iter().filter(|unit| unit.is_unfed()).count()
                    * settings.unfed_guests.get() as usize
        }
    };
    let by_population = population as u32 / blueprint.units_per_building.get() + 1;
    let usual = if (units.len() as u32) < blueprint.from_units.get() {
        blueprint.is_essential(cx.world.tick).into()
    } else {
        let limits = by_opening(cx, blueprint).into_iter().chain(by_stock(cx, blueprint, kind));
        limits.fold(by_population, u32::min)
    };
    usual
        .max(by_stranded(cx, blueprint))
        .max(by_excess(cx, blueprint, kind))
        .min(blueprint.most.get())
}

/// The most that are wanted if this is the opening.
fn by_opening(cx: &mut Context, blueprint: &Blueprint) -> Option<u32> {
    let per_building = NonZero::new(blueprint.crop_tiles.get());
    let fed = |cx| per_building.map_or(0, |tiles| crop_tiles(cx) / tiles);
    cx.is_opening().then(|| blueprint.opening_most.get() + fed(cx))
}

/// No more than there are, if those are short of supplies.
fn by_stock(cx: &Context, blueprint: &Blueprint, kind: BuildingKindId) -> Option<u32> {
    let (mut stock, mut capacity) = (0, 0);
    let alike =
        cx.world.buildings.iter().filter(|it| it.kind == kind && it.phase == Phase::Finished);
    for building in alike.filter(|building| building.staff_wanted > 0) {
        stock += u64::from(building.stock.total());
        capacity += u64::from(cx.world.catalogue.level(kind, building.level)?.capacity.total());
    }
    let is_short = 100 * stock < capacity * u64::from(blueprint.stock_percent.get());
    is_short.then(|| have(cx, blueprint, kind))
}

fn crop_tiles(cx: &mut Context) -> u32 {
    let (world, town) = (cx.world, FieldKey::new(Source::OwnBuildings, Route::Straight));
    let Some(town) = cx.fields.get(world, town) else { return 0 };
    let foods = world.catalogue.resource_kinds().filter(|(_, it)| it.role == ResourceRole::Food);
    let tiles = foods.filter_map(|(id, _)| world.map.resource(id)).flat_map(TileSet::iter);
    tiles.filter(|&pos| town.get(pos).is_some_and(|steps| steps <= AROUND_TOWN)).count() as u32
}

fn has_matured(cx: &Context, blueprint: &Blueprint, kind: BuildingKindId) -> bool {
    let mut alike = cx.world.buildings.iter().filter(|building| building.kind == kind);
    alike.any(|building| (1..=building.level.into()).contains(&blueprint.most_from_level.get()))
}

/// One more than are finished, if money lies idle or room runs out.
fn by_excess(cx: &Context, blueprint: &Blueprint, kind: BuildingKindId) -> u32 {
    let (funds, room) = (blueprint.spare_funds.get(), blueprint.spare_room.get());
    let finished = have(cx, blueprint, kind).saturating_sub(sites(cx, kind));
    let is_rich = funds > 0 && cx.funds().total() >= funds.saturating_mul(finished + 1);
    // A limit that is less than the buildings house has reached the game's cap.
    let kinds = cx.world.buildings.iter().filter(|building| building.phase != Phase::Construction);
    let housed = kinds.filter_map(|building| cx.world.catalogue.building(building.kind));
    let housed = housed.map(|kind| kind.houses).fold(0, u32::saturating_add);
    let is_crowded =
        |limit: u32| limit >= housed && limit.saturating_sub(cx.world.population()) < room;
    if is_rich || cx.world.population_limit.is_some_and(is_crowded) { finished + 1 } else { 0 }
}

fn by_stranded(cx: &mut Context, blueprint: &Blueprint) -> u32 {
    let per_building = blueprint.stranded_per_building.get();
    if per_building == 0 || !cx.is_enemy_overseas() {
        return 0;
    }
    let warriors = cx.world.units_of(UnitRole::Warrior);
    warriors.filter(|unit| unit.skills[Ability::Swim] == 0).count() as u32 / per_building + 1
}

/// The buildings of `kind`, sites and ordered sites included.
pub(crate) fn have(cx: &Context, blueprint: &Blueprint, kind: BuildingKindId) -> u32 {
    let standing = cx.ledger.standing().filter(|(_, building)| building.kind == kind);
    let levels = standing.map(|(_, building)| building.level).chain(awaited(cx, kind).map(|()| 0));
    let places = |level| {
        cx.world.catalogue.level(kind, level).map_or(1, |level| u32::from(level.places.max(1)))
    };
    match blueprint.population {
        Population::Guests => levels.map(places).sum::<u32>() / places(0),
        _ => levels.count() as u32,
    }
}

/// The new sites of `kind`, ordered ones included.
pub(crate) fn sites(cx: &Context, kind: BuildingKindId) -> u32 {
    let standing =
        cx.ledger.standing().filter(|(_, b)| b.kind == kind && b.phase == Phase::Construction);
    (standing.count() + awaited(cx, kind).count()) as u32
}

pub(crate) fn awaited(cx: &Context, kind: BuildingKindId) -> impl Iterator<Item = ()> {
    cx.ledger.awaited().filter(move |&(ordered, _)| ordered == kind).map(drop)
}
