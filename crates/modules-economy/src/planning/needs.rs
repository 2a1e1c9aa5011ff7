//! What a town does although a contest, which looks mostly at the next fights, would put it off for ever.

use context::{Benefit, Harvest, Venture, Wish, prelude::*};

use super::plan::{Plan, SPANS, Timing};
use super::projection::Projection;
use super::terms::output;
use super::town::Town;

/// The deposits are running out if they will yield less than this share of today's, in percent. In
/// the opening, they have to be all but gone.
const DWINDLING_PERCENT: u64 = 60;
const SPENT_PERCENT: u64 = 20;
/// A depot has to raise what is left by this share, in percent.
const RELIEF_PERCENT: u64 = 150;
/// A venture plainly pays if it leaves the army with these shares of its strength, in percent: at the
/// least, and in this span.
const DIP_PERCENT: u64 = 85;
const RETURN_PERCENT: u64 = 104;
const RETURN_SPAN: usize = 2 * SPANS as usize / 3;
/// A depot is built if it repays its cost within so many spans, with so many workers more: the second
/// once the opening is over.
const PAYBACK_SPANS: [u64; 2] = [9, 15];
const COMING_WORKERS: [u64; 2] = [2, 5];

/// `plan`, with a first trainer of this `cost` if money lies idle, and with a depot if the deposits are
/// running out or it soon repays its cost. Once the opening is over, also with a venture that plainly pays.
pub(super) fn met(town: &Town, cost: u64, mut plan: Plan) -> Plan {
    if town.trainers.is_empty() && town.assets.means >= 200 * cost {
        plan.trainer = Timing::FromSpan(0);
    }
    if plan.venture.is_some_and(|it| it.1 == 0) {
        return plan;
    }
    let benefits = town.prospects.iter().map(|it| it.benefit);
    let percent = if town.is_settled() { DWINDLING_PERCENT } else { SPENT_PERCENT };
    let depot = relief(town.harvest, town.assets.workers / 100, percent, benefits);
    let depot = depot.or_else(|| shortcut(town));
    let venture = depot.or_else(|| town.is_settled().then(|| bargain(town, plan))?);
    venture.map_or(plan, |at| plan.with(Some((at, 0)), town))
}

/// The depot that repays its cost soonest by shorter hauls, if that is soon.
fn shortcut(town: &Town) -> Option<usize> {
    let stage = usize::from(town.is_settled());
    let workers = town.assets.workers / 100 + COMING_WORKERS[stage];
    let income = |it: &Harvest| (2 * output(&it.early, workers) + output(&it.late, workers)) / 3;
    let usual = income(town.harvest);
    let paybacks = town.prospects.iter().enumerate().filter_map(|(at, it)| {
        let Benefit::Harvest(harvest) = it.benefit else { return None };
        let gain = income(harvest).saturating_sub(usual);
        Some((it.outlay.cost.checked_div(gain)? + it.outlay.ticks, at))
    });
    paybacks.min().filter(|it| it.0 <= PAYBACK_SPANS[stage] * town.span_ticks).map(|it| it.1)
}

/// The prospect that pays best, of those that weaken the army little meanwhile.
fn bargain(town: &Town, plan: Plan) -> Option<usize> {
    let usual = Projection::of(town, Plan { venture: None, trainer: Timing::OnSurplus, ..plan });
    let returns = (0..town.prospects.len()).filter_map(|at| {
        let curve = Projection::of(town, plan.with(Some((at, 0)), town));
        let holds = |span: usize, percent| 100 * curve[span].afield >= percent * usual[span].afield;
        let pays =
            holds(RETURN_SPAN, RETURN_PERCENT) && (0..RETURN_SPAN).all(|it| holds(it, DIP_PERCENT));
        pays.then_some((curve[RETURN_SPAN].afield, at))
    });
    returns.max().map(|it| it.1)
}

/// The depot that a town without a plan needs.
pub(super) fn depot(cx: &Context) -> Option<Wish> {
    let (ventures, workers) = (cx.books.ventures(), cx.world.count(UnitRole::Worker).into());
    let benefits = ventures.clone().map(|it| &it.benefit);
    let at = relief(&cx.books.harvest, workers, DWINDLING_PERCENT, benefits)?;
    ventures.map(Venture::wish).nth(at)
}

/// Which of the `benefits` best makes up for deposits that will yield less than `percent`, or are all far.
fn relief<'a>(
    Harvest { early, late }: &Harvest,
    workers: u64,
    percent: u64,
    benefits: impl Iterator<Item = &'a Benefit>,
) -> Option<usize> {
    let output = |table| output(table, workers);
    let outputs = benefits.enumerate().filter_map(|(at, benefit)| match benefit {
        Benefit::Harvest(harvest) => Some((output(&harvest.late), at)),
        _ => None,
    });
    let (usual, left, (best, at)) = (output(early).max(50 * workers), output(late), outputs.max()?);
    (100 * left < percent * usual && 100 * best > RELIEF_PERCENT * left).then_some(at)
}
