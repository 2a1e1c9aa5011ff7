//! Starting sites, as far as workers, money and places go.

use context::prelude::*;

use crate::placement::{self, Bounds, Supplies};
use crate::refusal::{Figures, ReasonNotToBuild};
use crate::sites::{Site, builders};
use crate::{Blueprint, ConstructionSettings, outposts, tally::Tally, wants};

/// A search for a place is the dearest thing that a bot does, so a kind that has found none sits out so many rounds.
const RESTING_ROUNDS: u32 = 3;

/// While the team is pressed, a building waits until the funds are this share of its price.
const PRESSED_PERCENT: u64 = 140;

/// A kind of building, and what is wanted of it.
pub(crate) type Plan<'a> = (BuildingKindId, &'a Blueprint);

/// One round of starting sites, which has one search for a place.
pub(crate) struct Round<'a, 'b> {
    pub(crate) cx: &'a mut Context<'b>,
    pub(crate) settings: &'a ConstructionSettings,
    pub(crate) sites: &'a mut Vec<Site>,
    pub(crate) number: u32,
    /// Those that are left to give out.
    pub(crate) workers: u32,
    pub(crate) has_searched: bool,
    /// Whether a more urgent kind is waiting for money.
    pub(crate) is_saving: bool,
}

impl Round<'_, '_> {
    /// Starts one that the population calls for.
    pub(crate) fn start_usual(
        &mut self,
        plan: Plan,
        tally: &mut Tally,
    ) -> Result<(), ReasonNotToBuild> {
        if let Some((reason, figures)) = self.objection(plan, *tally) {
            tally.figures = figures;
            return Err(reason);
        }
        let bounds = match tally.setbacks.usual {
            setback if self.is_resting(setback) => return Err(ReasonNotToBuild::NoPlace),
            Some(_) => Bounds::cramped(self.settings),
            None => Bounds::usual(self.settings),
        };
        let reason = Reason::Wanted { have: tally.have, wanted: tally.wanted };
        let started = self.start(plan, &bounds, reason, tally);
        tally.setbacks.usual = (started == Err(ReasonNotToBuild::NoPlace)).then_some(self.number);
        started
    }

    pub(crate) fn start_outpost(&mut self, plan: Plan, tally: &mut Tally) {
        let one_more = Tally { wanted: tally.have + 1, ..*tally };
        if tally.sites == 0
            && !self.is_resting(tally.setbacks.outpost)
            && self.objection(plan, one_more).is_none()
            && let Some((bounds, why)) =
                outposts::called_for(self.cx, self.settings, plan, tally.wanted)
        {
            let want = tally.setbacks.want;
            let has_failed = self.start(plan, &bounds, why, tally).is_err();
            tally.setbacks.want = want;
            tally.setbacks.outpost = has_failed.then_some(self.number);
        }
    }

    /// Whether `kind` feeds a team that is hungry or has nowhere to eat, and so waits for nothing.
    fn is_relief(&self, kind: BuildingKindId) -> bool {
        let feeds = |kind| self.cx.world.catalogue.building_role(kind) == BuildingRole::Feeds;
        let is_first = || {
            !self.cx.world.buildings.iter().any(|it| feeds(it.kind))
                && !self.cx.ledger.awaited().any(|(it, _)| feeds(it))
        };
        feeds(kind) && (self.cx.outlook.is_hungry || is_first())
    }

    fn is_resting(&self, setback: Option<u32>) -> bool {
        setback.is_some_and(|round| self.number.abs_diff(round) <= RESTING_ROUNDS)
    }

    /// What is so of this kind comes first: workers are lacking only for what is wanted.
    fn objection(
        &self,
        (kind, blueprint): Plan,
        tally: Tally,
    ) -> Option<(ReasonNotToBuild, Option<Figures>)> {
        let (cx, settings, all) = (&*self.cx, self.settings, self.sites.len() as u32);
        let (most, least) = (settings.most_sites.get(), least_crew(cx.world, settings));
        let workers = cx.world.count(UnitRole::Worker);
        let at_once = blueprint.sites_at_once.get()
            + settings.workers_per_site.get().map_or(0, |it| workers / it);
        let (reason, count, bound, awaited) = if tally.have >= tally.wanted {
            (ReasonNotToBuild::Enough, tally.have, tally.wanted, wants::awaited(cx, kind).count())
        } else if tally.sites >= at_once {
            (ReasonNotToBuild::KindAtLimit, tally.sites, at_once, wants::awaited(cx, kind).count())
        } else if all >= most {
            let ordered = self.sites.iter().filter(|site| cx.ledger.contains(site.handle));
            let awaited = ordered.filter(|site| cx.ledger.get(site.handle).is_none());
            (ReasonNotToBuild::TooManySites, all, most, awaited.count())
        } else if cx.outlook.is_hungry && !self.is_relief(kind) {
            return Some((ReasonNotToBuild::Hunger, None));
        } else if self.workers < least && !self.is_relief(kind) {
            (ReasonNotToBuild::TooFewWorkers, self.workers, least, 0)
        } else if cx.world.tally("site_ban") > 0 {
            return Some((ReasonNotToBuild::Banned, None));
        } else {
            return self.has_searched.then_some((ReasonNotToBuild::Queued, None));
        };
        Some((reason, Some(Figures { count, bound, awaited: awaited as u32 })))
    }

    /// Only the most urgent kind that lacks money is saved up for, and none passes it.
    fn finance(&mut self, kind: BuildingKindId) -> Result<(), ReasonNotToBuild> {
        let Some(kind) = self.cx.world.catalogue.building(kind) else { return Ok(()) };
        if !self.cx.world.has_each(&kind.requires) {
            return Err(ReasonNotToBuild::Prerequisite);
        }
        if kind.price.total() > 0
            && (self.is_saving
                || self.cx.spend(self.settings.priority, &kind.price).is_err()
                || self.would_starve_troops(kind))
        {
            self.is_saving = true;
            return Err(ReasonNotToBuild::SavingUp);
        }
        Ok(())
    }

    /// A trainer that is busy asks for no money, but will in a moment. A depot brings money in.
    fn would_starve_troops(&self, kind: &BuildingKind) -> bool {
        let needed = u64::from(kind.price.total()) * PRESSED_PERCENT;
        self.cx.outlook.is_pressed
            && kind.accepts.is_empty()
            && u64::from(self.cx.funds().total()) * 100 < needed
    }

    fn start(
        &mut self,
        plan: Plan,
        bounds: &Bounds,
        why: Reason,
        tally: &mut Tally,
    ) -> Result<(), ReasonNotToBuild> {
        let (kind, blueprint) = plan;
        let supplies = Supplies::of(self.cx.world, plan).ok_or(ReasonNotToBuild::NoMaterial)?;
        self.finance(kind)?;
        self.has_searched = true;
        let (cx, settings) = (&mut *self.cx, self.settings);
        let found = placement::find(cx, settings, plan, &supplies, bounds);
        tally.setbacks.want = found.err();
        let pos = found.map_err(|_| ReasonNotToBuild::NoPlace)?;

        let loads = cx.world.catalogue.level(kind, 0).map_or(0, |level| level.cost.total());
        let spare = self.workers.max(least_crew(cx.world, settings));
        let workers = spare.min(settings.crew(blueprint)).min(loads.max(1));
        let (staff, staff_after) = (workers as u8, blueprint.workers_after.get() as u8);
        let handle = cx.ledger.build(kind, pos, staff, staff_after, cx.because(why));
        cx.workforce.book(cx.client(), handle, builders(settings, workers));
        self.sites.push(Site { handle, workers, loads: 0, progress: cx.world.tick });
        self.workers = self.workers.saturating_sub(workers);
        (tally.have, tally.sites, tally.started) =
            (tally.have + 1, tally.sites + 1, tally.started + 1);
        Ok(())
    }
}

/// The workers that it takes to start a site. A small team must not wait for more than a third of its own.
pub(crate) fn least_crew(world: &World, settings: &ConstructionSettings) -> u32 {
    settings.least_workers.get().min(world.count(UnitRole::Worker).div_ceil(3).max(1))
}
