//! Houses just in time.

use context::{Wish, prelude::*};

use super::wish;
use crate::trainers::{self, Trains};

/// A builder takes so many steps to get to a house's site.
const WALK_STEPS: u64 = 6;
/// The trainers are taken to spend up to this share of the income, in percent.
const SPENDING_PERCENT: u64 = 110;

/// What one building turns out while it is busy.
struct Output {
    population: u64,
    ticks: u64,
    /// The gatherers that it takes to feed it, in hundredths.
    appetite: u64,
}

impl Output {
    fn of(cx: &Context, id: UnitKindId) -> Option<Self> {
        let (kind, ticks) =
            (cx.world.catalogue.unit(id)?, cx.books.train_ticks(cx.world, id).into());
        let appetite = 100 * cx.books.cost(&kind.price) / ticks;
        Some(Self { population: kind.population.min(1 << 16).into(), ticks, appetite })
    }
}

/// A house, if the room would run out before one more could be finished.
pub(super) fn house(cx: &Context) -> Option<Wish> {
    let (world, books, catalogue) = (cx.world, &*cx.books, &cx.world.catalogue);
    let room = room(cx)?;
    let kinds = catalogue
        .building_kinds()
        .filter(|&(id, it)| it.houses > 0 && catalogue.upgrade_to(id).is_none());
    let ways =
        kinds.filter_map(|(id, kind)| Some((id, kind, cx.lack_for_building(id, cx.home())?)));
    let (id, _, lack) = ways.min_by_key(|(_, kind, lack)| lack.cost / u64::from(kind.houses))?;
    let saving = books.cost(&lack.projects.first()?.price(world)) / u64::from(books.income.max(1));
    let lead = u64::from(books.build_ticks(world, id))
        + WALK_STEPS * u64::from(world.step_ticks())
        + saving / 2;
    let needed = growth(cx, lead.min(1 << 24));
    let project = lack.next(cx).filter(|_| room <= needed)?;
    Some(wish(
        project,
        Priority::High,
        format_args!("there will be room for {room}, and {needed} are coming"),
    ))
}

/// The room that is left once all sites are finished. `None` if houses do not raise it.
fn room(cx: &Context) -> Option<u64> {
    let (world, limit) = (cx.world, u64::from(cx.world.population_limit?));
    let houses = |kind| world.catalogue.building(kind).map_or(0, |it| u64::from(it.houses));
    let built = world
        .buildings
        .iter()
        .filter(|it| it.phase != Phase::Construction)
        .map(|it| houses(it.kind))
        .sum();
    let coming = cx.holdings().map(houses).sum::<u64>().saturating_sub(built);
    // A limit below what the buildings house is the game's cap.
    let is_capped = limit < built
        || world.catalogue.most_population.is_some_and(|most| limit + coming >= most.into());
    world.room().filter(|_| !is_capped).map(|room| u64::from(room) + coming)
}

/// The population that the trainers begin within so many `ticks`, and one more of the largest.
fn growth(cx: &Context, ticks: u64) -> u64 {
    let may = if cx.outlook.is_pressed { Trains::Warriors } else { Trains::by_need(cx) };
    let is_soon_ready = |it: &&Building| {
        let left = cx.books.build_ticks(cx.world, it.kind).saturating_sub(it.progress);
        it.phase != Phase::Construction || 2 * u64::from(left) < ticks
    };
    let ready = cx.world.buildings.iter().filter(is_soon_ready);
    let next = ready.filter_map(|it| trainers::next_unit(cx, it.kind, may));
    let outputs: Vec<_> = next.filter_map(|id| Output::of(cx, id)).collect();
    let size = |it: &Output| it.population;
    let appetite = outputs.iter().map(|it| it.appetite).sum::<u64>().clamp(1, 1 << 48);
    let fed = (SPENDING_PERCENT * u64::from(cx.books.income)).min(appetite);
    let most: u64 = outputs.iter().map(|it| 100 * size(it) * ticks / it.ticks).sum();
    (most.saturating_mul(fed) / appetite / 100).max(1) + outputs.iter().map(size).max().unwrap_or(1)
}
