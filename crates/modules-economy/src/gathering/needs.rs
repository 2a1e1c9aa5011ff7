//! Which resources the next purchases lack.

use context::prelude::*;

/// Shares are of this.
pub(super) const WHOLE: u32 = 1000;
/// The gatherers go for what so many of their round trips can make up.
const FORESIGHT_TRIPS: u32 = 2;

/// Each resource's share of the work that it takes to gather `amounts`.
pub(super) fn shares(cx: &Context, amounts: &Stock) -> Stock {
    let cost =
        |id| if amounts.get(id) == 0 { 0 } else { cx.books.cost(&Stock::of(id, amounts.get(id))) };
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

/// What the treasury lacks for the wishes, and for as many units after them as the next trips pay for
/// and the trainers can turn out.
pub(super) fn lack(cx: &Context) -> Stock {
    let wished = cx
        .books
        .wishes()
        .fold(Stock::default(), |sum, wish| sum.plus(&wish.project.price(cx.world)));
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
        lack.total() > 0 && cx.books.cost(lack) >= if *lots < 8 { budget } else { budget / 2 }
    };
    lacks.find(is_enough).map_or(spending, |(_, lack)| lack)
}
