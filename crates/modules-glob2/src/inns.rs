use std::collections::{BTreeMap, VecDeque};

use context::{Breeding, prelude::*};

use crate::food::{self, Larder, Trees};

/// An inn that is less full than this hires before other buildings.
const URGENT_PERCENT: u32 = 30;
/// An inn that is further from food is left empty, if the nearer ones have a place for every
/// `UNITS_PER_PLACE` units.
const FAR_STEPS: u32 = 20;
const UNITS_PER_PLACE: u32 = 4;
/// The team goes hungry with fewer meals in store than the first share of its units, and until it has
/// the second.
const HUNGRY: (Percent, Percent) = (Percent::of::<18>(), Percent::of::<28>());
/// The one or two inns of a smaller team are often empty for a moment.
const HUNGRY_FROM_UNITS: u32 = 25;
/// How far pickers are sent for a lure, and how far once units have deserted for better meals.
const LURE_TILES: u32 = 40;
const RIVAL_TILES: u32 = 70;
/// The most inns that are lures during an opening.
const OPENING_LURES: Percent = Percent::of::<51>();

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
        /// During an opening it is at most half.
        lure_percent: Percent = 100,
        /// How much its demand for workers counts, unless the team goes hungry.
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
        let all = inns.len() as u32;
        let most = if cx.is_opening() { OPENING_LURES.share_up(all) } else { all };
        let lures = self.settings.lure_percent.share_up(all).min(most);
        if lures < all {
            inns.sort_by_cached_key(|(_, inn)| std::cmp::Reverse(to_enemy(inn.pos)));
        }
        inns.into_iter().take(lures as usize).map(|(handle, _)| handle).collect()
    }

    /// The workers that an inn with this `larder` has use for.
    fn crew(&self, inn: &Building, larder: Larder) -> u32 {
        let range = match inn.level {
            0 => self.settings.workers_level_0,
            1 => self.settings.workers_level_1,
            _ => self.settings.workers_level_2,
        };
        range.clamp(larder.room() / self.settings.food_per_worker.get())
    }

    fn mean_larder(&self, world: &World, handle: Handle, inn: &Building) -> Option<Larder> {
        let samples = self.stocks.get(&handle)?;
        let sum: u64 = samples.iter().copied().map(u64::from).sum();
        let amount = (sum / samples.len().max(1) as u64) as u32;
        Some(Larder { amount, ..Larder::of(world, [inn]) })
    }

    /// Inns that food has receded from would tie up the workers of those that it is near.
    fn staff(&self, cx: &mut Context) {
        let (world, is_hungry, lures) = (cx.world, is_hungry(cx), self.lures(cx));
        cx.outlook.is_hungry = is_hungry;
        let priority = if is_hungry { Priority::High } else { self.settings.priority };
        let workers = |units| Demand::of(Task::Supply, priority, units);
        let mut inns: Vec<_> = (cx.finished(BuildingRole::Feeds).into_iter())
            .map(|(handle, inn)| (food::haul(cx, &inn).unwrap_or(0), handle, inn))
            .collect();
        inns.sort_by_key(|&(haul, handle, _)| (haul, handle));
        let (mut total, mut places, trees) = (0, 0, Trees::to_pick(world));
        for (haul, handle, inn) in inns {
            let Some(larder) = self.mean_larder(world, handle, &inn) else { continue };
            if haul > FAR_STEPS && places * UNITS_PER_PLACE >= world.units.len() as u32 {
                let reason =
                    Reason::own(format_args!("food is {haul} steps away, and nearer inns will do"));
                cx.staff(handle, workers(0), reason);
                continue;
            }
            places += world.catalogue.level(inn.kind, inn.level).map_or(0, |it| it.places.into());
            let reach = match () {
                () if food::deserters(world) > 0 => Some(RIVAL_TILES),
                () => (!is_hungry && lures.contains(&handle)).then_some(LURE_TILES),
            };
            let pickers = reach.map_or(0, |tiles| trees.lacking(world, &inn, tiles));
            // The few workers of a team on the move have better things to do than a second meal.
            let can_wait = cx.outlook.breeding == Breeding::Moving
                && larder.amount >= world.units.len() as u32;
            let staff = if can_wait { 0 } else { self.crew(&inn, larder) + pickers };
            cx.staff(handle, workers(staff), larder.reason());
            if let Some(precedence) = precedence(larder) {
                cx.ledger.set_precedence(handle, precedence, cx.because(larder.reason()));
            }
            total += staff;
        }
        cx.request(workers(total));
    }
}

/// A hungry worker with nowhere to eat brings no food either, so a shortage has to be met early.
fn is_hungry(cx: &Context) -> bool {
    let (units, meals) = (cx.world.units.len() as u32, Larder::of_inns(cx.world).amount);
    let least = if cx.outlook.is_hungry { HUNGRY.1 } else { HUNGRY.0 };
    units >= HUNGRY_FROM_UNITS && !cx.is_opening() && meals < least.share(units)
}

/// `None` between the urgent share and twice that, so that it does not flicker.
fn precedence(Larder { amount, capacity }: Larder) -> Option<Precedence> {
    match (100 * u64::from(amount)).checked_div((capacity * URGENT_PERCENT).into())? {
        0 => Some(Precedence::High),
        1 => None,
        _ => Some(Precedence::Normal),
    }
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
