mod contest;
mod duels;
mod housing;
mod needs;
mod plan;
mod projection;
mod search;
mod staple;
mod terms;
mod town;

use contest::{Contest, SURE};
use context::{Agenda, Odds, Project, Venture, Wish, prelude::*};
use plan::{Plan, Timing};
use projection::Projection;
use search::Search;
use staple::Staple;
use town::{Enemy, Town};

/// The plan is thought over once in so many steps, and when one of its projects has been ordered.
const REVIEW_STEPS: u32 = 4;
/// A large town does so less often: by a step for so many of its units.
const UNITS_PER_STEP: u32 = 8;

settings! {
    /// The settings of [`Planning`].
    pub struct PlanningSettings {
        /// No more trainers are foreseen than could spend this share of the income.
        capacity_percent: Percent = 150,
        /// The most buildings that train warriors.
        most_trainers: Count = 24,
        /// A kind that needs more buildings or research is weighed if it is worth this share of the best
        /// that needs none; 0 is never.
        technology_percent: Optional<Percent> = 105,
    }
}

/// Decides what a town with a treasury buys next: workers, troops, a trainer, or one of the
/// [ventures](Venture) that other modules propose. It projects both sides' growth under many plans, and
/// follows the one that is likeliest to win. It also wishes for houses, just in time.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Planning {
    settings: PlanningSettings,
    course: Option<Course>,
    wishes: Vec<String>,
}

/// What was last decided.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Course {
    plan: Plan,
    tick: u32,
    venture: Option<Project>,
    /// The projects that are to be ordered now.
    due: Vec<Wish>,
    chance_percent: u64,
    home_odds: u32,
}

impl Course {
    fn is_stale(&self, cx: &Context) -> bool {
        let steps = REVIEW_STEPS.max(cx.world.units.len() as u32 / UNITS_PER_STEP);
        let is_ordered = |due: &Wish| cx.books.wishes().all(|it| it.project != due.project);
        cx.since(self.tick) / cx.world.step_ticks() >= steps || self.due.iter().any(is_ordered)
    }

    /// Its plan, among today's `ventures`.
    fn resume(&self, ventures: &[Venture]) -> Plan {
        let place = ventures.iter().position(|it| Some(it.project) == self.venture);
        // A trainer that was due has to earn its place again, or one would follow another.
        let trainer = match self.plan.trainer {
            Timing::FromSpan(0) => Timing::FromSpan(1),
            later => later,
        };
        Plan { venture: place.zip(self.plan.venture.map(|it| it.1)), trainer, ..self.plan }
    }
}

impl Planning {
    fn review(&self, cx: &mut Context) -> Option<(Course, Agenda)> {
        let (staple, enemy) = (Staple::of(cx)?, Enemy::of(cx));
        let rivals = self.settings.technology_percent.get().map(|least| staple.rivals(cx, least));
        let ventures: Vec<_> =
            cx.books.ventures().cloned().chain(rivals.into_iter().flatten()).collect();
        let town = Town::ours(cx, &self.settings, &staple, &ventures)?;
        let contest = Contest::new(cx, &town, &town.theirs(cx, &enemy, staple.yardstick));
        let first = Plan { trainer: Timing::FromSpan(3), ..Plan::GROWING };
        let former = self.course.as_ref().map_or(first, |it| it.resume(&ventures));
        let (mut plan, chance) = Search::improve(&town, &contest, former);
        let cost = staple.lack.cost.min(1 << 36);
        if !contest.is_attack_coming() {
            plan = needs::met(&town, cost, plan);
        }
        plan.trainer = duels::trainer(cx, &town, cost, plan.trainer);

        let has_room = town.trainers.len() < town.most_trainers;
        let trainer = plan.trainer.span().filter(|_| has_room).zip(trainer(cx, &staple));
        let venture = plan.venture.and_then(|(at, span)| Some((span, ventures.get(at)?.wish())));
        let from =
            |span| trainer.into_iter().chain(venture).filter(move |it| it.0 == span).map(|it| it.1);
        let course = Course {
            plan,
            tick: cx.world.tick,
            venture: venture.map(|it| it.1.project),
            due: from(0).collect(),
            chance_percent: 100 * chance / SURE,
            home_odds: contest.home_odds(&Projection::of(&town, plan)),
        };
        Some((course, agenda(cx, plan, from(1))))
    }
}

fn agenda(cx: &Context, plan: Plan, coming: impl Iterator<Item = Wish>) -> Agenda {
    let mut agenda = Agenda::default();
    agenda.arms_first = !plan.hires_first(0);
    // Those who pay are not sent away because no more are to be trained.
    let paying = |plan: Plan| cx.books.harvest.workers(plan.least_gain.into());
    let kept = paying(Plan::GROWING).min(cx.world.count(UnitRole::Worker));
    agenda.most_workers = Some(paying(plan).max(kept));
    agenda.coming = coming.fold(Stock::default(), |sum, it| sum.plus(&it.project.price(cx.world)));
    agenda
}

/// One more trainer of the `staple`, or what that needs first.
fn trainer(cx: &Context, staple: &Staple) -> Option<Wish> {
    let name = &cx.world.catalogue.unit(staple.kind)?.name;
    let why = format_args!("it is time to train more of the {name}");
    Some(wish(staple.lack.next(cx)?, Priority::MediumHigh, why))
}

/// A trainer of workers, if the last one is gone.
fn hall(cx: &Context) -> Option<Wish> {
    let workers = cx.world.catalogue.unit_kinds().filter(|(_, kind)| kind.role == UnitRole::Worker);
    let lack = workers.filter_map(|(id, _)| cx.lack_for_unit(id)).min_by_key(|lack| lack.cost)?;
    let project = lack.next(cx).filter(|_| cx.books.reserves > 2 * lack.cost)?;
    Some(wish(project, Priority::MediumHigh, format_args!("no building trains workers")))
}

fn wish(project: Project, priority: Priority, why: std::fmt::Arguments) -> Wish {
    Wish { project, priority, reason: Reason::own(why) }
}

plugin!("planning", Planning, PlanningSettings);

impl Module<Context<'_>> for Planning {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let is_surveyed = !cx.books.harvest.early.is_empty();
        if is_surveyed && self.course.as_ref().is_none_or(|it| it.is_stale(cx)) {
            let (course, agenda) = self.review(cx).unzip();
            (self.course, cx.books.agenda) = (course, agenda.unwrap_or_default());
        }
        let due = self.course.iter().flat_map(|it| it.due.iter().copied());
        // Without warriors there is no plan, but the deposits run out all the same.
        let depot = self.course.is_none().then(|| needs::depot(cx)).flatten();
        let wishes = [housing::house(cx), hall(cx), depot].into_iter().flatten().chain(due);
        self.wishes = wishes.clone().map(|it| it.in_words(cx.world)).collect();
        cx.wish(wishes);
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        if let Some(Course { plan, chance_percent, home_odds, .. }) = &self.course {
            let aim = if plan.hires_first(0) { "grow" } else { "arm" };
            status.line(format_args!("the best plan is to {aim} now, and wins {chance_percent}%"));
            status.line(format_args!("a rush would be met at {}", Odds(*home_odds)));
        }
        self.wishes.iter().for_each(|wish| status.line(wish));
    }
}
