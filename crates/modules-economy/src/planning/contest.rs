//! The chance to win, if both sides grow as projected and either may attack at any time.

use context::prelude::*;

use super::plan::{Plan, SPANS, Timing};
use super::projection::{Curve, Projection};
use super::town::Town;

/// Chances are of this.
pub(super) const SURE: u64 = 1 << 30;
/// The enemy is taken to rush with this chance, in percent, and else to grow.
const RUSH_PERCENT: u64 = 60;
/// To rush, he stops at so many workers, and begins his first trainer in this span.
const RUSH_WORKERS: u64 = 8;
const RUSH_SPAN: u8 = 2;
/// The chance of an attack in any one span, in percent: by one who rushes, by one who grows, by one whose
/// troops are on their way, and by us.
const RUSHING: u64 = 18;
const GROWING: u64 = 8;
const COMING: u64 = 60;
const OURS: u64 = 11;
/// Once the opening is over, all but the third are so many times less.
const CALM: u64 = 4;
/// A defender counts for this share of his strength against us, and an attacker, in percent.
const DEFENDER_PERCENT: u64 = 120;
const ATTACKER_PERCENT: u64 = 105;
/// Small fights are a matter of luck, as if the defender had this share of a troop more, in percent.
const LUCK_PERCENT: u64 = 75;
/// The odds at home are those of so many spans.
const NEAR_SPANS: usize = 14;

pub(super) struct Contest {
    rushing: Curve,
    growing: Curve,
    /// The strength that he has now.
    present: u64,
    /// The spans that it takes to march from one town to the other.
    march: usize,
    /// The span in which his troops can be here, if they have set out.
    arrival: Option<usize>,
    luck: u64,
    /// Attacks are so many times rarer than in the opening.
    calm: u64,
}

impl Contest {
    pub(super) fn new(cx: &Context, ours: &Town, theirs: &Town) -> Self {
        let (world, home) = (cx.world, cx.home().centre());
        let spans = |steps: u32| {
            let ticks = u64::from(steps) * u64::from(world.step_ticks());
            ((ticks + theirs.span_ticks / 2) / theirs.span_ticks).min(u64::from(SPANS) - 1) as usize
        };
        let gaps = world.enemy_troops().map(|it| world.grid().distance(home, it.pos));
        let (far, mut gaps): (_, Vec<_>) =
            (steps_to(world.grid(), home, cx.enemy_home()), gaps.collect());
        gaps.sort_unstable();
        let most_workers = theirs.assets.workers.max(100 * RUSH_WORKERS);
        let first = theirs.trainers.is_empty().then_some(Timing::FromSpan(RUSH_SPAN));
        let rush = Plan { trainer: first.unwrap_or(Timing::OnSurplus), ..Plan::GROWING };
        Self {
            rushing: Projection::of(&Town { most_workers, ..theirs.clone() }, rush),
            growing: Projection::of(theirs, Plan::GROWING),
            present: theirs.assets.army,
            march: spans(far),
            arrival: gaps.get(gaps.len() / 2).filter(|&&gap| 2 * gap < far).map(|&gap| spans(gap)),
            calm: if ours.is_settled() { CALM } else { 1 },
            luck: LUCK_PERCENT * theirs.troop.strength,
        }
    }

    pub(super) fn chance(&self, ours: &Curve) -> u64 {
        let rushed = self.against(ours, &self.rushing, RUSHING);
        let outgrown = self.against(ours, &self.growing, GROWING);
        (RUSH_PERCENT * rushed + (100 - RUSH_PERCENT) * outgrown) / 100
    }

    /// The worst odds at home before long, if he rushes.
    pub(super) fn home_odds(&self, ours: &Curve) -> u32 {
        let odds = |span: usize| 100 * ours[span].at_home / self.attack(&self.rushing, span).max(1);
        let spans = (self.arrival.unwrap_or(self.march)..ours.len()).take(NEAR_SPANS);
        spans.map(odds).min().unwrap_or(0).min(100_000) as u32
    }

    pub(super) const fn is_attack_coming(&self) -> bool {
        self.arrival.is_some()
    }

    /// What could stand before our town in `span`.
    fn attack(&self, theirs: &Curve, span: usize) -> u64 {
        span.checked_sub(self.march).map_or(self.present, |it| theirs[it].afield)
    }

    fn against(&self, ours: &Curve, theirs: &Curve, eagerness: u64) -> u64 {
        let (mut open, mut won) = (SURE, 0);
        for (span, (own, other)) in ours.iter().zip(theirs).enumerate() {
            let percent = match self.arrival {
                Some(arrival) if span == arrival => COMING,
                arrival if span < arrival.unwrap_or(self.march) => 0,
                _ => eagerness / self.calm,
            };
            let fall =
                self.prevails(self.attack(theirs, span) * ATTACKER_PERCENT / 100, own.at_home);
            let march = span.checked_sub(self.march).map_or(0, |it| ours[it].afield);
            let conquest = self.prevails(march, other.at_home * DEFENDER_PERCENT / 100);
            let [loss, win] =
                [fall * percent, conquest * OURS / self.calm].map(|it| open * (it / 100) / SURE);
            // Of two wins, the sooner is a little better.
            (open, won) = ((open - loss - win) * 255 / 256, won + win);
        }
        let last = |curve: &Curve| curve[curve.len() - 1].afield;
        won + open * self.prevails(last(ours), last(theirs)) / SURE
    }

    /// The chance of an attack, by the fifth power of its odds.
    fn prevails(&self, attack: u64, defence: u64) -> u64 {
        let ratio = (((attack + self.luck / 2) << 10) / (defence + self.luck).max(1)).min(8 << 10);
        let power = ((ratio.pow(4) >> 20) * ratio) >> 10;
        ((power << 26) / (power + (1 << 20))) << 4
    }
}
