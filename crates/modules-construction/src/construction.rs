use std::{cmp::Reverse, collections::BTreeMap};

use context::{
    Allocation, Context, OrderTag, Plugin, Reason, Route, UnknownKind,
    orders::Ledger,
    scheduler::{Module, Progress, Status},
    world::{BuildingKindId, Catalogue, TileSet, UnitRole, World},
};
use imap::Imap;

use crate::refusal::{Figures, ReasonNotToBuild};
use crate::sites::{self, BUILDERS, Site, builders};
use crate::tally::Tally;
use crate::{
    Blueprint, ConstructionSettings, bounds::Bounds, ground, outposts, placement, roles, wants,
};

/// What is left to give out in one round of starting sites.
struct Round {
    workers: u32,
    /// Made when the first place is sought.
    imap: Option<Imap>,
    /// The smallest side that has fitted nowhere.
    too_large: u32,
    searches: u32,
    /// Whether a more urgent kind is waiting for money.
    is_saving: bool,
}

/// Starts the buildings that the population calls for, each in its best place, and staffs the sites.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Construction {
    settings: ConstructionSettings,
    tallies: BTreeMap<String, Tally>,
    sites: Vec<Site>,
    granted: u32,
}

impl Construction {
    /// The module, which wants nothing until it has counted once.
    ///
    /// # Errors
    /// If the settings name a kind of building or resource that is not in `catalogue`.
    pub fn new(
        mut settings: ConstructionSettings,
        catalogue: &Catalogue,
    ) -> Result<Self, UnknownKind> {
        roles::name_kinds(&mut settings, catalogue);
        settings.check(catalogue)?;
        Ok(Self { settings, tallies: BTreeMap::new(), sites: Vec::new(), granted: 0 })
    }

    /// For each kind by name, what stopped it in the last round.
    pub fn reasons_not_to_build(&self) -> impl Iterator<Item = (&str, ReasonNotToBuild)> {
        self.tallies.iter().filter_map(|(name, tally)| Some((name.as_str(), tally.stopped_by?)))
    }

    /// The tiles on which it would not build now.
    pub fn unusable_tiles(&self, world: &World, ledger: &Ledger<OrderTag>) -> TileSet {
        ground::survey(world, ledger, &self.settings).unusable().clone()
    }

    fn available(&self, cx: &Context) -> u32 {
        let workers = cx.world.units_of(UnitRole::Worker).count() as u32;
        let drafted = workers.saturating_mul(self.settings.draft_percent.get()).div_ceil(100);
        let left = self.sites.iter().fold(drafted, |left, site| left.saturating_sub(site.workers));
        left.max(cx.grant(BUILDERS))
    }

    /// The kinds with their tallies brought up to date, the most urgent first.
    fn queue(&self, cx: &Context) -> Vec<(String, BuildingKindId, Tally)> {
        let mut queue = Vec::new();
        for (name, blueprint) in &self.settings.kinds {
            let Some(kind) = cx.world.catalogue.building_named(name) else { continue };
            let Tally { wanted, setbacks, .. } =
                self.tallies.get(name).copied().unwrap_or_default();
            let (have, sites) = (wants::have(cx, blueprint, kind), wants::sites(cx, kind));
            let built = (100 * u64::from(have)).checked_div(wanted.into()).unwrap_or(100);
            let urgency =
                (Reverse(blueprint.strict), built * u64::from(blueprint.weak.get()), kind);
            queue.push((
                urgency,
                (name.clone(), kind, Tally { wanted, have, sites, setbacks, ..Tally::default() }),
            ));
        }
        queue.sort_by_key(|&(urgency, _)| urgency);
        queue.into_iter().map(|(_, entry)| entry).collect()
    }

    /// The builders to request. Where a request keeps units from other modules, that is only its
    /// sites' crews and the next; otherwise it is enough to fill every slot.
    fn builders_wanted(&self, cx: &Context) -> u32 {
        match cx.allocation() {
            Allocation::ByPriority => {
                let crews = self.sites.iter().map(|site| site.workers);
                crews.fold(self.next_crew(), u32::saturating_add)
            }
            _ => self.settings.most_sites.get() * self.settings.most_workers.get(),
        }
    }

    /// The workers that it takes to start a site, if one is waiting for them.
    fn next_crew(&self) -> u32 {
        let is_waiting = self
            .reasons_not_to_build()
            .any(|(_, reason)| reason == ReasonNotToBuild::TooFewWorkers);
        if is_waiting { self.settings.least_workers.get() } else { 0 }
    }

    fn start_sites(&mut self, cx: &mut Context) {
        cx.request(builders(&self.settings, self.builders_wanted(cx)));
        self.granted = self.available(cx);
        let mut round = Round {
            workers: self.granted,
            imap: None,
            too_large: u32::MAX,
            searches: 0,
            is_saving: false,
        };
        for (name, kind, mut tally) in self.queue(cx) {
            self.start_outpost(cx, &mut round, &name, kind, &mut tally);
            while tally.stopped_by.is_none() {
                self.start_usual(cx, &mut round, &name, kind, &mut tally);
            }
            self.tallies.insert(name, tally);
        }
        if !round.is_saving {
            cx.stop_saving();
        }
    }

    fn is_resting(&self, cx: &Context, setback: Option<u32>) -> bool {
        setback.is_some_and(|tick| cx.since(tick) < self.settings.retry_ticks.get())
    }

    /// Starts one that the population calls for, or notes what stops that.
    fn start_usual(
        &mut self,
        cx: &mut Context,
        round: &mut Round,
        name: &str,
        kind: BuildingKindId,
        tally: &mut Tally,
    ) {
        let (settings, blueprint) = (&self.settings, &self.settings.kinds[name]);
        if let Some((reason, figures)) = self.objection(cx, round, blueprint, kind, *tally) {
            (tally.stopped_by, tally.figures) = (Some(reason), Some(figures));
            return;
        }
        if self.is_resting(cx, tally.setbacks.usual) {
            tally.stopped_by = Some(ReasonNotToBuild::NoPlace);
            return;
        }
        let bounds =
            tally.setbacks.usual.map_or(Bounds::usual(settings), |_| Bounds::cramped(settings));
        let reason = Reason::Wanted { have: tally.have, wanted: tally.wanted };
        let site = self.start(cx, round, blueprint, kind, &bounds, reason);
        tally.stopped_by = site.err();
        tally.setbacks.usual =
            matches!(site, Err(ReasonNotToBuild::NoPlace)).then_some(cx.world.tick);
        self.enter(site, tally);
    }

    fn start_outpost(
        &mut self,
        cx: &mut Context,
        round: &mut Round,
        name: &str,
        kind: BuildingKindId,
        tally: &mut Tally,
    ) {
        let (settings, blueprint) = (&self.settings, &self.settings.kinds[name]);
        let one_more = Tally { wanted: tally.have + 1, ..*tally };
        if tally.sites > 0
            || self.is_resting(cx, tally.setbacks.outpost)
            || self.objection(cx, round, blueprint, kind, one_more).is_some()
        {
            return;
        }
        if let Some(outpost) = outposts::called_for(cx, settings, blueprint, kind, tally.wanted) {
            let site = self.start(cx, round, blueprint, kind, &outpost.bounds, outpost.reason);
            tally.setbacks.outpost = site.is_err().then_some(cx.world.tick);
            self.enter(site, tally);
        }
    }

    fn enter(&mut self, site: Result<Site, ReasonNotToBuild>, tally: &mut Tally) {
        if let Ok(site) = site {
            self.sites.push(site);
            (tally.have, tally.sites, tally.started) =
                (tally.have + 1, tally.sites + 1, tally.started + 1);
        }
    }

    fn objection(
        &self,
        cx: &Context,
        round: &Round,
        blueprint: &Blueprint,
        kind: BuildingKindId,
        Tally { have, wanted, sites, .. }: Tally,
    ) -> Option<(ReasonNotToBuild, Figures)> {
        let (all, settings) = (self.sites.len() as u32, &self.settings);
        let (most, least) = (settings.most_sites.get(), settings.least_workers.get());
        let workers = cx.world.units_of(UnitRole::Worker).count() as u32;
        let further = workers.checked_div(settings.workers_per_site.get()).unwrap_or(0);
        let at_once = blueprint.sites_at_once.get().saturating_add(further);
        // What is so of this kind comes first: workers are lacking only for what is wanted.
        let (reason, count, bound, awaited) = if have >= wanted {
            (ReasonNotToBuild::Enough, have, wanted, wants::awaited(cx, kind).count())
        } else if sites >= at_once {
            (ReasonNotToBuild::KindAtLimit, sites, at_once, wants::awaited(cx, kind).count())
        } else if all >= most {
            let awaited = self.sites.iter().filter(|site| {
                cx.ledger.contains(site.handle) && cx.ledger.get(site.handle).is_none()
            });
            (ReasonNotToBuild::TooManySites, all, most, awaited.count())
        } else if round.workers < least {
            (ReasonNotToBuild::TooFewWorkers, round.workers, least, 0)
        } else if (1..=round.searches).contains(&settings.searches_per_turn.get()) {
            (ReasonNotToBuild::Queued, round.searches, settings.searches_per_turn.get(), 0)
        } else {
            return None;
        };
        Some((reason, Figures { count, bound, awaited: awaited as u32 }))
    }

    /// Only the most urgent kind that lacks money is saved up for, and none passes it.
    fn finance(
        &self,
        cx: &mut Context,
        round: &mut Round,
        kind: BuildingKindId,
    ) -> Result<(), ReasonNotToBuild> {
        let Some(kind) = cx.world.catalogue.building(kind) else { return Ok(()) };
        if !cx.world.has_each(&kind.requires) {
            return Err(ReasonNotToBuild::Prerequisite);
        }
        if kind.price.total() > 0
            && (round.is_saving || cx.spend(self.settings.priority, &kind.price).is_err())
        {
            round.is_saving = true;
            return Err(ReasonNotToBuild::SavingUp);
        }
        Ok(())
    }

    fn start(
        &self,
        cx: &mut Context,
        round: &mut Round,
        blueprint: &Blueprint,
        kind: BuildingKindId,
        bounds: &Bounds,
        reason: Reason,
    ) -> Result<Site, ReasonNotToBuild> {
        let (world, settings) = (cx.world, &self.settings);
        self.finance(cx, round, kind)?;
        round.searches += 1;
        let room = ground::room(world, settings, kind);
        let imap = round.imap.get_or_insert_with(|| ground::survey(world, cx.ledger, settings));
        let place = (room.width.min(room.height) < round.too_large).then(|| {
            let mut cramped =
                bounds.padding.map(|gap| ground::survey_with(world, cx.ledger, settings, gap));
            placement::find(cx, cramped.as_mut().unwrap_or(imap), settings, blueprint, kind, bounds)
        });
        let Some(pos) = place.flatten() else {
            // On other routes a kind can lack a place for reasons that a larger one does not share.
            if settings.route == Route::Straight {
                round.too_large = round.too_large.min(room.width.max(room.height));
            }
            return Err(ReasonNotToBuild::NoPlace);
        };
        ground::reserve(imap, world, settings, kind, ground::site(world, kind, pos));

        let loads = world.catalogue.level(kind, 0).map_or(0, |level| level.cost.total());
        let workers = round.workers.min(settings.crew(blueprint)).min(loads.max(1));
        round.workers -= workers;
        let tag = cx.because(reason);
        let handle =
            cx.ledger.build(kind, pos, workers as u8, blueprint.workers_after.get() as u8, tag);
        cx.workforce.book(cx.client(), handle, builders(&self.settings, workers));
        Ok(Site { handle, workers, loads: 0, progress: world.tick })
    }

    fn recount(&mut self, cx: &mut Context) {
        for (name, blueprint) in &self.settings.kinds {
            let Some(kind) = cx.world.catalogue.building_named(name) else { continue };
            let wanted = wants::wanted(cx, &self.settings, blueprint, kind);
            self.tallies.entry(name.clone()).or_default().want(wanted);
        }
    }
}

impl Plugin for Construction {
    const NAME: &'static str = "construction";
    type Settings = ConstructionSettings;

    fn create(settings: ConstructionSettings, catalogue: &Catalogue) -> Result<Self, UnknownKind> {
        Self::new(settings, catalogue)
    }

    fn unusable_tiles(&self, world: &World, ledger: &Ledger<OrderTag>) -> Option<TileSet> {
        Some(self.unusable_tiles(world, ledger))
    }

    fn reasons_not_to_build(&self) -> Vec<(String, String)> {
        let tallies = self.tallies.iter();
        tallies.filter_map(|(kind, tally)| Some((kind.clone(), tally.refusal()?))).collect()
    }
}

impl Module<Context<'_>> for Construction {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn actions(&self) -> usize {
        3
    }

    fn act(&mut self, action: usize, cx: &mut Context) -> Progress {
        match action {
            0 => self.start_sites(cx),
            1 => sites::track(&mut self.sites, cx, &self.settings),
            _ => self.recount(cx),
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        status.line(format_args!("{} workers granted", self.granted));
        for (name, tally @ Tally { wanted, have, sites, started, .. }) in &self.tallies {
            let branch = status.branch(name);
            branch.line(format_args!(
                "have {have} of {wanted}; {sites} in progress, {started} just started"
            ));
            if let Some(reason) = tally.refusal() {
                branch.line(format_args!("not building: {reason}"));
            }
        }
    }
}
