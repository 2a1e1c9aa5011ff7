//! Starting sites, as far as workers, money and places go.

use context::{Breeding, prelude::*};

use crate::placement::{self, Bounds, Supplies};
use crate::refusal::{Figures, ReasonNotToBuild};
use crate::sites::{Site, builders, loads};
use crate::urgency::Urgency;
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
        let mut bounds = match tally.setbacks.usual {
            setback if self.is_resting(setback) => return Err(ReasonNotToBuild::NoPlace),
            Some(_) => Bounds::cramped(self.settings),
            None => Bounds::usual(self.settings),
        };
        if tally.have > 0 {
            bounds.within.extend(self.reach_of_further(plan));
        }
        let reason = Reason::Wanted { have: tally.have, wanted: tally.wanted };
        let started = self.start(plan, &bounds, reason, tally);
        tally.setbacks.usual = (started == Err(ReasonNotToBuild::NoPlace)).then_some(self.number);
        started
    }

    /// The fields that any but the first of a kind must lie within so many steps on.
    fn reach_of_further(&self, (kind, blueprint): Plan) -> impl Iterator<Item = (FieldKey, u32)> {
        let town = blueprint.town_tiles.get().map(|steps| (FieldKey::town(Route::Walking), steps));
        let breeds = self.role(kind) == BuildingRole::Breeds && !self.cx.is_opening();
        let food = outposts::way_to_supply(self.cx.world, blueprint).filter(|_| breeds);
        town.into_iter().chain(food.zip(blueprint.food_tiles.get().map(|steps| steps * 3 / 2)))
    }

    pub(crate) fn start_outpost(&mut self, plan: Plan, tally: &mut Tally) {
        let one_more = Tally { wanted: tally.have + 1, ..*tally };
        // Fields run out faster than one site at a time can follow them.
        let may_overlap = self.role(plan.0) == BuildingRole::Feeds && !self.cx.is_opening();
        if (tally.sites == 0 || may_overlap)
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

    fn role(&self, kind: BuildingKindId) -> BuildingRole {
        self.cx.world.catalogue.building_role(kind)
    }

    /// Why the team's breeding and feeding leave no place for a building of the usual urgency, if they do.
    fn hardship(&self, kind: BuildingKindId, tally: Tally) -> Option<ReasonNotToBuild> {
        let is_further_swarm = self.role(kind) == BuildingRole::Breeds && tally.have > 0;
        match self.cx.outlook.breeding {
            Breeding::Ending if is_further_swarm => Some(ReasonNotToBuild::NoBrood),
            Breeding::Moving => Some(ReasonNotToBuild::Moving),
            _ => self.cx.outlook.is_hungry.then_some(ReasonNotToBuild::Hunger),
        }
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
        let may_wait = || Urgency::of(cx, (kind, blueprint)) == Urgency::Usual;
        let (reason, count, bound, awaited) = if tally.have >= tally.wanted {
            (ReasonNotToBuild::Enough, tally.have, tally.wanted, wants::awaited(cx, kind).count())
        } else if tally.sites >= at_once {
            (ReasonNotToBuild::KindAtLimit, tally.sites, at_once, wants::awaited(cx, kind).count())
        } else if all >= most {
            let ordered = self.sites.iter().filter(|site| cx.ledger.contains(site.handle));
            let awaited = ordered.filter(|site| cx.ledger.get(site.handle).is_none());
            (ReasonNotToBuild::TooManySites, all, most, awaited.count())
        } else if let Some(reason) = self.hardship(kind, tally).filter(|_| may_wait()) {
            return Some((reason, None));
        } else if self.workers < least && may_wait() {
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

        let is_vital = Urgency::of(cx, plan) == Urgency::Vital;
        let spare =
            if is_vital { u32::MAX } else { self.workers.max(least_crew(cx.world, settings)) };
        let workers = spare.min(settings.crew(blueprint)).min(loads(cx.world, kind).max(1));
        let (staff, staff_after) = (workers as u8, blueprint.workers_after.get() as u8);
        let handle = cx.ledger.build(kind, pos, staff, staff_after, cx.because(why));
        if is_vital {
            cx.ledger.set_precedence(handle, Precedence::High, cx.because(why));
        }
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
