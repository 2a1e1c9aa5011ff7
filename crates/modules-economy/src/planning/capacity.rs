//! When the first trainer of warriors is due, and each further one.

use context::{Lack, Wish, prelude::*};

use super::{Output, PlanningSettings, wish};
use crate::trainers;

/// A further trainer has to be busy for this share of the time, in percent.
const BUSY_PERCENT: u64 = 75;
/// What is left to gather has to be so many times the cost of all the trainers.
const RESERVES: u64 = 5;
/// Two workers gather while one builds.
const LEAST_WORKERS: u32 = 3;

/// Whether the gatherers earn more than new workers take, or the enemy is arming.
pub(super) fn is_time_for_the_first(cx: &Context, outputs: &[Output], lack: &Lack) -> bool {
    let (world, funds) = (cx.world, cx.funds());
    let is_arming =
        world.enemy_buildings().any(|it| world.catalogue.trains(it.kind, UnitRole::Warrior))
            || world.enemy_units(UnitRole::Warrior).next().is_some();
    let price = lack.projects.first().map(|it| it.price(world)).unwrap_or_default();
    let has_surplus = 100 * u64::from(cx.books.income) > Output::appetite_of(outputs) + 50
        || funds.covers(&price.plus(&price));
    // Where workers are the troops, a trainer waits until it does not cost the fight.
    let would_starve = cx.outlook.is_pressed
        && cx.books.workers_fight
        && 5 * u64::from(funds.total()) < 7 * u64::from(price.total());
    let has_hands = world.count(UnitRole::Worker) >= trainers::hands(cx).1.min(LEAST_WORKERS);
    (is_arming || has_surplus) && has_hands && !would_starve
}

/// One more trainer of `kind`, if the present ones cannot spend the income and the savings.
pub(super) fn another(
    cx: &Context,
    settings: &PlanningSettings,
    outputs: &[Output],
    kind: UnitKindId,
) -> Option<Wish> {
    let (world, books, catalogue) = (cx.world, &*cx.books, &cx.world.catalogue);
    let kinds = catalogue
        .building_kinds()
        .filter(|&(id, it)| it.trains.contains(&kind) && catalogue.upgrade_to(id).is_none());
    let (cost, id) = kinds.map(|(id, it)| (books.cost(&it.price), id)).min()?;
    let (output, count) = (Output::of(cx, kind)?, trainers::count(cx));
    let savings = savings(cx, &output.kind.price);
    let lead = u64::from(books.build_ticks(world, id) + 4 * output.ticks);
    let (means, appetite) = (
        100 * u64::from(books.income) + 100 * savings.saturating_sub(cost) / lead,
        Output::appetite_of(outputs),
    );
    let is_short = 100 * appetite + BUSY_PERCENT * output.appetite
        < means * u64::from(settings.capacity_percent.get());
    let lasts = books.reserves.saturating_add(savings) > RESERVES * cost * u64::from(count + 1);
    let is_slack = |(handle, it): (_, &Building)| {
        cx.ledger.is_idle(handle) || (it.phase.is_site() && savings < 2 * cost)
    };
    if !is_short
        || !lasts
        || count >= settings.most_trainers.get()
        || cx.ledger.standing().filter(|it| it.1.kind == id).any(is_slack)
    {
        return None;
    }
    let priority = if cx.outlook.is_pressed { Priority::MediumHigh } else { Priority::Low };
    let why = format_args!("the trainers spend {}% of the means", 100 * appetite / means.max(1));
    Some(wish(cx.lack_for_building(id, cx.home())?.next(cx)?, priority, why))
}

/// The cost of as many units at `price` as the funds pay for.
fn savings(cx: &Context, price: &Stock) -> u64 {
    let funds = cx.funds();
    let count = price.iter().map(|(id, amount)| funds.get(id) / amount).min().unwrap_or(0);
    u64::from(count).saturating_mul(cx.books.cost(price)).min(1 << 36)
}
