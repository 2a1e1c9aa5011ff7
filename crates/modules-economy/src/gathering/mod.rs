mod crews;
mod depots;
mod harvest;
mod needs;
mod patches;
mod yields;

use std::collections::BTreeMap;

use context::prelude::*;
use crews::{Appeal, Site};
use patches::{Pace, Patch};
use yields::Yields;

/// The patches of each resource are surveyed, and the shares and depots thought over, once in so many steps.
const REVIEW_STEPS: u32 = 12;
/// A worker is not trained for fewer loads than this, beyond the least.
const LEAST_LOADS: u64 = 14;
const LEAST_GATHERERS: u32 = 2;
/// Without a plan, a worker is trained if he adds this share of a gatherer, in percent.
const PAYING_PERCENT: u32 = 40;
/// Workers take at most this share of the game's cap on the population, in percent.
const POPULATION_PERCENT: u32 = 50;
/// Troops this near to a patch would fight over it.
const BATTLE_TILES: u32 = 11;

settings! {
    /// The settings of [`Gathering`].
    pub struct GatheringSettings {
        /// The share that is trained of the workers who would repay their price.
        workers_percent: Percent = 100,
        /// The most gatherers in all.
        most_gatherers: Count = 64,
        /// The most depots.
        most_depots: Count = 12,
    }
    retired: workers, tiles_per_worker, workers_per_trainer, workers_per_deposit, most_workers
}

/// Asks for as many workers as the deposits keep busy, and shares them among the resources by what
/// the next purchases lack. It proposes the depots that would add most to that.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Gathering {
    settings: GatheringSettings,
    workers: u32,
    /// The resources of which there are deposits, but no depot.
    neglected: Vec<String>,
    yields: Yields,
    surveys: BTreeMap<ResourceId, Survey>,
    /// Of the work, by resource.
    shares: Stock,
    reviewed: Option<u32>,
    flags: Vec<(Handle, Patch)>,
    /// The gatherers of each resource, by its name.
    crews: BTreeMap<String, u32>,
    wish: Option<String>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Survey {
    patches: Vec<Patch>,
    tick: u32,
    depots: usize,
}

impl Gathering {
    /// Surveys the resource that is most overdue.
    fn survey(&mut self, cx: &Context) {
        let (world, period) = (cx.world, REVIEW_STEPS * cx.world.step_ticks());
        let depots = |id| patches::depots(world, id).count();
        let age = |id| match self.surveys.get(&id) {
            Some(it) if it.depots == depots(id) => cx.since(it.tick),
            _ => u32::MAX,
        };
        let oldest =
            world.catalogue.resource_kinds().map(|(id, _)| (age(id), std::cmp::Reverse(id))).max();
        if let Some((_, std::cmp::Reverse(id))) = oldest.filter(|it| it.0 >= period) {
            let survey =
                Survey { patches: patches::survey(cx, id), tick: world.tick, depots: depots(id) };
            self.surveys.insert(id, survey);
        }
    }

    fn sites(&self, cx: &mut Context) -> Vec<Site> {
        let (world, mut sites) = (cx.world, Vec::new());
        for (&id, survey) in &self.surveys {
            let pace =
                Pace { gathering: self.yields.of(world, id), step_ticks: world.step_ticks() };
            sites.extend(survey.patches.iter().map(|&patch| {
                let appeal = match survey.depots {
                    0 => Appeal::Useless,
                    _ if patch.is_foreign => Appeal::Foreign,
                    _ if is_overrun(cx, patch.nearest.origin) => Appeal::Overrun,
                    _ => Appeal::Near,
                };
                Site::new(patch, pace, appeal)
            }));
        }
        crews::mark_far(&mut sites);
        sites
    }

    /// The workers who would repay their price.
    fn wanted(&self, cx: &Context, sites: &[Site]) -> u32 {
        let planned = cx.books.agenda.most_workers;
        let paying = planned.unwrap_or_else(|| cx.books.harvest.workers(PAYING_PERCENT));
        if sites.is_empty() {
            0
        } else {
            self.settings
                .workers_percent
                .share_up(paying.max(LEAST_GATHERERS))
                .min(self.most(cx.world))
        }
    }

    fn most(&self, world: &World) -> u32 {
        let cap = world
            .catalogue
            .most_population
            .map(|it| (it.min(1 << 20) * POPULATION_PERCENT).div_ceil(100));
        cap.unwrap_or(u32::MAX).min(self.settings.most_gatherers.get())
    }

    /// Thinks over the shares and the depots.
    fn review(&mut self, cx: &mut Context, sites: &[Site]) {
        let (world, lack) = (cx.world, needs::lack(cx));
        // A third of the former shares stays, so that workers do not walk to and fro.
        let (new, old) = (needs::shares(cx, &lack), self.shares);
        let mean = |(id, share): (_, u32)| {
            (id, if old.total() == 0 { share } else { (2 * share + old.get(id)) / 3 })
        };
        self.shares = new.iter().map(mean).collect();

        let depots = cx.holdings().filter(|&kind| world.catalogue.is_depot(kind)).count();
        let may_build =
            depots == world.depots().count() && depots < self.settings.most_depots.get() as usize;
        let have = world.count(UnitRole::Worker);
        let steady = needs::shares(cx, &needs::spending(cx));
        let most = self.most(world).min(most_for_the_loads(sites)).min(1 << 10);
        cx.books.harvest = harvest::of(cx, &depots::with_those_begun(world, sites), &steady, most);
        let needed = needs::shares(cx, &needs::spending(cx).plus(&lack));
        let wish = may_build.then(|| depots::first(cx, sites, &needed)).flatten();
        let ventures = may_build.then(|| depots::ventures(cx, sites, &steady, most));
        cx.propose(ventures.into_iter().flatten());
        let is_fresh = |site: &Site| {
            site.appeal == Appeal::Far && steady.get(site.patch.resource) >= needs::WHOLE / 2
        };
        cx.books.seeks_deposits =
            3 * have >= 2 * self.workers && may_build && !sites.iter().any(is_fresh);
        self.wish = wish.map(|it| it.in_words(world));
        cx.wish(wish);
    }

    /// Keeps a flag on each patch that has a crew.
    fn post(&mut self, cx: &mut Context, sites: &[Site]) {
        let (grid, mut spare) = (cx.world.grid(), std::mem::take(&mut self.flags));
        for &Site { patch, crew, .. } in sites.iter().filter(|site| site.crew > 0) {
            let is_same = |(_, old): &(_, Patch)| {
                old.resource == patch.resource && patch.holds(grid, old.nearest)
            };
            let flag = spare.iter().position(is_same).map(|at| spare.remove(at).0);
            let (place, reason) =
                ((patch.nearest.origin, patches::RADIUS), Reason::Deposit { steps: patch.steps });
            let flag = cx.post_flag(flag, FlagRole::Gathering, place, gatherers(crew), reason);
            self.flags.extend(flag.zip(Some(patch)));
        }
        for (flag, _) in spare {
            cx.remove(flag, Reason::Unneeded);
        }
    }

    fn note(&mut self, world: &World, sites: &[Site]) {
        let name = |site: &Site| {
            world.catalogue.resources.get(usize::from(site.patch.resource.0)).map(|it| &it.name)
        };
        let alike = sites.chunk_by(|one, next| one.patch.resource == next.patch.resource);
        let neglected = alike.clone().filter(|sites| sites[0].appeal == Appeal::Useless);
        self.neglected = neglected.filter_map(|sites| name(&sites[0]).cloned()).collect();
        let crew =
            |sites: &[Site]| Some((name(&sites[0])?.clone(), sites.iter().map(|it| it.crew).sum()));
        self.crews = alike.filter_map(crew).collect();
    }
}

/// The most workers for whom enough is left to gather.
fn most_for_the_loads(sites: &[Site]) -> u32 {
    let own = sites.iter().filter(|site| !site.patch.is_foreign);
    let loads: u64 = own.map(|it| it.patch.amount / u64::from(it.pace.gathering.load)).sum();
    u32::try_from(loads / LEAST_LOADS).unwrap_or(u32::MAX).max(LEAST_GATHERERS)
}

fn gatherers(units: u32) -> Demand {
    Demand::of(Task::Supply, Priority::Medium, units)
}

/// Whether the enemy's warriors around `pos` would beat all that the team has there.
fn is_overrun(cx: &mut Context, pos: Pos) -> bool {
    let (world, grid) = (cx.world, cx.world.grid());
    let is_near = |other| grid.distance(pos, other) <= BATTLE_TILES;
    if !world.enemy_units(UnitRole::Warrior).any(|it| is_near(it.pos)) {
        return false;
    }
    let ours = cx.force(world.units.iter().filter(|it| is_near(it.pos))).with(&cx.towers(pos, 0));
    ours.odds(&cx.enemy_force(|it| it.tick == world.tick && is_near(it.unit.pos))) < 100
}

/// Tells the other modules what a resource takes to gather, and how much is left.
fn keep_books(cx: &mut Context, sites: &[Site]) {
    let alike = sites.chunk_by(|one, next| one.patch.resource == next.patch.resource);
    let trips = alike.filter_map(|sites| {
        let best = sites.iter().min_by_key(|site| site.patch.is_foreign)?;
        let Patch { resource, steps, .. } = best.patch;
        Some((resource, best.pace.trip(steps.min(depots::longest_haul(cx, resource)))))
    });
    cx.books.trips = trips.collect();
    let own = sites.iter().filter(|site| !site.patch.is_foreign);
    cx.books.reserves =
        own.map(|it| cx.books.labour(&Stock::of(it.patch.resource, it.patch.amount))).sum();
}

/// It moves a little at a time, since crews come and go.
fn follow_scarcity(cx: &mut Context, sites: &[Site]) {
    for (resource, percent) in crews::scarcity(sites) {
        let known = cx.books.scarcity.entry(resource).or_insert(100);
        *known = known.midpoint(known.midpoint(percent));
    }
}

/// The workers, those in training too, that no site and no urgent flag has.
fn available(world: &World) -> u32 {
    let urgent =
        world.buildings.iter().filter(|it| it.phase.is_site() || it.precedence == Precedence::High);
    let taken: Vec<_> = urgent.map(|post| Job::Working(post.id)).collect();
    let trainees = world.buildings.iter().filter_map(Building::trainee);
    let trainees = trainees.filter(|&kind| world.catalogue.is_worker(kind));
    (world.units_of(UnitRole::Worker).filter(|it| !taken.contains(&it.job)).count()
        + trainees.count()) as u32
}

/// Staffs each depot with the crews of the patches nearest to it: for a game that has no flag for gathering.
fn staff_depots(cx: &mut Context, sites: &[Site]) {
    let (world, mut crews) = (cx.world, BTreeMap::<_, (u32, u32)>::new());
    for Site { patch, crew, .. } in sites {
        let gap = |depot: &&Building| world.grid().distance(depot.pos, patch.nearest.origin);
        if let Some(depot) = patches::depots(world, patch.resource).min_by_key(gap) {
            crews.entry(depot.id).or_insert((0, patch.steps)).0 += crew;
        }
    }
    let is_depot = |it: &Building| it.phase == Phase::Finished && world.catalogue.is_depot(it.kind);
    let depots: Vec<_> = cx
        .ledger
        .standing()
        .filter(|(_, it)| is_depot(it))
        .map(|(handle, it)| (handle, it.id))
        .collect();
    for (depot, id) in depots {
        let (crew, reason) = crews
            .get(&id)
            .map_or((0, Reason::Unneeded), |&(crew, steps)| (crew, Reason::Deposit { steps }));
        cx.staff(depot, gatherers(crew), reason);
    }
}

plugin! {
    "gathering", Gathering, GatheringSettings,

    fn missing_role(catalogue: &Catalogue) -> Option<&'static str> {
        if catalogue.units.iter().all(|kind| kind.role != UnitRole::Worker) {
            return Some("a kind of unit with the role of worker");
        }
        let has_depot = catalogue.buildings.iter().any(|kind| !kind.accepts.is_empty());
        (!has_depot).then_some("a kind of building that `accepts` a resource")
    }
}

impl Module<Context<'_>> for Gathering {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let world = cx.world;
        self.yields.observe(world);
        self.survey(cx);
        let mut sites = self.sites(cx);
        keep_books(cx, &sites);
        self.workers = self.wanted(cx, &sites);
        let is_surveyed = self.surveys.len() >= world.catalogue.resources.len();
        let period = REVIEW_STEPS * world.step_ticks();
        let is_review_due = self.reviewed.is_none_or(|tick| cx.since(tick) >= period);
        if is_review_due {
            self.review(cx, &sites);
            self.reviewed = is_surveyed.then_some(world.tick);
            self.shares = if is_surveyed { self.shares } else { Stock::default() };
        }
        // Those beyond the wanted ones are of more use in the army, if they are of any there.
        let most = if cx.books.workers_fight { self.workers } else { u32::from(u16::MAX) };
        crews::assign(&mut sites, &self.shares, available(world).min(most));
        let output = |site: &Site| site.output() * site.pace_percent(cx.books) / 100;
        cx.books.income = sites.iter().map(output).sum::<u32>().div_ceil(100);
        if is_review_due {
            follow_scarcity(cx, &sites);
        }
        cx.books.crews = sites.iter().fold(Stock::default(), |crews, site| {
            crews.plus(&Stock::of(site.patch.resource, site.output()))
        });
        cx.request(gatherers(self.workers));
        needs::keep_wages(cx);
        self.note(world, &sites);
        if world.catalogue.building_for(BuildingRole::Flag(FlagRole::Gathering)).is_some() {
            self.post(cx, &sites);
            sites.clear();
        }
        staff_depots(cx, &sites);
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        status.line(format_args!("workers who would repay their price: {}", self.workers));
        for (name, crew) in &self.crews {
            status.line(format_args!("gathering {name}: {crew}"));
        }
        self.wish.iter().for_each(|wish| status.line(wish));
        for name in &self.neglected {
            status
                .line(format_args!("no {name} is gathered: no building that stands `accepts` it"));
        }
    }
}
