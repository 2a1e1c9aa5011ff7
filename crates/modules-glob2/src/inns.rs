use std::collections::{BTreeMap, VecDeque};

use context::prelude::*;

use crate::food::{self, Larder};

/// An inn that is less full than this hires before other buildings.
const URGENT_PERCENT: u32 = 30;

settings! {
    /// The fewest and the most workers.
    #[derive(Copy)]
    pub struct StaffRange {
        /// The fewest.
        #[at_most(most)]
        least: Staff = 0,
        /// The most.
        most: Staff = 20,
    }
}

impl StaffRange {
    pub(crate) const fn new<const LEAST: u32, const MOST: u32>() -> Self {
        Self { least: Staff::of::<LEAST>(), most: Staff::of::<MOST>() }
    }

    pub(crate) fn clamp(self, workers: u32) -> u32 {
        workers.max(self.least.get()).min(self.most.get())
    }
}

settings! {
    /// The settings of [`Inns`].
    pub struct InnsSettings {
        /// Over how many iterations the stock is averaged.
        samples: Bounded<1, 100> = 2,
        /// The missing food for which one worker is hired.
        food_per_worker: Divisor = 3,
        /// The workers at level 0.
        workers_level_0: StaffRange = StaffRange::new::<0, 4>(),
        /// The workers at level 1.
        workers_level_1: StaffRange = StaffRange::new::<1, 5>(),
        /// The workers at level 2 and above.
        workers_level_2: StaffRange = StaffRange::new::<2, 6>(),
        /// The share that serve fruit as a lure: those furthest from the enemy, where few warriors eat.
        lure_percent: Percent = 51,
        /// How much its demand for workers counts.
        priority: Priority = Priority::Medium,
    }
    retired: luxury_workers, urgent_percent
}

/// Staffs the buildings that feed units by how empty they have been of late.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Inns {
    settings: InnsSettings,
    stocks: BTreeMap<Handle, VecDeque<u32>>,
}

impl Inns {
    fn sample(&mut self, cx: &Context) {
        let mut earlier = std::mem::take(&mut self.stocks);
        for (handle, inn) in cx.finished(BuildingRole::Feeds) {
            let mut samples = earlier.remove(&handle).unwrap_or_default();
            samples.push_front(Larder::of(cx.world, [&inn]).amount);
            samples.truncate(self.settings.samples.get() as usize);
            self.stocks.insert(handle, samples);
        }
    }

    fn lures(&self, cx: &Context) -> Vec<Handle> {
        let (world, mut inns) = (cx.world, cx.finished(BuildingRole::Feeds));
        let to_enemy =
            |pos| world.enemy_buildings().map(|it| world.grid().distance(it.pos, pos)).min();
        let lures = self.settings.lure_percent.share_up(inns.len() as u32);
        inns.sort_by_cached_key(|(_, inn)| std::cmp::Reverse(to_enemy(inn.pos)));
        inns.into_iter().take(lures as usize).map(|(handle, _)| handle).collect()
    }

    fn staff(&self, cx: &mut Context) {
        let settings = &self.settings;
        let workers = |units| Demand::of(Task::Supply, settings.priority, units);
        let (mut total, lures) = (0, self.lures(cx));
        for (handle, inn) in cx.finished(BuildingRole::Feeds) {
            let Some(samples) = self.stocks.get(&handle) else { continue };
            let sum: u64 = samples.iter().copied().map(u64::from).sum();
            let amount = (sum / samples.len().max(1) as u64) as u32;
            let larder = Larder { amount, ..Larder::of(cx.world, [&inn]) };
            let range = match inn.level {
                0 => settings.workers_level_0,
                1 => settings.workers_level_1,
                _ => settings.workers_level_2,
            };
            let serves_fruit = food::deserters(cx.world) > 0 || lures.contains(&handle);
            let pickers = if serves_fruit { lacking_fruits(cx.world, &inn) } else { 0 };
            let staff = range.clamp(larder.room() / settings.food_per_worker.get()) + pickers;
            cx.staff(handle, workers(staff), larder.reason());
            if let Some(precedence) = precedence(larder) {
                cx.ledger.set_precedence(handle, precedence, cx.because(larder.reason()));
            }
            total += staff;
        }
        cx.request(workers(total));
    }
}

/// `None` between the urgent share and twice that, so that it does not flicker.
fn precedence(Larder { amount, capacity }: Larder) -> Option<Precedence> {
    match (100 * u64::from(amount)).checked_div((capacity * URGENT_PERCENT).into())? {
        0 => Some(Precedence::High),
        1 => None,
        _ => Some(Precedence::Normal),
    }
}

/// The known fruits of which `inn` has too little to keep its guests from an enemy who serves them.
fn lacking_fruits(world: &World, inn: &Building) -> u32 {
    let Some(level) = world.catalogue.level(inn.kind, inn.level) else { return 0 };
    let may_pick = |tree| !world.map.area(Area::Forbidden).contains(tree);
    let lacking = food::fruits(world).filter(|&id| {
        inn.stock.get(id) < level.capacity.get(id).min(2 * u32::from(level.places))
            && world.map.resource(id).is_some_and(|trees| trees.iter().any(may_pick))
    });
    lacking.count() as u32
}

plugin!("inns", Inns, InnsSettings);

impl Module<Context<'_>> for Inns {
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
