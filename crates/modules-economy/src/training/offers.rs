//! What could be trained now, and which troop of that is best.

use context::prelude::*;

use crate::trainers;

/// A kind that is worth less than this share of the best that can be trained waits for idle money, in percent.
const PASSABLE_PERCENT: u32 = 75;
/// A kind is worth half as much if it has to be waited for during so many trips: the second while pressed.
const PATIENCE_TRIPS: [u64; 2] = [8, 3];

/// A unit that could be ordered now.
#[derive(Clone, Copy)]
pub(super) struct Offer<'a> {
    pub(super) trainer: Handle,
    pub(super) id: UnitKindId,
    pub(super) kind: &'a UnitKind,
}

/// What the idle buildings can train, within the prerequisites and the population limit.
pub(super) fn all<'a>(cx: &Context<'a>) -> Vec<Offer<'a>> {
    let (world, ledger) = (cx.world, &*cx.ledger);
    let ordered =
        ledger.trainees().filter_map(|(_, id)| Some(world.catalogue.unit(id)?.population));
    let room = world.room().map_or(u32::MAX, |room| ordered.fold(room, u32::saturating_sub));
    let idle =
        ledger.standing().filter(|&(handle, it)| it.activity.is_none() && ledger.is_idle(handle));
    let offers = idle.flat_map(|(trainer, building)| {
        let ids = world.catalogue.building(building.kind).into_iter().flat_map(|kind| &kind.trains);
        ids.filter_map(move |&id| Some(Offer { trainer, id, kind: world.catalogue.unit(id)? }))
    });
    let is_open = |Offer { kind, .. }: &Offer| {
        kind.population <= room
            && world.may_train(kind)
            && cx.books.can_afford_in_time(world, &kind.price)
    };
    offers.filter(is_open).collect()
}

/// The best warrior that one of the team's finished buildings may train, busy or not, with its worth.
pub(super) fn best_warrior<'a>(cx: &Context<'a>) -> Option<(&'a UnitKind, u32)> {
    let (world, catalogue) = (cx.world, &cx.world.catalogue);
    let finished = world.buildings.iter().filter(|it| it.phase == Phase::Finished);
    let is_trained = |id| {
        finished
            .clone()
            .filter_map(|it| catalogue.building(it.kind))
            .any(|it| it.trains.contains(&id))
    };
    trainers::warriors(cx).find_map(|(id, worth)| {
        Some((catalogue.unit(id).filter(|it| world.may_train(it) && is_trained(id))?, worth))
    })
}

/// Whether one more `worker` leaves room for the next warrior of each trainer. Where houses are slow
/// to build, room is scarcer than money.
pub(super) fn leaves_room(cx: &Context, worker: &UnitKind) -> bool {
    let warrior = best_warrior(cx).map_or(0, |it| it.0.population);
    let needed = warrior.saturating_mul(trainers::count(cx)).saturating_add(worker.population);
    cx.world.room().is_none_or(|room| room >= needed)
}

/// The best troop among `offers`, unless money is short and a much better one can be had elsewhere.
pub(super) fn troop<'a>(cx: &Context<'a>, offers: &[Offer<'a>]) -> Option<Offer<'a>> {
    let (funds, is_pressed, best) =
        (cx.funds(), cx.outlook.is_pressed, best_warrior(cx).map_or(0, |it| it.1));
    let on_offer = |(id, worth)| Some((*offers.iter().find(|it| it.id == id)?, worth));
    let is_passable = |&(Offer { kind, .. }, worth): &(Offer, u32)| {
        let is_spare = funds.less(&kind.price.plus(&kind.price)).covers(&kind.price);
        100 * worth >= PASSABLE_PERCENT * best || (3 * worth >= best && (is_spare || is_pressed))
    };
    let warriors: Vec<_> =
        trainers::warriors(cx).filter_map(on_offer).filter(is_passable).collect();
    if warriors.is_empty() {
        let are_needed = are_workers_needed(cx);
        let mut workers = cx
            .books
            .troops
            .iter()
            .copied()
            .filter(|it| are_needed && cx.world.catalogue.is_worker(it.0));
        return workers.find_map(on_offer).map(|it| it.0);
    }
    // Money that is saved up is not lost, unless it lies idle while another resource is waited for.
    let patience =
        u64::from(cx.books.trip_ticks().max(1)) * PATIENCE_TRIPS[usize::from(is_pressed)];
    let net_worth = |&(Offer { kind, .. }, worth): &(Offer, u32)| {
        let lack = kind.price.less(&funds);
        let usual =
            if is_pressed { 0 } else { cx.books.cost(&lack) / u64::from(cx.books.income.max(1)) };
        let wait = cx.books.ticks_to_gather(&lack).saturating_sub(usual);
        100 * u64::from(worth) * patience / (patience + wait)
    };
    warriors.into_iter().rev().max_by_key(net_worth).map(|it| it.0)
}

/// Whether workers are to be trained as troops: for want of others, to match the enemy's, or with money
/// that the next warrior can spare.
fn are_workers_needed(cx: &Context) -> bool {
    let (world, (have, wanted)) = (cx.world, trainers::hands(cx));
    let raiders = world.enemy_troops().filter(|it| world.catalogue.is_worker(it.kind)).count();
    let guards = have.saturating_sub(wanted) + 2 * world.count(UnitRole::Warrior);
    let is_spare = best_warrior(cx).is_none_or(|it| cx.funds().total() > it.0.price.total());
    let is_due = cx.outlook.is_pressed && (is_spare || guards as usize <= raiders);
    cx.books.workers_fight && (is_due || trainers::warriors(cx).next().is_none())
}
