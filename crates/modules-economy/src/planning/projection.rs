//! How a town grows under a plan. Money, workers and troops flow in hundredths, so that two plans
//! which differ little come out little apart.

use context::{Benefit, Harvest};

use super::plan::{Plan, SPANS, Timing};
use super::terms::{self, Line, Outlay, Prospect, Unlock};
use super::town::{Assets, Town};

/// A real town walks, waits and changes its mind. It gets this share of what its workers could gather,
/// in percent.
const GATHERING_PERCENT: u64 = 65;

/// A town's strength at the end of a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Strength {
    pub(super) afield: u64,
    pub(super) at_home: u64,
}

pub(super) type Curve = [Strength; SPANS as usize];

/// How far a project has come.
#[derive(Clone, Copy)]
enum Work {
    Owing(u64),
    ReadyAt(u64),
}

pub(super) struct Projection<'a> {
    town: &'a Town<'a>,
    plan: Plan,
    span: u8,
    assets: Assets,
    harvest: &'a Harvest,
    /// In a tick.
    income: u64,
    /// What research has made of the troops, in percent.
    edge: u64,
    troop: Line,
    trainers: Vec<(u64, Line)>,
    /// The next one, less what has been saved up for it.
    trainer: Outlay,
    venture: Option<(&'a Prospect<'a>, Work)>,
}

impl<'a> Projection<'a> {
    pub(super) fn of(town: &'a Town<'a>, plan: Plan) -> Curve {
        let mut state = Self {
            town,
            plan,
            span: 0,
            assets: town.assets,
            harvest: town.harvest,
            income: 0,
            edge: 100,
            troop: town.troop,
            trainers: town.trainers.clone(),
            trainer: town.next_trainer,
            venture: town.prospect(plan).map(|it| (it, Work::Owing(it.outlay.cost))),
        };
        std::array::from_fn(|span| state.pass(span as u8))
    }

    fn pass(&mut self, span: u8) -> Strength {
        self.span = span;
        self.gather();
        let first_hires = self.plan.hires_first(span).then(|| self.hire());
        if self.is_trainer_due(first_hires.unwrap_or(0)) {
            self.add_trainer();
        }
        if self.plan.venture.is_some_and(|it| span >= it.1) {
            self.invest();
        }
        self.arm();
        let hires = first_hires.unwrap_or_else(|| self.hire());
        if let Some(levy) = self.town.levy {
            self.assets.recruits += self.buy(levy, self.town.births() - hires) * levy.strength;
        }
        let Assets { army, walls, workers, .. } = self.assets;
        let afield = army * self.edge / 100;
        Strength { afield, at_home: afield + walls + workers * self.town.militia / 100 }
    }

    /// The tick at which the present span ends.
    fn end(&self) -> u64 {
        (u64::from(self.span) + 1) * self.town.span_ticks
    }

    /// What so many whole `workers` bring in.
    fn output(&self, workers: u64) -> u64 {
        let table = if self.span < SPANS / 3 { &self.harvest.early } else { &self.harvest.late };
        terms::output(table, workers)
    }

    /// What one more than so many whole `workers` would add.
    fn gain(&self, workers: u64) -> u64 {
        self.output(workers + 1).saturating_sub(self.output(workers))
    }

    fn gather(&mut self) {
        let (ticks, Assets { workers, pupils, .. }) = (self.town.span_ticks, self.assets);
        let grown = pupils * ticks / (ticks / 2 + self.town.worker.ticks).max(ticks);
        let crew = workers + grown / 2;
        let output = self.output(crew / 100) + self.gain(crew / 100) * (crew % 100) / 100;
        self.income = output * GATHERING_PERCENT / 100;
        self.assets.means += self.income * ticks;
        (self.assets.workers, self.assets.pupils) = (workers + grown, pupils - grown);
    }

    /// Buys up to `most` of `line`, and gives how many.
    fn buy(&mut self, line: Line, most: u64) -> u64 {
        let Assets { means, room, .. } = &mut self.assets;
        let most = if most * line.cost > *means { *means / line.cost } else { most };
        let count = if most * line.population > *room { *room / line.population } else { most };
        *means -= count * line.cost;
        *room -= count * line.population;
        count
    }

    fn hire(&mut self) -> u64 {
        let have = self.assets.workers + self.assets.pupils;
        if self.gain(have / 100) < self.plan.least_gain.into() || have >= self.town.most_workers {
            return 0;
        }
        let count = self.buy(self.town.worker, self.town.births());
        self.assets.pupils += count;
        count
    }

    /// Pays what it can of the cost that is `due` for `outlay`.
    fn pay(&mut self, due: u64, outlay: Outlay) -> Work {
        let paid = due.min(self.assets.means);
        self.assets.means -= paid;
        if paid < due {
            return Work::Owing(due - paid);
        }
        let early = (self.assets.means / self.income.max(1)).min(self.town.span_ticks);
        Work::ReadyAt((self.end() - early).max(outlay.earliest) + outlay.ticks)
    }

    fn is_trainer_due(&self, hires: u64) -> bool {
        let town = self.town;
        let is_next = self.trainers.len() == town.trainers.len();
        let is_begun = self.trainer.cost < town.further_trainer.cost;
        self.trainers.len() < town.most_trainers
            && match self.plan.trainer {
                Timing::Never => false,
                Timing::FromSpan(span) if is_next => self.span >= span,
                _ => is_begun || self.has_surplus(hires),
            }
    }

    /// Whether the savings would pay for one more trainer, by the time that it stood.
    fn has_surplus(&self, hires: u64) -> bool {
        let (town, Outlay { cost, ticks, .. }) = (self.town, self.town.further_trainer);
        let appetite: u64 = self.trainers.iter().map(|it| it.1.appetite).sum();
        let spending = appetite + hires * town.worker.cost / town.span_ticks;
        self.assets.means + self.income * ticks
            >= cost.saturating_add(spending.saturating_mul(ticks))
            && 100 * appetite < self.income * town.capacity_percent
            && self.assets.room > 0
    }

    fn add_trainer(&mut self) {
        match self.pay(self.trainer.cost, self.trainer) {
            Work::Owing(left) => self.trainer.cost = left,
            Work::ReadyAt(tick) => {
                self.trainers.push((tick, self.troop));
                self.trainer = self.town.further_trainer;
            }
        }
    }

    fn invest(&mut self) {
        let Some((prospect, mut work)) = self.venture.take() else { return };
        if let Work::Owing(due) = work {
            work = self.pay(due, prospect.outlay);
        }
        match work {
            Work::ReadyAt(tick) if tick <= self.end() + self.town.span_ticks / 2 => {
                self.reap(prospect);
            }
            _ => self.venture = Some((prospect, work)),
        }
    }

    fn reap(&mut self, prospect: &'a Prospect) {
        match *prospect.benefit {
            Benefit::Harvest(ref harvest) => self.harvest = harvest,
            Benefit::Strength(percent) => self.edge += u64::from(percent.min(200)),
            Benefit::Defence(cost) => self.assets.walls += 100 * cost.min(1 << 30),
            _ => {}
        }
        let Some((troop, unlock)) = prospect.troop else { return };
        self.troop = troop;
        match unlock {
            Unlock::AtEachTrainer => self.trainers.iter_mut().for_each(|it| it.1 = troop),
            Unlock::AtItsOwn => self.trainers.insert(0, (self.end(), troop)),
        }
    }

    fn arm(&mut self) {
        let (span_ticks, Assets { army, recruits, .. }) = (self.town.span_ticks, self.assets);
        let drilled = recruits * span_ticks / self.troop.ticks.max(span_ticks);
        (self.assets.army, self.assets.recruits) = (army + drilled, recruits - drilled);
        for at in 0..self.trainers.len() {
            let (ready, line) = self.trainers[at];
            let ticks = self.end().saturating_sub(ready).min(span_ticks);
            let most = 100 * ticks / line.ticks;
            self.assets.recruits += self.buy(line, most.min(1 << 10)) * line.strength;
        }
    }
}

#[cfg(test)]
mod tests {
    use testkit::proptest::prelude::*;

    use super::*;

    const TROOP: Line = Line { cost: 400, ticks: 100, population: 1, strength: 400, appetite: 400 };

    fn town(harvest: &Harvest, means: u64, trainers: usize) -> Town<'_> {
        let trainer = Outlay { cost: 90_000, ticks: 300, earliest: 0 };
        let (workers, room) = (400, 1 << 20);
        Town {
            span_ticks: 50,
            assets: Assets { means, room, workers, pupils: 0, army: 0, recruits: 0, walls: 0 },
            harvest,
            worker: Line { cost: 250, ticks: 80, ..TROOP },
            halls: 1,
            most_workers: u64::MAX,
            militia: 0,
            levy: None,
            troop: TROOP,
            trainers: vec![(0, TROOP); trainers],
            next_trainer: trainer,
            further_trainer: trainer,
            most_trainers: 9,
            capacity_percent: 150,
            prospects: Vec::new(),
        }
    }

    fn harvest(room: u32) -> Harvest {
        let table: Vec<_> = (0..=room).map(|workers| 100 * workers).collect();
        Harvest { early: table.clone(), late: table }
    }

    proptest! {
        #![proptest_config(testkit::seeded(100))]

        #[test]
        fn no_army_outgrows_its_money_or_its_trainers(means in 0..400_000_u64, room in 0..30_u32, trainers in 0..4_usize) {
            let harvest = harvest(room);
            let plan = Plan { trainer: Timing::Never, ..Plan::GROWING };
            let curve = Projection::of(&town(&harvest, means, trainers), plan);
            for (ticks, strength) in (1..).map(|span| 50 * span).zip(curve) {
                prop_assert!(strength.afield <= means + 100 * u64::from(room) * ticks);
                prop_assert!(strength.afield <= trainers as u64 * TROOP.appetite * ticks);
            }
            prop_assert!(curve.is_sorted_by_key(|it| it.afield));
        }
    }

    #[test]
    fn workers_cost_troops_at_first_and_bring_more_in_the_end() {
        let (harvest, arming) = (harvest(16), Plan { least_gain: u8::MAX, ..Plan::GROWING });
        let [armed, grown] =
            [arming, Plan::GROWING].map(|it| Projection::of(&town(&harvest, 0, 1), it));
        assert!(armed[8].afield > 2 * grown[8].afield, "{:?} {:?}", armed[8], grown[8]);
        assert!(armed[47].afield < grown[47].afield, "{:?} {:?}", armed[47], grown[47]);
    }
}
