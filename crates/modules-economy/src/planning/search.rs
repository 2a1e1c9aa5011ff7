//! Finds a good plan, by changing one thing at a time in the last one.

use context::Benefit;

use super::contest::{Contest, SURE};
use super::plan::{Plan, SPANS, Timing};
use super::projection::{Curve, Projection};
use super::town::Town;

/// What is tried for each part of a plan.
const GAINS: [u8; 4] = [u8::MAX, 65, 40, 28];
const ARMINGS: [(u8, u8); 7] = [(0, 0), (0, 4), (0, 10), (2, 12), (5, 15), (9, 21), (0, SPANS)];
const TRAINER_SPANS: [u8; 5] = [0, 1, 3, 6, 12];
const VENTURE_SPANS: [u8; 3] = [0, 3, 9];
/// A venture takes longer than is projected, so none is begun below these odds at home: the second once
/// the town is settled.
const SAFE_ODDS: [u32; 2] = [145, 90];
/// A change has to gain a part in so many, lest the town waver.
const STEADINESS: u64 = 500;

pub(super) struct Search<'a> {
    town: &'a Town<'a>,
    contest: &'a Contest,
    plan: Plan,
    chance: u64,
}

impl<'a> Search<'a> {
    /// The best that is found, with its chance to win.
    pub(super) fn improve(town: &'a Town<'a>, contest: &'a Contest, plan: Plan) -> (Plan, u64) {
        let mut search = Self { town, contest, plan, chance: 0 };
        search.chance = search.rate(plan);
        // With a venture that is no longer safe, all other changes would rate alike.
        search.choose([None], |venture, it| Plan { venture, ..it });
        // From a plan without workers, neither change would pay alone.
        let growths = [(65, (5, 15)), (40, (0, 0))];
        search.choose(growths, |(least_gain, arming), it| Plan { least_gain, arming, ..it });
        search.choose(GAINS, |least_gain, it| Plan { least_gain, ..it });
        search.choose(ARMINGS, |arming, it| Plan { arming, ..it });
        let timings = TRAINER_SPANS.map(Timing::FromSpan).into_iter().chain([Timing::Never]);
        search.choose(timings, |trainer, it| Plan { trainer, ..it });
        let ventures =
            (0..town.prospects.len()).flat_map(|at| VENTURE_SPANS.map(|it| Some((at, it))));
        search.choose([None].into_iter().chain(ventures), |venture, it| it.with(venture, town));
        // Only a trainer that is planned gets built, so a surplus that is there already has to be said.
        let at_once = Plan { trainer: Timing::FromSpan(0), ..search.plan };
        if search.plan.trainer == Timing::OnSurplus
            && Projection::of(town, at_once) == Projection::of(town, search.plan)
        {
            search.plan = at_once;
        }
        (search.plan, search.chance)
    }

    fn choose<T>(&mut self, parts: impl IntoIterator<Item = T>, with: impl Fn(T, Plan) -> Plan) {
        let former = self.plan;
        for plan in parts.into_iter().map(|part| with(part, former)).filter(|&it| it != former) {
            let chance = self.rate(plan);
            if chance > self.chance + self.chance.min(SURE - self.chance) / STEADINESS {
                (self.plan, self.chance) = (plan, chance);
            }
        }
    }

    fn rate(&self, plan: Plan) -> u64 {
        let (curve, prospect) = (Projection::of(self.town, plan), self.town.prospect(plan));
        let weakens = prospect.is_some_and(|it| !matches!(it.benefit, Benefit::Defence(_)));
        if weakens && !self.is_safe(plan, &curve) { 0 } else { self.contest.chance(&curve) }
    }

    /// Whether the odds at home are good with the venture of `plan`, or it is paid with idle money.
    fn is_safe(&self, plan: Plan, curve: &Curve) -> bool {
        let without = || Projection::of(self.town, Plan { venture: None, ..plan });
        let odds = self.contest.home_odds(curve);
        odds >= SAFE_ODDS[usize::from(self.town.is_settled())]
            || odds >= self.contest.home_odds(&without())
    }
}

impl Plan {
    /// The same with `venture`, and with the trainers and workers that it takes to gain by it.
    pub(super) fn with(mut self, venture: Option<(usize, u8)>, town: &Town) -> Self {
        self.venture = venture;
        let Some(prospect) = town.prospect(self) else { return self };
        if self.trainer == Timing::Never {
            self.trainer = Timing::OnSurplus;
        }
        if matches!(prospect.benefit, Benefit::Harvest(_)) {
            (self.least_gain, self.arming.1) = (GAINS[1], self.arming.1.min(SPANS / 4));
        }
        self
    }
}
