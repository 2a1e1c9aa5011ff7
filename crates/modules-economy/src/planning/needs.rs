//! What a town does although a contest, which looks mostly at the next fights, would put it off for ever.

use context::{Benefit, Harvest};

use super::plan::{Plan, SPANS, Timing};
use super::projection::Projection;
use super::town::Town;

/// The deposits are running out if they will yield less than this share of today's, in percent.
const DWINDLING_PERCENT: u64 = 60;
/// A depot has to raise what is left by this share, in percent.
const RELIEF_PERCENT: u64 = 150;
/// A venture plainly pays if it leaves the army with these shares of its strength, in percent: at the
/// least, and in this span.
const DIP_PERCENT: u64 = 85;
const RETURN_PERCENT: u64 = 103;
const RETURN_SPAN: usize = 2 * SPANS as usize / 3;

/// `plan`, with a first trainer of this `cost` if money lies idle, a depot if the deposits are running
/// out, and a venture that plainly pays once the opening is over.
pub(super) fn met(town: &Town, cost: u64, mut plan: Plan) -> Plan {
    if town.trainers.is_empty() && town.assets.means >= 200 * cost {
        plan.trainer = Timing::FromSpan(0);
    }
    let is_open = town.is_settled() && plan.venture.is_none_or(|it| it.1 > 0);
    let venture = relief(town).or_else(|| is_open.then(|| bargain(town, plan))?);
    venture.map_or(plan, |at| plan.with(Some((at, 0)), town))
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

/// The prospect that best makes up for deposits that are running out, or that are all far.
fn relief(town: &Town) -> Option<usize> {
    let workers = (town.assets.workers / 100) as usize;
    let output =
        |table: &[u32]| u64::from(table.get(workers).or(table.last()).copied().unwrap_or(0));
    let Harvest { early, late } = town.harvest;
    let usual = output(early).max(50 * workers as u64);
    let outputs = town.prospects.iter().enumerate().filter_map(|(at, it)| match it.benefit {
        Benefit::Harvest(harvest) => Some((output(&harvest.late), at)),
        _ => None,
    });
    let (best, at) = outputs.max().filter(|_| !town.trainers.is_empty())?;
    (100 * output(late) < DWINDLING_PERCENT * usual && 100 * best > RELIEF_PERCENT * output(late))
        .then_some(at)
}
