//! What units and projects take and bring, in a projection's terms. The cost of a single unit is whole,
//! and all sums are in hundredths. Each is bounded, so that no projection overflows.

use context::{Benefit, Force, Project, Venture, prelude::*};

use crate::trainers;

/// A builder walks so many steps to a site and back.
const ERRAND_STEPS: u32 = 14;
/// A venture takes this share of its cost, in percent: its resources are seldom those that lie ready.
const VENTURE_PERCENT: u64 = 150;
/// The bounds of what a kind, and a force, is worth for its cost, in percent. The enemy will find an
/// answer to what does very well.
const QUALITY: (u32, u32) = (70, 150);
const MATCH: (u32, u32) = (20, 150);

/// One kind of unit, as it is turned out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    /// With its share of a house.
    pub(super) cost: u64,
    pub(super) ticks: u64,
    pub(super) population: u64,
    pub(super) strength: u64,
    /// What one trainer of it spends in a tick.
    pub(super) appetite: u64,
}

/// What a project takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlay {
    pub(super) cost: u64,
    pub(super) ticks: u64,
    /// The ticks until the right resources can be there.
    pub(super) earliest: u64,
}

/// A venture in these terms.
#[derive(Clone)]
pub(super) struct Prospect<'a> {
    pub(super) benefit: &'a Benefit,
    pub(super) outlay: Outlay,
    pub(super) troop: Option<(Line, Unlock)>,
}

/// Where a new kind of troop is trained.
#[derive(Clone, Copy)]
pub(super) enum Unlock {
    AtEachTrainer,
    AtItsOwn,
}

/// Strength is measured as the cost of as many of one plain kind of warrior as are a match.
#[derive(Clone, Copy)]
pub(super) struct Yardstick(pub(super) UnitKindId);

impl Yardstick {
    pub(super) fn new(cx: &Context) -> Option<Self> {
        let kinds =
            trainers::warriors(cx).filter_map(|(id, _)| Some((id, cx.world.catalogue.unit(id)?)));
        let plainest = kinds.min_by_key(|&(id, kind)| {
            let needs = kind.requires.len() + usize::from(kind.after.is_some());
            (needs, cx.world.catalogue.reach(id) > 1, cx.books.cost_of(cx.world, id), id)
        });
        plainest.map(|it| Self(it.0))
    }

    /// How `kind` does for its cost, in percent.
    pub(super) fn quality(self, cx: &Context, kind: UnitKindId) -> u32 {
        let worth = |id| cx.books.troops.iter().find(|it| it.0 == id).map_or(0, |it| it.1.min(100));
        (100 * worth(kind) / worth(self.0).max(1)).midpoint(100).clamp(QUALITY.0, QUALITY.1)
    }

    pub(super) fn line(self, cx: &Context, id: UnitKindId) -> Line {
        let (world, cost) = (cx.world, cx.books.cost_of(cx.world, id).min(1 << 22));
        let population = world.catalogue.unit(id).map_or(0, |it| it.population.min(1 << 8)).into();
        let (housed, ticks) =
            (cost + population * housing(cx), cx.books.train_ticks(world, id).into());
        let strength = cost * u64::from(self.quality(cx, id)) / 100;
        Line { cost: housed, ticks, population, strength, appetite: 100 * housed / ticks }
    }

    pub(super) fn strength(self, cx: &Context, force: &Force) -> u64 {
        let (world, price) = (cx.world, cx.books.cost_of(cx.world, self.0));
        let cost = cx.cost_of(force).max(price);
        let plain = Force::default().with_worth(world.arms(world.team, self.0), cost, price);
        let percent =
            if force.count() == 0 { 0 } else { force.odds(&plain).clamp(MATCH.0, MATCH.1) };
        cost.min(1 << 32) * u64::from(percent)
    }
}

/// What so many `workers` bring in, by a `table` of a harvest.
pub(super) fn output(table: &[u32], workers: u64) -> u64 {
    table.get(workers as usize).or(table.last()).map_or(0, |&it| it.min(1 << 16).into())
}

/// The cost of room for one.
pub(super) fn housing(cx: &Context) -> u64 {
    let houses = cx.world.catalogue.building_kinds().filter(|it| it.1.houses > 0);
    let costs = houses.map(|(id, it)| cx.books.cost_of(cx.world, id) / u64::from(it.houses));
    costs.min().filter(|_| cx.world.population_limit.is_some()).unwrap_or(0).min(1 << 20)
}

impl Outlay {
    /// For projects that begin with `first`, and have this `cost` and take so many `ticks` in all.
    pub(super) fn of(cx: &Context, first: Project, cost: u64, ticks: u32) -> Self {
        let (world, ticks) = (cx.world, u64::from(ticks.min(1 << 24)));
        let is_built = matches!(first, Project::Building(..));
        let errand = u64::from(is_built) * u64::from(ERRAND_STEPS * world.step_ticks());
        let is_attended = is_built && world.catalogue.builders != Builders::ToBegin;
        let lack = first.price(world).less(&cx.funds());
        let trip = if lack.total() > 0 { cx.books.trip_ticks() / 2 } else { 0 };
        Self {
            cost: 100 * (cost.min(1 << 32) + errand + u64::from(is_attended) * ticks),
            ticks: ticks + errand / 3,
            earliest: cx.books.cost(&lack) / u64::from(cx.books.income.max(1)) + u64::from(trip),
        }
    }
}

impl<'a> Prospect<'a> {
    pub(super) fn of(cx: &Context, yardstick: Yardstick, venture: &'a Venture) -> Self {
        let Venture { project, cost, ticks, ref benefit, .. } = *venture;
        let unlock = |id| {
            let mut kinds = cx.holdings().filter_map(|it| cx.world.catalogue.building(it));
            if kinds.any(|it| it.trains.contains(&id)) {
                Unlock::AtEachTrainer
            } else {
                Unlock::AtItsOwn
            }
        };
        let troop = match *benefit {
            Benefit::Troop(id) => Some((yardstick.line(cx, id), unlock(id))),
            _ => None,
        };
        let cost = cost.min(1 << 32) * VENTURE_PERCENT / 100;
        Self { benefit, outlay: Outlay::of(cx, project, cost, ticks), troop }
    }
}
