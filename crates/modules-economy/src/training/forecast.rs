//! The odds at home against the worst attack that the enemy could bring, if the team made one more
//! investment and from then on only troops.

use context::{Force, prelude::*};

use crate::trainers;

/// He may set out at once, or after arming for so many steps.
const ARMING_STEPS: [u32; 3] = [0, 60, 150];
/// Workers count for this share of their strength, in percent.
const MILITIA_PERCENT: u32 = 15;
/// Small fights are a matter of luck, so he is taken to bring so many more troops, or twice as many.
const LUCK_TROOPS: u32 = 4;
/// Where houses are needed, this share of the money is left for troops, in percent.
const HOUSED_PERCENT: u64 = 85;

/// What is paid now, and what that brings in each tick once so many have passed. In cost.
#[derive(Clone, Copy, Default)]
pub(super) struct Investment {
    pub(super) cost: u64,
    pub(super) percent: u64,
    pub(super) ticks: u32,
}

pub(super) struct Forecast<'a> {
    ours: Force<'a>,
    recruits: Option<Recruits>,
    /// Each with the ticks until it arrives.
    attacks: Vec<(Force<'a>, u32)>,
}

/// How the team would come by more troops.
struct Recruits {
    kind: UnitKindId,
    cost: u64,
    ticks: u32,
    /// The funds, and the troops in training.
    means: u64,
    /// What has to be built first, and how long that takes.
    lack: (u64, u32),
    /// For each trainer, the ticks until it is finished.
    trainers: Vec<u32>,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(cx: &mut Context<'a>) -> Self {
        let (world, home) = (cx.world, cx.home().centre());
        let militia = if cx.books.workers_fight { 0 } else { MILITIA_PERCENT };
        let ours = cx.force(world.troops()).with(&cx.towers(home, 4));
        let ours = ours.with_share(&cx.force(world.units_of(UnitRole::Worker)), militia);
        Self { ours, recruits: Recruits::of(cx), attacks: attacks(cx) }
    }

    pub(super) fn odds(&self, cx: &Context<'a>, investment: Investment) -> u32 {
        let odds = |(theirs, ticks): &(Force, u32)| {
            let ours = self.recruits.iter().fold(self.ours.clone(), |ours, it| {
                let arms = cx.world.arms(cx.world.team, it.kind);
                ours.with_worth(arms, it.within(cx, *ticks, investment), it.cost)
            });
            ours.odds(theirs)
        };
        self.attacks.iter().map(odds).min().unwrap_or(u32::MAX)
    }
}

fn attacks<'a>(cx: &mut Context<'a>) -> Vec<(Force<'a>, u32)> {
    let (world, home) = (cx.world, cx.home().centre());
    let ticks = |steps: u32| steps.min(1 << 12) * world.step_ticks();
    let mut gaps: Vec<_> =
        world.enemy_troops().map(|it| world.grid().distance(home, it.pos)).collect();
    gaps.sort_unstable();
    let far = ticks(steps_to(world.grid(), home, cx.enemy_home()));
    let near = gaps.get(gaps.len() / 2).map_or(far, |&gap| ticks(gap));
    let (seen, spied_at) = (cx.enemy_force(|it| it.is_troop), cx.intel().spied_at());
    // Under fog he may be on his way already.
    let head_start = if cx.intel().has_fog() { cx.since(spied_at).min(far) } else { 0 };
    let attack = |steps| {
        let (sets_out, walk) = match steps {
            0 => (-i64::from(head_start), near.min(far - head_start)),
            _ => (ticks(steps).into(), far.saturating_add(ticks(steps))),
        };
        let theirs = cx.unseen_force(sets_out).with(&seen);
        let luck = 100 * LUCK_TROOPS / theirs.count().max(LUCK_TROOPS);
        (theirs.clone().with_share(&theirs, luck), walk)
    };
    ARMING_STEPS.map(attack).into()
}

impl Recruits {
    /// With the best kind of those that are soonest to be had.
    fn of(cx: &Context) -> Option<Self> {
        let (world, books) = (cx.world, &*cx.books);
        let kinds = trainers::warriors(cx).filter_map(|(id, _)| Some((id, cx.lack_for_unit(id)?)));
        let (kind, lack) = kinds.min_by_key(|it| it.1.cost)?;
        let posts = cx.ledger.standing().map(|it| it.1);
        let wait = |it: &Building| match it.phase {
            Phase::Finished => 0,
            _ => books.build_ticks(world, it.kind).saturating_sub(it.progress),
        };
        let trainers = posts.filter(|it| world.catalogue.trains(it.kind, UnitRole::Warrior));
        let pupils = world.buildings.iter().filter_map(Building::trainee);
        let pupils = pupils.filter(|&it| !world.catalogue.is_worker(it));
        Some(Self {
            kind,
            cost: books.cost_of(world, kind),
            ticks: books.train_ticks(world, kind),
            means: books.cost(&cx.funds()) + pupils.map(|it| books.cost_of(world, it)).sum::<u64>(),
            lack: (lack.cost, lack.ticks),
            trainers: trainers.map(wait).collect(),
        })
    }

    /// The cost of those that would stand after so many `ticks`.
    fn within(&self, cx: &Context, ticks: u32, investment: Investment) -> u64 {
        let (income, earning) = (u64::from(cx.books.income), ticks.saturating_sub(self.ticks / 2));
        let returns =
            investment.percent * u64::from(earning.saturating_sub(investment.ticks)) / 100;
        let debt = investment.cost + self.lack.0;
        let means = (self.means + income * u64::from(earning) + returns).saturating_sub(debt);
        let share = if cx.world.population_limit.is_some() { HOUSED_PERCENT } else { 100 };
        let saving = debt.saturating_sub(self.means) / income.max(1);
        let first = (self.lack.0 > 0).then_some(saving + u64::from(self.lack.1));
        let waits = self.trainers.iter().map(|&it| u64::from(it)).chain(first);
        let busy: u64 = waits.map(|wait| u64::from(ticks).saturating_sub(wait)).sum();
        (means * share / 100).min(busy.saturating_mul(self.cost) / u64::from(self.ticks))
    }
}
