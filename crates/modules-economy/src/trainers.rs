//! What the team's trainers turn out.

use context::prelude::*;

/// The kinds of troop that are no workers, the best first, each with its worth.
pub(crate) fn warriors<'a>(cx: &'a Context) -> impl Iterator<Item = (UnitKindId, u32)> + 'a {
    cx.books.troops.iter().copied().filter(|it| !cx.world.catalogue.is_worker(it.0))
}

/// The workers that the team has or is getting, and those that it wants.
pub(crate) fn hands(cx: &Context) -> (u32, u32) {
    let world = cx.world;
    let trainees = world.buildings.iter().filter_map(Building::trainee);
    let kinds = world.units.iter().map(|unit| unit.kind).chain(trainees);
    let kinds = kinds.chain(cx.ledger.trainees().map(|(_, kind)| kind));
    let have = kinds.filter(|&kind| world.catalogue.is_worker(kind)).count() as u32;
    (have, cx.workforce.claimed(UnitRole::Worker).max(1))
}

pub(crate) fn cheapest_worker(cx: &Context) -> Option<UnitKindId> {
    let kinds = cx.world.catalogue.unit_kinds().filter(|it| it.1.role == UnitRole::Worker);
    kinds.map(|it| it.0).min_by_key(|&id| cx.books.cost_of(cx.world, id))
}

/// What a building of `kind` will train next: a worker if it `may`, or else the best warrior that it can.
pub(crate) fn next_unit(cx: &Context, kind: BuildingKindId, may: Trains) -> Option<UnitKindId> {
    let (world, trains) = (cx.world, &cx.world.catalogue.building(kind)?.trains);
    let worker =
        trains.iter().copied().find(|&id| may == Trains::All && world.catalogue.is_worker(id));
    let is_open = |id: &_| {
        trains.contains(id) && world.catalogue.unit(*id).is_some_and(|it| world.may_train(it))
    };
    worker.or_else(|| warriors(cx).map(|it| it.0).find(is_open))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trains {
    All,
    Warriors,
}

impl Trains {
    /// All, while workers are lacking.
    pub(crate) fn by_need(cx: &Context) -> Self {
        let (have, wanted) = hands(cx);
        if have < wanted { Self::All } else { Self::Warriors }
    }
}

/// How many of the team's buildings and sites train warriors.
pub(crate) fn count(cx: &Context) -> u32 {
    cx.holdings().filter(|&kind| cx.world.catalogue.trains(kind, UnitRole::Warrior)).count() as u32
}

/// The price of the first kind of building that does.
pub(crate) fn price(catalogue: &Catalogue) -> Stock {
    let trainer = catalogue.building_kinds().find(|it| catalogue.trains(it.0, UnitRole::Warrior));
    trainer.map(|it| it.1.price).unwrap_or_default()
}
