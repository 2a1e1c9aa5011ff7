//! How many buildings of a kind the team wants and has.

use context::prelude::*;

use crate::{Blueprint, Population, refusal::Limit};

/// The steps from a building within which a field is the town's.
const AROUND_TOWN: u32 = 12;

/// How many are wanted, and what keeps that from being more.
pub(crate) fn wanted(
    cx: &mut Context,
    blueprint: &Blueprint,
    kind: BuildingKindId,
) -> (u32, Limit) {
    let (world, most) = (cx.world, blueprint.most.get());
    let is_for_water = world.catalogue.building_role(kind) == BuildingRole::Trains(Ability::Swim);
    if is_for_water && world.map.terrain(Footing::Water).is_empty() {
        return (0, Limit::Water);
    }
    if has_matured(world, blueprint, kind) {
        return (most, Limit::Most);
    }
    let (usual, limit) = by_population(cx, blueprint, kind);
    let needs = by_stranded(cx, blueprint).into_iter().chain(by_excess(cx, blueprint, kind));
    (needs.fold(usual, u32::max).min(most), limit)
}

fn by_population(cx: &mut Context, blueprint: &Blueprint, kind: BuildingKindId) -> (u32, Limit) {
    let world = cx.world;
    if (world.units.len() as u32) < blueprint.from_units.get() {
        // It is better placed once its supply is found, so it waits for that for as long again.
        let is_known = |(_, id)| world.map.resource(id).is_some_and(|tiles| !tiles.is_empty());
        let is_blind = world.catalogue.building_role(kind) == BuildingRole::Feeds
            && !blueprint.supply(&world.catalogue).is_none_or(is_known);
        return (
            blueprint.is_essential(world.tick / if is_blind { 2 } else { 1 }).into(),
            Limit::Units,
        );
    }
    let called_for = count(world, blueprint.population) / blueprint.units_per_building.get() + 1;
    let opening = by_opening(cx, blueprint).map(|most| (most, Limit::Opening));
    let stock = by_stock(cx, blueprint, kind).map(|most| (most, Limit::Stock));
    let lower = |a: (u32, Limit), b: (u32, Limit)| if b.0 < a.0 { b } else { a };
    opening.into_iter().chain(stock).fold((called_for, Limit::Population), lower)
}

fn count(world: &World, population: Population) -> u32 {
    let those = |test: fn(&&Unit) -> bool| world.units.iter().filter(test).count() as u32;
    match population {
        Population::Units => those(|_| true),
        Population::Workers => world.count(UnitRole::Worker),
        Population::Warriors => world.count(UnitRole::Warrior),
        Population::Patients => those(|unit| unit.condition == Condition::Hurt),
        Population::Guests => {
            those(|_| true) + those(|it| (it.condition, it.job) == (Condition::Hungry, Job::Idle))
        }
        Population::Recruits => {
            let (warriors, taught) =
                (world.units_of(UnitRole::Warrior), world.training(Ability::Fight));
            warriors.filter(|unit| unit.skills[Ability::Fight] < taught.max(1)).count() as u32
        }
    }
}

/// The most that are wanted if this is the opening.
fn by_opening(cx: &mut Context, blueprint: &Blueprint) -> Option<u32> {
    let supplied = |cx: &mut Context| {
        let ((_, crop), tiles) =
            (blueprint.supply(&cx.world.catalogue)?, blueprint.crop_tiles.get()?);
        Some(cx.around_town(crop, AROUND_TOWN).count() as u32 / tiles)
    };
    cx.is_opening().then(|| blueprint.opening_most.get() + supplied(cx).unwrap_or(0))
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

fn has_matured(world: &World, blueprint: &Blueprint, kind: BuildingKindId) -> bool {
    let mut alike = world.buildings.iter().filter(|building| building.kind == kind);
    blueprint.most_from_level.get().is_some_and(|top| alike.any(|it| u32::from(it.level) >= top))
}

/// One more than are finished, if money lies idle or room runs out.
fn by_excess(cx: &Context, blueprint: &Blueprint, kind: BuildingKindId) -> Option<u32> {
    let next = || have(cx, blueprint, kind).saturating_sub(sites(cx, kind)) + 1;
    let is_rich = |funds: u32| cx.funds().total() >= funds.saturating_mul(next());
    let is_crowded = |room| spare_room(cx.world).is_some_and(|left| left < room);
    let (funds, room) = (blueprint.spare_funds.get(), blueprint.spare_room.get());
    (funds.is_some_and(is_rich) || room.is_some_and(is_crowded)).then(next)
}

/// What the population limit leaves, unless it is less than the buildings house, and so at the game's cap.
fn spare_room(world: &World) -> Option<u32> {
    let built = world.buildings.iter().filter(|building| building.phase != Phase::Construction);
    let rooms = built.filter_map(|building| Some(world.catalogue.building(building.kind)?.houses));
    let housed = rooms.fold(0, u32::saturating_add);
    Some(world.population_limit.filter(|&it| it >= housed)?.saturating_sub(world.population()))
}

/// As many as the warriors call for who cannot take the route to the enemy.
fn by_stranded(cx: &mut Context, blueprint: &Blueprint) -> Option<u32> {
    let (per_building, route) = (blueprint.stranded_per_building.get()?, cx.route_to_enemy());
    let stranded = cx.world.units_of(UnitRole::Warrior).filter(|unit| !route.suits(unit));
    (route != Route::Walking).then(|| stranded.count() as u32 / per_building + 1)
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
