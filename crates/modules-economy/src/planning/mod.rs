mod capacity;
mod housing;

use context::{Lack, Project, Wish, prelude::*};

use crate::trainers::{self, Trains};

/// Technology has to repay its price within so many round trips of the gatherers.
const HORIZON_TRIPS: u32 = 25;

settings! {
    /// The settings of [`Planning`].
    pub struct PlanningSettings {
        /// The trainers are to be able to spend this share of the income.
        capacity_percent: Percent = 100,
        /// The most buildings that train warriors.
        most_trainers: Count = 24,
        /// A kind that needs more buildings or research is got at if it is worth this share of the best
        /// that needs none, once they are paid for; 0 is never.
        technology_percent: Optional<Percent> = 125,
    }
}

/// Wishes for the buildings that training needs: houses just in time, as many trainers as the income
/// feeds, and what unlocks a better kind of troop.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Planning {
    settings: PlanningSettings,
    wishes: Vec<String>,
}

/// What one building turns out while it is busy.
#[derive(Clone, Copy)]
struct Output<'a> {
    kind: &'a UnitKind,
    ticks: u32,
    /// The gatherers that it takes to feed it, in hundredths.
    appetite: u64,
}

impl<'a> Output<'a> {
    fn of(cx: &Context<'a>, id: UnitKindId) -> Option<Self> {
        let (kind, ticks) = (cx.world.catalogue.unit(id)?, cx.books.train_ticks(cx.world, id));
        Some(Self { kind, ticks, appetite: 100 * cx.books.cost(&kind.price) / u64::from(ticks) })
    }

    fn appetite_of(outputs: &[Self]) -> u64 {
        outputs.iter().map(|it| it.appetite).sum::<u64>().min(1 << 48)
    }
}

impl Planning {
    /// The first trainer of warriors, a better kind, or one more trainer.
    fn trainer(&self, cx: &Context, outputs: &[Output]) -> Option<Wish> {
        let kinds: Vec<_> = trainers::warriors(cx)
            .filter_map(|(id, worth)| Some((id, worth, cx.lack_for_unit(id)?)))
            .collect();
        let ready = kinds.iter().find(|it| it.2.projects.is_empty());
        let net_worth = if ready.is_some() { lasting_worth } else { early_worth };
        let (best, worth, lack) =
            kinds.iter().rev().max_by_key(|(_, worth, lack)| net_worth(cx, *worth, lack))?;
        let name = &cx.world.catalogue.unit(*best)?.name;
        let Some(&(usual, usual_worth, _)) = ready else {
            let project =
                lack.next(cx).filter(|_| capacity::is_time_for_the_first(cx, outputs, lack))?;
            let priority =
                if cx.outlook.is_pressed { Priority::High } else { Priority::MediumHigh };
            return Some(wish(project, priority, format_args!("on the way to the {name}")));
        };
        let least = self.settings.technology_percent.get().map(|it| u64::from(it * usual_worth));
        let pays = least.is_some_and(|least| lasting_worth(cx, *worth, lack) >= least);
        match lack.next(cx).filter(|_| pays && can_invest(cx)) {
            Some(project) => Some(wish(
                project,
                Priority::Medium,
                format_args!("the {name} does better against the enemy"),
            )),
            None => capacity::another(cx, &self.settings, outputs, usual),
        }
    }
}

fn wish(project: Project, priority: Priority, why: std::fmt::Arguments) -> Wish {
    Wish { project, priority, reason: Reason::own(why) }
}

/// Whether the town has troops, is safe, and is not saving up for a depot.
fn can_invest(cx: &Context) -> bool {
    let is_depot = |wish: Wish| matches!(wish.project, Project::Building(kind, _) if cx.world.catalogue.is_depot(kind));
    cx.world.count(UnitRole::Warrior) > 0
        && !cx.outlook.is_pressed
        && !cx.books.wishes().any(is_depot)
}

/// A kind's `worth` in hundredths, less the share of the coming earnings that goes on its `lack`.
fn lasting_worth(cx: &Context, worth: u32, lack: &Lack) -> u64 {
    discounted(worth, cx.books.earnings(HORIZON_TRIPS), lack.cost)
}

/// The same for the first troops, where the wait counts as much as the price.
fn early_worth(cx: &Context, worth: u32, lack: &Lack) -> u64 {
    let wait = u64::from(lack.ticks) * u64::from(cx.books.income);
    discounted(worth, cx.books.earnings(HORIZON_TRIPS / 3), lack.cost.saturating_add(wait))
}

fn discounted(worth: u32, earnings: u64, cost: u64) -> u64 {
    100 * u64::from(worth) * earnings.max(1) / earnings.max(1).saturating_add(cost)
}

/// A trainer of workers, if the last one is gone.
fn hall(cx: &Context) -> Option<Wish> {
    let workers = cx.world.catalogue.unit_kinds().filter(|(_, kind)| kind.role == UnitRole::Worker);
    let lack = workers.filter_map(|(id, _)| cx.lack_for_unit(id)).min_by_key(|lack| lack.cost)?;
    let pays = cx.books.reserves > 2 * lack.cost;
    Some(wish(
        lack.next(cx).filter(|_| pays)?,
        Priority::MediumHigh,
        format_args!("no building trains workers"),
    ))
}

plugin!("planning", Planning, PlanningSettings);

impl Module<Context<'_>> for Planning {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let may = if cx.outlook.is_pressed { Trains::Warriors } else { Trains::by_need(cx) };
        let outputs =
            cx.holdings().filter_map(|kind| Output::of(cx, trainers::next_unit(cx, kind, may)?));
        let outputs: Vec<_> = outputs.collect();
        let wishes = [housing::house(cx, &outputs), hall(cx), self.trainer(cx, &outputs)]
            .into_iter()
            .flatten();
        self.wishes = wishes.clone().map(|it| it.in_words(cx.world)).collect();
        cx.wish(wishes);
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        self.wishes.iter().for_each(|wish| status.line(wish));
    }
}
