use std::collections::{BTreeMap, VecDeque};

use context::{
    Bounded, Context, Divisor, Percent, Plugin, Reason, Staff, UnknownKind,
    orders::Handle,
    scheduler::{Module, Progress},
    workforce::{Bucket, Demand, Priority, Task},
    world::{Area, Building, BuildingRole, Catalogue, Precedence, ResourceRole, Stock, World},
};

/// The fewest and the most workers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct StaffRange {
    /// The fewest.
    pub least: Staff,
    /// The most, which wins if it is the smaller.
    pub most: Staff,
}

impl StaffRange {
    pub(crate) fn new(least: u32, most: u32) -> Self {
        Self { least: least.into(), most: most.into() }
    }

    pub(crate) fn clamp(self, workers: u32) -> u32 {
        workers.max(self.least.get()).min(self.most.get())
    }
}

/// The settings of [`Inns`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct InnsSettings {
    /// Over how many iterations the stock is averaged.
    pub samples: Bounded<1, 100>,
    /// The missing food for which one worker is hired.
    pub food_per_worker: Divisor,
    /// The workers at level 0.
    pub workers_level_0: StaffRange,
    /// The workers at level 1.
    pub workers_level_1: StaffRange,
    /// The workers at level 2 and above.
    pub workers_level_2: StaffRange,
    /// The further workers for each luxury that it is out of, if it is a lure or units have gone over to the
    /// enemy.
    pub luxury_workers: Staff,
    /// The share that are lures for the enemy's units. They are those furthest from the enemy,
    /// where the fewest of our warriors eat.
    pub lure_percent: Percent,
    /// One that holds less than this share of the food that it could hires before other buildings; 0 is never.
    pub urgent_percent: Percent,
    /// How much its demand for workers counts.
    pub priority: Priority,
}

impl Default for InnsSettings {
    fn default() -> Self {
        Self {
            samples: 10.into(),
            food_per_worker: 3.into(),
            workers_level_0: StaffRange::new(1, 3),
            workers_level_1: StaffRange::new(2, 6),
            workers_level_2: StaffRange::new(2, 8),
            luxury_workers: 0.into(),
            lure_percent: 0.into(),
            urgent_percent: 0.into(),
            priority: Priority::Medium,
        }
    }
}

/// Staffs the buildings that feed units by how empty they have been of late.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Inns {
    settings: InnsSettings,
    stocks: BTreeMap<Handle, VecDeque<u32>>,
}

impl Inns {
    /// The module, with no samples yet.
    pub fn new(settings: InnsSettings) -> Self {
        Self { settings, stocks: BTreeMap::new() }
    }

    fn sample(&mut self, cx: &Context) {
        let mut earlier = std::mem::take(&mut self.stocks);
        for (handle, inn) in cx.finished(BuildingRole::Feeds) {
            let mut samples = earlier.remove(&handle).unwrap_or_default();
            samples.push_front(food(&cx.world.catalogue, &inn.stock));
            samples.truncate(self.settings.samples.get() as usize);
            self.stocks.insert(handle, samples);
        }
    }

    /// `None` between the urgent share and twice that, so that it does not flicker.
    fn precedence(&self, amount: u32, capacity: u32) -> Option<Precedence> {
        let urgent = u64::from(capacity) * u64::from(self.settings.urgent_percent.get());
        match (100 * u64::from(amount)).checked_div(urgent)? {
            0 => Some(Precedence::High),
            1 => None,
            _ => Some(Precedence::Normal),
        }
    }

    fn lures(&self, cx: &Context) -> Vec<Handle> {
        let (world, mut inns) = (cx.world, cx.finished(BuildingRole::Feeds));
        let to_enemy =
            |pos| world.enemy_buildings().map(|it| world.grid().distance(it.pos, pos)).min();
        let lures =
            (inns.len() as u32).saturating_mul(self.settings.lure_percent.get()).div_ceil(100);
        inns.sort_by_cached_key(|(_, inn)| std::cmp::Reverse(to_enemy(inn.pos)));
        inns.into_iter().take(lures as usize).map(|(handle, _)| handle).collect()
    }

    fn staff(&self, cx: &mut Context) {
        let settings = &self.settings;
        let workers = |units| Demand::new(Bucket::new(Task::Supply, 0), settings.priority, units);
        let (mut total, lures) = (0, self.lures(cx));
        for (handle, inn) in cx.finished(BuildingRole::Feeds) {
            let Some(samples) = self.stocks.get(&handle) else { continue };
            let sum: u64 = samples.iter().copied().map(u64::from).sum();
            let amount = (sum / samples.len().max(1) as u64) as u32;
            let capacity = food_capacity(&cx.world.catalogue, &inn);
            let range = match inn.level {
                0 => settings.workers_level_0,
                1 => settings.workers_level_1,
                _ => settings.workers_level_2,
            };
            let missing = capacity.saturating_sub(amount) / settings.food_per_worker.get();
            let serves_luxuries = cx.world.deserters > 0 || lures.contains(&handle);
            let lacking = if serves_luxuries { lacking_luxuries(cx.world, &inn) } else { 0 };
            let pickers = lacking * settings.luxury_workers.get();
            let staff = Staff::from(range.clamp(missing) + pickers).get();
            let reason = Reason::Stock { amount, capacity };
            cx.staff(handle, workers(staff), reason);
            if let Some(precedence) = self.precedence(amount, capacity) {
                cx.ledger.set_precedence(handle, precedence, cx.because(reason));
            }
            total += staff;
        }
        cx.request(workers(total));
    }
}

/// The known luxuries of which `inn` has too little to keep its guests from an enemy who serves them.
fn lacking_luxuries(world: &World, inn: &Building) -> u32 {
    let Some(level) = world.catalogue.level(inn.kind, inn.level) else {
        return 0;
    };
    let may_pick = |tree| !world.map.area(Area::Forbidden).contains(tree);
    let luxuries = world.catalogue.resource_kinds().filter(|&(id, kind)| {
        kind.role == ResourceRole::Luxury
            && inn.stock.get(id) < level.capacity.get(id).min(2 * u16::from(level.places))
            && world.map.resource(id).is_some_and(|trees| trees.iter().any(may_pick))
    });
    luxuries.count() as u32
}

pub(crate) fn food(catalogue: &Catalogue, stock: &Stock) -> u32 {
    let foods = catalogue.resource_kinds().filter(|(_, kind)| kind.role == ResourceRole::Food);
    foods.map(|(resource, _)| u32::from(stock.get(resource))).sum()
}

pub(crate) fn food_capacity(catalogue: &Catalogue, building: &Building) -> u32 {
    catalogue
        .level(building.kind, building.level)
        .map_or(0, |level| food(catalogue, &level.capacity))
}

impl Plugin for Inns {
    const NAME: &'static str = "inns";
    type Settings = InnsSettings;

    fn create(settings: InnsSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Inns {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn actions(&self) -> usize {
        2
    }

    fn act(&mut self, action: usize, cx: &mut Context) -> Progress {
        match action {
            0 => self.sample(cx),
            _ => self.staff(cx),
        }
        Progress::Done
    }
}
