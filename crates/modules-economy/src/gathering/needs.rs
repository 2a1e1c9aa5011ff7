//! Which resources the next purchases lack.

use context::prelude::*;

use crate::trainers::{self, Trains};

/// Shares are of this.
pub(super) const WHOLE: u32 = 1000;
/// The gatherers go for what so many of their round trips can make up.
const FORESIGHT_TRIPS: u32 = 3;

/// Each resource's share of the work that it takes to gather `amounts`.
pub(super) fn shares(cx: &Context, amounts: &Stock) -> Stock {
    let cost = |id| {
        if amounts.get(id) == 0 { 0 } else { cx.books.labour(&Stock::of(id, amounts.get(id))) }
    };
    let sum = cx.books.trips.keys().map(|&id| cost(id)).sum::<u64>().max(1);
    cx.books.trips.keys().map(|&id| (id, cost(id) * u64::from(WHOLE) / sum)).collect()
}

/// The proportions in which units take the resources; before any is chosen, those of all kinds.
pub(super) fn spending(cx: &Context) -> Stock {
    let prices = cx.world.catalogue.units.iter().map(|kind| &kind.price);
    match cx.books.spending {
        spending if spending.total() > 0 => spending,
        _ => prices.fold(Stock::default(), |sum, price| sum.plus(price)),
    }
}

/// The price of the workers that are to be begun within so many ticks. None while troops come first.
fn wages(cx: &Context, ticks: u32) -> Stock {
    let (world, (have, wanted)) = (cx.world, trainers::hands(cx));
    let halls = world.buildings.iter().filter(|it| it.phase == Phase::Finished);
    let prices = halls.filter_map(|hall| {
        let id = trainers::next_unit(cx, hall.kind, Trains::All)?;
        let kind = world.catalogue.unit(id).filter(|it| it.role == UnitRole::Worker)?;
        let busy = hall.activity.map_or(0, |it| it.until.saturating_sub(world.tick));
        let count = ticks.saturating_sub(busy).div_ceil(cx.books.train_ticks(world, id));
        Some(std::iter::repeat_n(kind.price, count.min(wanted) as usize))
    });
    let count = if cx.books.agenda.arms_first { 0 } else { wanted.saturating_sub(have) };
    prices.flatten().take(count as usize).fold(Stock::default(), |sum, price| sum.plus(&price))
}

/// Keeps others from spending what the next worker needs, so that a busy hall goes on without a pause.
pub(super) fn keep_wages(cx: &mut Context) {
    let is_hiring =
        |it: &Building| it.trainee().is_some_and(|kind| cx.world.catalogue.is_worker(kind));
    if cx.world.buildings.iter().any(is_hiring) && cx.world.room() != Some(0) {
        cx.set_aside(Priority::MediumHigh, &wages(cx, cx.books.trip_ticks()));
    } else {
        cx.stop_saving();
    }
}

/// What the next trips are to bring in: first for workers, and then for all else as far as they go.
pub(super) fn lack(cx: &Context) -> Stock {
    let (budget, ticks) =
        (cx.books.earnings(FORESIGHT_TRIPS), FORESIGHT_TRIPS.saturating_mul(cx.books.trip_ticks()));
    let wages = wages(cx, ticks);
    let first = wages.less(&cx.funds());
    let rest = shortfall(cx, &wages).less(&first);
    let (left, cost) = (budget.saturating_sub(cx.books.labour(&first)), cx.books.labour(&rest));
    let share = |amount| u64::from(amount) * left.min(cost).min(1 << 31) / cost.min(1 << 31);
    if first.total() == 0 {
        rest
    } else {
        first.plus(&rest.iter().map(|(id, amount)| (id, share(amount))).collect())
    }
}

/// What the treasury lacks for `wages`, the projects, and for as many units after them as the next trips pay for
/// and the trainers can turn out.
fn shortfall(cx: &Context, wages: &Stock) -> Stock {
    let wished = cx.books.wishes().fold(wages.plus(&cx.books.agenda.coming), |sum, wish| {
        sum.plus(&wish.project.price(cx.world))
    });
    let (spending, funds, budget) = (spending(cx), cx.funds(), cx.books.earnings(FORESIGHT_TRIPS));
    // In eighths of the spending, growing by a quarter.
    let lots = std::iter::successors(Some(1_u64), |&lots| {
        (lots < 1 << 24).then(|| lots + lots.div_ceil(4))
    });
    let mut lacks = lots.map(|lots| {
        let units: Stock =
            spending.iter().map(|(id, amount)| (id, u64::from(amount) * lots / 8)).collect();
        let lack = wished.plus(&units).less(&funds);
        (lots, lack.iter().filter(|(id, _)| cx.books.trips.contains_key(id)).collect::<Stock>())
    });
    let is_enough = |(lots, lack): &(u64, Stock)| {
        lack.total() > 0 && cx.books.labour(lack) >= if *lots < 8 { budget } else { budget / 2 }
    };
    lacks.find(is_enough).map_or(spending, |(_, lack)| lack)
}
