//! A side's economy in a few numbers.

use context::{Force, Harvest, Venture, prelude::*};

use super::PlanningSettings;
use super::plan::{Plan, SPANS};
use super::staple::Staple;
use super::terms::{self, Line, Outlay, Prospect, Yardstick};
use crate::trainers::{self, Trains};

/// Workers at home and towers count for these shares of their strength, in percent; and so do workers
/// who are trained to fight.
const MILITIA_PERCENT: u64 = 45;
const WALLS_PERCENT: u64 = 70;
const LEVY_PERCENT: u64 = 30;
/// Under fog the enemy is taken to have as many workers and trainers as we, up to so many.
const HIDDEN_WORKERS: u64 = 9;
const HIDDEN_TRAINERS: usize = 2;
/// An army with the strength of so many troops ends the opening.
const SETTLED_TROOPS: u64 = 8;
/// Room for up to so many is as good as money.
const SPARE_ROOM: u32 = 4;

/// What a town has, in hundredths.
#[derive(Clone, Copy)]
pub(super) struct Assets {
    pub(super) means: u64,
    /// Under the game's cap on the population.
    pub(super) room: u64,
    /// Those who gather, and those in training.
    pub(super) workers: u64,
    pub(super) pupils: u64,
    /// The strength of the troops, of those in training, and of the towers.
    pub(super) army: u64,
    pub(super) recruits: u64,
    pub(super) walls: u64,
}

#[derive(Clone)]
pub(super) struct Town<'a> {
    pub(super) span_ticks: u64,
    pub(super) assets: Assets,
    pub(super) harvest: &'a Harvest,
    pub(super) worker: Line,
    pub(super) halls: u64,
    pub(super) most_workers: u64,
    /// The strength of a hundred workers at home.
    pub(super) militia: u64,
    /// Workers who are trained to fight, where they do.
    pub(super) levy: Option<Line>,
    pub(super) troop: Line,
    /// For each, the tick from which it works, and what it turns out. The best come first.
    pub(super) trainers: Vec<(u64, Line)>,
    pub(super) next_trainer: Outlay,
    pub(super) further_trainer: Outlay,
    pub(super) most_trainers: usize,
    pub(super) capacity_percent: u64,
    pub(super) prospects: Vec<Prospect<'a>>,
}

/// What is known of the enemy's side.
pub(super) struct Enemy<'a> {
    troops: Force<'a>,
    towers: Force<'a>,
    workers: u64,
    is_hidden: bool,
}

impl<'a> Enemy<'a> {
    pub(super) fn of(cx: &mut Context<'a>) -> Self {
        let troops = cx.enemy_force(|it| it.is_troop).with(&cx.unseen_force(0));
        let (towers, intel) = (cx.enemy_towers(cx.enemy_home().centre(), 6), cx.intel());
        let workers =
            intel.sightings().iter().filter(|it| !it.is_troop).take(1 << 10).count() as u64;
        Self { troops, towers, workers, is_hidden: intel.has_fog() }
    }
}

impl<'a> Town<'a> {
    pub(super) fn ours(
        cx: &'a Context,
        settings: &PlanningSettings,
        staple: &Staple,
        ventures: &'a [Venture],
    ) -> Option<Self> {
        let (world, books, yardstick) = (cx.world, &*cx.books, staple.yardstick);
        let (id, first) = (trainers::cheapest_worker(cx)?, *staple.lack.projects.first()?);
        let (worker, strength) = (yardstick.line(cx, id), strength_of_a_hundred(cx, yardstick, id));
        let (cost, ticks) =
            (books.cost_of(world, staple.trainer), books.build_ticks(world, staple.trainer));
        let halls = cx.holdings().filter(|&it| world.catalogue.trains(it, UnitRole::Worker));
        Some(Self {
            span_ticks: u64::from(books.horizon(world) / u32::from(SPANS) + 1),
            assets: assets(cx, yardstick),
            harvest: &books.harvest,
            worker,
            halls: halls.count() as u64,
            most_workers: u64::MAX,
            militia: strength * MILITIA_PERCENT / 100,
            levy: books
                .workers_fight
                .then_some(Line { strength: strength * LEVY_PERCENT / 10_000, ..worker }),
            troop: yardstick.line(cx, staple.kind),
            trainers: own_trainers(cx, staple),
            next_trainer: Outlay::of(cx, first, staple.lack.cost, staple.lack.ticks),
            further_trainer: Outlay { earliest: 0, ..Outlay::of(cx, first, cost, ticks) },
            most_trainers: settings.most_trainers.get() as usize,
            capacity_percent: settings.capacity_percent.get().into(),
            prospects: ventures.iter().map(|it| Prospect::of(cx, yardstick, it)).collect(),
        })
    }

    /// The enemy's town, taken to have the same ground and ways as this one.
    pub(super) fn theirs(&self, cx: &Context, enemy: &Enemy, yardstick: Yardstick) -> Self {
        let (world, troop) = (cx.world, yardstick.line(cx, yardstick.0));
        let known =
            |role| world.enemy_buildings().filter(move |it| world.catalogue.trains(it.kind, role));
        let mut waits: Vec<_> =
            known(UnitRole::Warrior).take(64).map(|it| work_left(cx, it)).collect();
        let mut workers = 100 * enemy.workers;
        if enemy.is_hidden {
            workers = workers.max(self.assets.workers.min(100 * HIDDEN_WORKERS));
            waits.extend(
                self.trainers.iter().take(HIDDEN_TRAINERS).skip(waits.len()).map(|it| it.0),
            );
        }
        let army = yardstick.strength(cx, &enemy.troops);
        let population = workers + army / troop.strength.max(1) * troop.population;
        let savings = self.assets.means.min(self.next_trainer.cost);
        let assets = Assets {
            means: if waits.is_empty() { savings } else { 100 * troop.cost },
            room: most_population(world).saturating_sub(population),
            workers,
            pupils: 0,
            army,
            recruits: 80 * troop.strength * waits.iter().filter(|&&it| it == 0).count() as u64,
            walls: yardstick.strength(cx, &enemy.towers),
        };
        let is_level = waits.is_empty() && self.trainers.is_empty();
        let usual = PlanningSettings::default();
        Self {
            assets,
            halls: (known(UnitRole::Worker).count() as u64).max(enemy.is_hidden.into()),
            troop,
            trainers: waits.into_iter().map(|wait| (wait, troop)).collect(),
            next_trainer: if is_level { self.next_trainer } else { self.further_trainer },
            most_trainers: usual.most_trainers.get() as usize,
            capacity_percent: usual.capacity_percent.get().into(),
            prospects: Vec::new(),
            ..self.clone()
        }
    }

    pub(super) fn prospect(&self, plan: Plan) -> Option<&Prospect<'a>> {
        self.prospects.get(plan.venture?.0)
    }

    /// Whether it is past the opening, in which a troop more or less may decide the game.
    pub(super) const fn is_settled(&self) -> bool {
        self.assets.army >= 100 * SETTLED_TROOPS * self.troop.strength
    }

    /// The most workers that are begun in a span.
    pub(super) fn births(&self) -> u64 {
        (100 * self.halls * self.span_ticks / self.worker.ticks).min(1 << 12)
    }
}

fn assets(cx: &Context, yardstick: Yardstick) -> Assets {
    let (world, catalogue) = (cx.world, &cx.world.catalogue);
    let troops =
        world.troops().filter(|it| cx.books.workers_fight || !catalogue.is_worker(it.kind));
    let levied = troops.clone().filter(|it| catalogue.is_worker(it.kind)).count() as u32;
    let [workers, all] = [world.count(UnitRole::Worker), trainers::hands(cx).0]
        .map(|count| 100 * u64::from(count.saturating_sub(levied).min(1 << 10)));
    let trainees = world.buildings.iter().filter_map(Building::trainee).take(1 << 8);
    let recruits =
        trainees.filter(|&it| !catalogue.is_worker(it)).map(|it| yardstick.line(cx, it).strength);
    let spare = u64::from(world.room().unwrap_or(0).min(SPARE_ROOM)) * terms::housing(cx);
    Assets {
        means: 100 * (cx.books.cost(&useful_funds(cx)) + spare),
        room: most_population(world).saturating_sub(100 * u64::from(world.population())),
        workers,
        pupils: all.saturating_sub(workers),
        army: yardstick.strength(cx, &cx.force(troops)),
        recruits: 100 * recruits.sum::<u64>(),
        walls: yardstick.strength(cx, &cx.towers(cx.home().centre(), 4)) * WALLS_PERCENT / 100,
    }
}

fn most_population(world: &World) -> u64 {
    100 * u64::from(world.catalogue.most_population.unwrap_or(u32::MAX))
}

/// The funds, but of each resource no more than the next purchases take.
fn useful_funds(cx: &Context) -> Stock {
    let dearest = |id| cx.world.catalogue.buildings.iter().map(|it| it.price.get(id)).max();
    let most =
        |id| cx.books.spending.get(id).saturating_add(dearest(id).unwrap_or(0)).saturating_mul(4);
    cx.funds().iter().map(|(id, amount)| (id, amount.min(most(id)))).collect()
}

/// They are weighed as a small band, since that is how they come to fight.
fn strength_of_a_hundred(cx: &Context, yardstick: Yardstick, worker: UnitKindId) -> u64 {
    let band = Force::default().with_worth(cx.world.arms(cx.world.team, worker), 8, 1);
    (yardstick.strength(cx, &band) / 8).min(1 << 28)
}

fn own_trainers(cx: &Context, staple: &Staple) -> Vec<(u64, Line)> {
    let (world, books) = (cx.world, &*cx.books);
    let wait = |it: &Building| match (it.phase, it.activity) {
        (Phase::Construction, _) => books.build_ticks(world, it.kind).saturating_sub(it.progress),
        (_, Some(Activity { until, .. })) if until < u32::MAX => until.saturating_sub(world.tick),
        _ => 0,
    };
    let standing = cx.ledger.standing().map(|(_, it)| (it.kind, wait(it)));
    let awaited = cx.ledger.awaited().map(|(kind, _)| (kind, books.build_ticks(world, kind)));
    let trainer = |(kind, wait): (_, u32)| {
        let usual = (kind == staple.trainer).then_some(staple.kind);
        let id = trainers::next_unit(cx, kind, Trains::Warriors).or(usual)?;
        Some((wait.into(), staple.yardstick.line(cx, id)))
    };
    let mut all: Vec<(u64, Line)> = standing.chain(awaited).filter_map(trainer).take(64).collect();
    all.sort_by_key(|it| std::cmp::Reverse(100 * it.1.strength / it.1.cost));
    all
}

/// The ticks until an enemy's building is finished, by its hit points.
fn work_left(cx: &Context, building: &ForeignBuilding) -> u64 {
    let whole = cx.world.arms(building.team, building.kind).map_or(1, |it| u64::from(it.hp));
    let left = building.hp.map_or(whole / 2, |hp| whole.saturating_sub(hp.into()));
    let ticks = u64::from(cx.books.build_ticks(cx.world, building.kind));
    if building.phase == Phase::Construction { ticks * left / whole } else { 0 }
}
