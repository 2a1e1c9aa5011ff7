use context::{
    Allocation, Context, Count, Divisor, Percent, Plugin, Reason, Ticks, UnknownKind,
    scheduler::{Module, Progress, Status},
    workforce::{Bucket, Demand, Priority, Task},
    world::{
        BuildingRole, Catalogue, Condition, Job, PerRole, ResourceRole, TileSet, UnitRole, World,
    },
};

use crate::{
    StaffRange,
    inns::{food, food_capacity},
    swarms::report_ratios,
};

/// The sum of the worker and warrior ratios.
const SHARES: u32 = 8;

/// The settings of [`Births`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct BirthsSettings {
    /// The workers that come before any warrior.
    pub first_workers: Count,
    /// After each such span it is one worker fewer, down to half, so that a poor start is not undefended;
    /// 0 is never.
    pub impatience_ticks: Ticks,
    /// The share of warriors among births after that.
    pub warrior_percent: Percent,
    /// Only warriors are bred while they are fewer than this share of the enemy warriors seen of late.
    pub match_percent: Percent,
    /// From this many workers on, only warriors are bred.
    pub most_workers: Count,
    /// While more than this share of the workers is idle, only warriors are bred.
    pub idle_percent: Percent,
    /// The most warriors.
    pub most_warriors: Count,
    /// The workers that come before any explorer.
    pub explore_from_workers: Count,
    /// One explorer is kept for so many tiles of the map until an enemy building is found.
    pub tiles_per_explorer: Divisor,
    /// The explorers that are kept after that.
    pub explorers: Count,
    /// The workers who bring food to each building that breeds.
    pub workers: StaffRange,
    /// The share of all workers that is given work. The rest have time to train.
    pub busy_percent: Percent,
    /// Breeding gets only the fewest workers while this share of the units has nowhere to eat.
    pub unfed_percent: Percent,
    /// The same, while the buildings that feed hold less than this share of the food that they could.
    pub stock_percent: Percent,
    /// Nothing is bred while the known tiles of food are fewer than this share of the units. The food
    /// that is saved lets the team begin again after a famine.
    pub crop_percent: Percent,
    /// How much its demand for workers counts, where units are allocated by priority.
    pub priority: Priority,
}

impl Default for BirthsSettings {
    fn default() -> Self {
        Self {
            first_workers: 16.into(),
            impatience_ticks: 0.into(),
            crop_percent: 0.into(),
            warrior_percent: 50.into(),
            most_workers: 60.into(),
            idle_percent: 30.into(),
            most_warriors: 200.into(),
            explore_from_workers: 8.into(),
            tiles_per_explorer: 5000.into(),
            explorers: 2.into(),
            workers: StaffRange::new(1, 7),
            busy_percent: 100.into(),
            match_percent: 0.into(),
            unfed_percent: 8.into(),
            stock_percent: 25.into(),
            priority: Priority::Medium,
        }
    }
}

/// Breeds as fast as labour and food allow: workers first, then an army beside them. Where units are
/// allocated by priority, it also breeds what the other modules have requested.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Births {
    settings: BirthsSettings,
    ratios: PerRole<u8>,
}

impl Births {
    /// The module.
    pub fn new(settings: BirthsSettings) -> Self {
        Self { settings, ratios: PerRole::default() }
    }

    fn choose_ratios(&self, cx: &mut Context) -> PerRole<u8> {
        if self.lacks_crops(cx.world) {
            return PerRole::default();
        }
        let (own, lacking) = (self.growth(cx.world, cx.enemy_warriors()), shortfall(cx));
        let mut ratios = PerRole::from_fn(|role| own[role] + u32::from(lacking[role]));
        let warriors = cx.world.units_of(UnitRole::Warrior).count() as u32;
        if warriors >= self.settings.most_warriors.get() {
            ratios.warriors = 0;
        }
        simplified(ratios)
    }

    /// What it would breed if no module asked for anything.
    fn growth(&self, world: &World, enemies: u32) -> PerRole<u32> {
        let settings = &self.settings;
        let owned = PerRole::from_fn(|role| world.units_of(role).count() as u32);
        let idle = world.units_of(UnitRole::Worker).filter(|unit| unit.is_free()).count() as u32;
        let is_behind = owned.warriors < share(enemies, settings.match_percent)
            && owned.warriors < owned.workers;
        let warriors = if is_behind {
            SHARES
        } else if owned.workers < self.first_workers(world.tick) {
            0
        } else if owned.workers >= settings.most_workers.get()
            || idle > share(owned.workers, settings.idle_percent)
        {
            SHARES
        } else {
            share(SHARES, settings.warrior_percent).min(SHARES)
        };
        let lacks_explorers = owned.workers >= settings.explore_from_workers.get()
            && owned.explorers < self.explorers_wanted(world);
        let explorers = if lacks_explorers { SHARES / 2 } else { 0 };
        PerRole { workers: SHARES - warriors, explorers, warriors }
    }

    fn first_workers(&self, tick: u32) -> u32 {
        let (first, span) =
            (self.settings.first_workers.get(), self.settings.impatience_ticks.get());
        first - tick.checked_div(span).unwrap_or(0).min(first / 2)
    }

    fn lacks_crops(&self, world: &World) -> bool {
        let foods =
            world.catalogue.resource_kinds().filter(|(_, kind)| kind.role == ResourceRole::Food);
        let tiles: usize =
            foods.filter_map(|(id, _)| world.map.resource(id)).map(TileSet::len).sum();
        let units = world.units.len() as u32;
        units > self.settings.first_workers.get()
            && (tiles as u32) < share(units, self.settings.crop_percent)
    }

    fn explorers_wanted(&self, world: &World) -> u32 {
        let to_search =
            (world.grid().area() as u32).div_ceil(self.settings.tiles_per_explorer.get());
        let is_found = world.enemy_buildings().next().is_some();
        self.settings.explorers.get().max(if is_found { 0 } else { to_search })
    }

    /// The workers whom nothing else employs; none while units want for food.
    fn spare_workers(&self, world: &World) -> (u32, Reason) {
        let settings = &self.settings;
        let unfed = world.units.iter().filter(|unit| unit.is_unfed()).count() as u32;
        if world.units.len() as u32 <= settings.first_workers.get() {
            return self.unemployed(world);
        }
        if unfed > share(world.units.len() as u32, settings.unfed_percent) {
            return (0, Reason::Unfed { units: unfed });
        }
        let inns = world.finished(BuildingRole::Feeds);
        let amount = inns.clone().map(|inn| food(&world.catalogue, &inn.stock)).sum();
        let capacity = inns.map(|inn| food_capacity(&world.catalogue, inn)).sum();
        if amount < share(capacity, settings.stock_percent) {
            return (0, Reason::Stock { amount, capacity });
        }
        self.unemployed(world)
    }

    fn unemployed(&self, world: &World) -> (u32, Reason) {
        let settings = &self.settings;
        let workers = world.units_of(UnitRole::Worker);
        let fit =
            workers.clone().filter(|unit| unit.condition == Condition::Healthy).count() as u32;
        let employed = workers.filter(|unit| matches!(unit.job, Job::Working(_))).count() as u32;
        let breeding: u32 = world.finished(BuildingRole::Breeds).map(|b| u32::from(b.staff)).sum();
        let spare =
            share(fit, settings.busy_percent).saturating_sub(employed.saturating_sub(breeding));
        (spare, Reason::Available { units: spare })
    }
}

/// What the other modules have requested and the team lacks, weighing at most as much as growth.
fn shortfall(cx: &mut Context) -> PerRole<u8> {
    if cx.allocation() != Allocation::ByPriority {
        return PerRole::default();
    }
    cx.withdraw();
    cx.workforce.ratios(cx.world, SHARES as u8)
}

fn share(whole: u32, percent: Percent) -> u32 {
    (u64::from(whole) * u64::from(percent.get()) / 100) as u32
}

/// The same proportions in the smallest numbers, with which a change takes effect soonest.
fn simplified(ratios: PerRole<u32>) -> PerRole<u8> {
    let divides = |&by: &u32| UnitRole::ALL.iter().all(|&role| ratios[role].is_multiple_of(by));
    let divisor = (1..=SHARES).rfind(divides).unwrap_or(1);
    PerRole::from_fn(|role| (ratios[role] / divisor) as u8)
}

impl Plugin for Births {
    const NAME: &'static str = "births";
    type Settings = BirthsSettings;

    fn create(settings: BirthsSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Births {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.ratios = self.choose_ratios(cx);
        let (spare, reason) = self.spare_workers(cx.world);
        let swarms = cx.finished(BuildingRole::Breeds);
        let staff = self.settings.workers.clamp(spare.div_ceil(swarms.len().max(1) as u32));
        let workers =
            |units| Demand::new(Bucket::new(Task::Supply, 0), self.settings.priority, units);
        cx.claim(workers(staff * swarms.len() as u32));
        for (swarm, _) in swarms {
            cx.ledger.set_ratios(swarm, self.ratios, cx.because(Reason::Shortfall));
            if cx.allocation() == Allocation::ByPriority {
                cx.staff(swarm, workers(staff), reason);
            } else {
                cx.ledger.set_staff(swarm, staff as u8, cx.because(reason));
            }
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        report_ratios(self.ratios, status);
    }
}
