//! What the trainers will take of each resource, so that it is gathered in time.

use context::{Books, Project, prelude::*};

use crate::trainers::{self, Trains};

/// The prices of the units that the trainers, those that are wished for too, can turn out in the
/// books' span; of their housing; and of half of the next trainer, which a growing town always has to come.
pub(super) fn foresee(cx: &Context) -> Stock {
    let (world, catalogue, may) = (cx.world, &cx.world.catalogue, Trains::by_need(cx));
    let wished = cx.books.wishes().filter_map(|wish| match wish.project {
        Project::Building(kind, _) => Some(kind),
        _ => None,
    });
    let houses = catalogue.buildings.iter().filter(|it| it.houses > 0 && it.accepts.is_empty());
    let house = houses.min_by_key(|it| it.price.total());
    let span = u64::from(Books::SPENDING_TRIPS) * u64::from(cx.books.trip_ticks());
    let trainees = cx.holdings().chain(wished).filter_map(|it| trainers::next_unit(cx, it, may));
    // A town without a trainer of warriors will soon have one.
    let warriors = trainers::warriors(cx).map(|it| it.0);
    let is_unarmed = trainees.clone().all(|id| catalogue.is_worker(id));
    let first = warriors.filter(|_| is_unarmed).min_by_key(|&id| cx.books.cost_of(world, id));
    let spent = trainees.chain(first).filter_map(|id| {
        let (unit, ticks) =
            (catalogue.unit(id)?, cx.books.train_ticks(world, id).max(2 * world.step_ticks()));
        let housing = house.map(|it| part(&it.price, unit.population.into(), it.houses));
        Some(part(&unit.price.plus(&housing.unwrap_or_default()), span, ticks))
    });
    spent.fold(part(&trainers::price(catalogue), 1, 2), |sum, price| sum.plus(&price))
}

fn part(price: &Stock, over: u64, under: u32) -> Stock {
    let part = |amount| u64::from(amount).saturating_mul(over).div_ceil(under.into());
    price.iter().map(|(id, amount)| (id, part(amount))).collect()
}
