use std::{cmp::Reverse, collections::BTreeMap};

use context::{OrderTag, orders::Ledger, prelude::*};

use crate::commissions::Commissions;
use crate::refusal::ReasonNotToBuild;
use crate::round::{Round, least_crew};
use crate::sites::{self, Site, builders};
use crate::tally::Tally;
use crate::{Blueprint, ConstructionSettings, ground, roles, wants};

/// Starts the buildings that the population calls for and those that other modules wish for, each in its best place, and staffs the sites.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Construction {
    settings: ConstructionSettings,
    tallies: BTreeMap<String, Tally>,
    sites: Vec<Site>,
    granted: u32,
    #[cfg_attr(feature = "serde", serde(default))]
    rounds: u32,
    #[cfg_attr(feature = "serde", serde(default))]
    commissions: Commissions,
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
        Ok(Self { settings, ..Self::default() })
    }

    /// The kinds, the most urgent first, with their tallies brought up to date.
    fn queue(&self, cx: &Context) -> Vec<(String, BuildingKindId, Tally)> {
        let mut queue = Vec::new();
        for (name, blueprint) in &self.settings.kinds {
            let Some(kind) = cx.world.catalogue.building_named(name) else { continue };
            let Tally { wanted, limit, setbacks, .. } =
                self.tallies.get(name).copied().unwrap_or_default();
            let (have, sites) = (wants::have(cx, blueprint, kind), wants::sites(cx, kind));
            queue.push((
                name.clone(),
                kind,
                Tally { wanted, limit, have, sites, setbacks, ..Tally::default() },
            ));
        }
        queue.sort_by_key(|(name, kind, tally)| {
            let Blueprint { strict, weak, .. } = self.settings.kinds[name];
            let built = (100 * u64::from(tally.have)).checked_div(tally.wanted.into());
            (Reverse(strict), built.unwrap_or(100) * u64::from(weak.get()), *kind)
        });
        queue
    }

    /// Asks for its sites' crews and, if one is waiting for workers, the next. Says how many it can spare.
    fn request(&self, cx: &mut Context) -> u32 {
        let crews = self.sites.iter().map(|site| site.workers).fold(0, u32::saturating_add);
        let mut stops = self.tallies.values().map(|tally| tally.stopped_by);
        let is_waiting = stops.any(|stop| stop == Some(ReasonNotToBuild::TooFewWorkers));
        let next = if is_waiting { least_crew(cx.world, &self.settings) } else { 0 };
        let demand = builders(&self.settings, crews.saturating_add(next));
        cx.request(demand);
        let drafted = self.settings.draft_percent.share_up(cx.world.count(UnitRole::Worker));
        let tied_up = self.sites.iter().map(|site| site.tied_up(cx)).fold(0, u32::saturating_add);
        drafted.max(cx.grant(demand)).saturating_sub(tied_up)
    }

    fn start_sites(&mut self, cx: &mut Context) {
        (self.granted, self.rounds) = (self.request(cx), self.rounds.wrapping_add(1));
        let (queue, workers, number) = (self.queue(cx), self.granted, self.rounds);
        let Self { settings, sites, tallies, commissions, .. } = self;
        commissions.track(cx, settings);
        let (has_searched, is_saving) = (false, commissions.start(cx, settings));
        let mut round = Round { cx, settings, sites, number, workers, has_searched, is_saving };
        for (name, kind, mut tally) in queue {
            let plan = (kind, &settings.kinds[&name]);
            round.start_outpost(plan, &mut tally);
            while tally.stopped_by.is_none() {
                tally.stopped_by = round.start_usual(plan, &mut tally).err();
            }
            tallies.insert(name, tally);
        }
        if !round.is_saving {
            cx.stop_saving();
        }
    }

    /// Whether the last round started a site, and left another kind waiting only for its search.
    fn has_backlog(&self) -> bool {
        let is_queued =
            |it: &Tally| it.stopped_by == Some(ReasonNotToBuild::Queued) && it.started == 0;
        self.tallies.values().any(is_queued) && self.tallies.values().any(|it| it.started > 0)
    }

    fn refusal(&self, kind: &str) -> Option<String> {
        self.tallies.get(kind)?.refusal(self.settings.kinds.get(kind)?)
    }

    fn recount(&mut self, cx: &mut Context) {
        for (name, blueprint) in &self.settings.kinds {
            let Some(kind) = cx.world.catalogue.building_named(name) else { continue };
            self.tallies.entry(name.clone()).or_default().want(wants::wanted(cx, blueprint, kind));
        }
    }
}

plugin! {
    "construction", Construction::new, ConstructionSettings,

    fn unusable_tiles(&self, world: &World, ledger: &Ledger<OrderTag>) -> Option<TileSet> {
        let padding = self.settings.padding_tiles.get();
        Some(ground::survey(world, ledger, &self.settings, padding).unusable().clone())
    }

    fn reasons_not_to_build(&self) -> Vec<(String, String)> {
        let kinds = self.tallies.keys();
        let wishes = self.commissions.refusals.iter().map(|(kind, why)| (kind.clone(), why.to_string()));
        kinds.filter_map(|kind| Some((kind.clone(), self.refusal(kind)?))).chain(wishes).collect()
    }
}

impl Module<Context<'_>> for Construction {
    fn actions(&self) -> usize {
        // Wishes alone need no tallies, and their sites are tracked as they are started.
        if self.settings.kinds.is_empty() { 1 } else { 3 }
    }

    fn act(&mut self, action: usize, cx: &mut Context) -> Progress {
        match action {
            0 => self.start_sites(cx),
            1 => sites::track(&mut self.sites, cx, &self.settings),
            _ => self.recount(cx),
        }
        // One site in each iteration would not keep up with a town that grows.
        let goes_on = action == 0 && !cx.is_opening() && self.has_backlog();
        if goes_on { Progress::Again } else { Progress::Done }
    }

    fn report(&self, status: &mut Status) {
        status.line(format_args!("{} granted", Counted(self.granted, "worker")));
        for (name, reason) in &self.commissions.refusals {
            status.branch(name).line(format_args!("not building: {reason}"));
        }
        for (name, Tally { wanted, have, sites, started, .. }) in &self.tallies {
            let branch = status.branch(name);
            branch.line(format_args!(
                "have {have} of {wanted}; {sites} in progress, {started} just started"
            ));
            if let Some(reason) = self.refusal(name) {
                branch.line(format_args!("not building: {reason}"));
            }
        }
    }
}
