//! Where a further depot repays its price: by shorter walks, more room, or deposits for when those at
//! home have run out.

use context::{Lack, Wish, prelude::*};

use super::crews::{Appeal, Site};
use super::needs::WHOLE;
use super::patches::{Patch, RADIUS};
use crate::trainers;

/// A depot has to repay its price within so many of its own round trips.
const HORIZON_TRIPS: u64 = 30;
/// The steps from a new depot to the deposits that it is built for.
const HAUL_STEPS: u32 = 2;
/// One worker's trips are counted in so many parts.
const PARTS: u64 = 256;

/// The depot that gains most when so many `workers` gather by `shares`, if any gains.
pub(super) fn best(cx: &Context, sites: &[Site], shares: &Stock, workers: u32) -> Option<Wish> {
    let catalogue = &cx.world.catalogue;
    let kinds = catalogue
        .building_kinds()
        .filter(|&(id, _)| catalogue.is_depot(id) && catalogue.upgrade_to(id).is_none());
    let offers = kinds.filter_map(|(id, kind)| {
        let lack = cx.lack_for_building(id, cx.home())?;
        let study = Study { cx, sites, shares, workers, kind, lack: &lack };
        let places = sites
            .iter()
            .filter(|it| kind.accepts.contains(&it.patch.resource) && is_worth_a_look(it));
        let (profit, site) =
            places.filter_map(|site| Some((study.profit(site)?, site))).max_by_key(|it| it.0)?;
        Some((profit, id, site))
    });
    let (_, kind, site) = offers.max_by_key(|it| it.0)?;
    let project = cx.lack_for_building(kind, site.patch.heart)?.next(cx)?;
    let name = &catalogue.resources.get(usize::from(site.patch.resource.0))?.name;
    let Patch { nearest, steps, .. } = site.patch;
    if site.appeal == Appeal::Useless {
        let is_vital = sites.iter().all(|it| it.appeal == Appeal::Useless);
        let priority = if is_vital { Priority::High } else { Priority::MediumHigh };
        return Some(Wish {
            project,
            priority,
            reason: Reason::own(format_args!("no depot accepts {name}")),
        });
    }
    let is_unarmed = trainers::count(cx) == 0 && !cx.books.workers_fight;
    let can_wait = is_unarmed || (cx.outlook.is_pressed && lasts(cx, sites));
    let reason =
        Reason::own(format_args!("the {name} at {} is {steps} steps from a depot", nearest.origin));
    (!can_wait).then_some(Wish { project, priority: Priority::Medium, reason })
}

/// Whether there is work close to a depot for half of the gatherers.
fn lasts(cx: &Context, sites: &[Site]) -> bool {
    let close = sites.iter().filter(|it| it.appeal == Appeal::Near && it.patch.steps <= 3 * RADIUS);
    2 * close.map(|it| it.room.paying()).sum::<u32>() >= cx.books.income
}

fn is_worth_a_look(site: &Site) -> bool {
    match site.appeal {
        Appeal::Near | Appeal::Far => site.patch.steps > HAUL_STEPS + 2,
        Appeal::Useless => !site.patch.is_foreign,
        _ => false,
    }
}

/// What one more depot of `kind` would bring.
struct Study<'a> {
    cx: &'a Context<'a>,
    sites: &'a [Site],
    shares: &'a Stock,
    workers: u32,
    kind: &'a BuildingKind,
    lack: &'a Lack,
}

impl Study<'_> {
    /// The cost that it gains by `place`, beyond its own and the walk there.
    fn profit(&self, place: &Site) -> Option<u64> {
        let step = u64::from(place.pace.step_ticks);
        let walk = u64::from(place.patch.steps) * step;
        let saving = self.lack.cost / u64::from(self.cx.books.income.max(1));
        let delay = (walk + saving + u64::from(self.lack.ticks)).min(1 << 24);
        let horizon = HORIZON_TRIPS * u64::from(place.pace.trip(HAUL_STEPS).ticks);
        let gains = self.kind.accepts.iter().map(|&id| {
            let alike =
                self.sites.iter().filter(|it| it.patch.resource == id && !it.patch.is_foreign);
            let crew = (self.workers * self.shares.get(id)).div_ceil(WHOLE);
            let mut now: Vec<_> = alike.copied().collect();
            work(&mut now, crew, delay);
            let mut then: Vec<_> = now.iter().map(|&site| self.served(site, place)).collect();
            let trip = now.first().map_or(0, |it| it.pace.trip(HAUL_STEPS).ticks);
            work(&mut then, crew, horizon).saturating_sub(work(&mut now, crew, horizon))
                * u64::from(trip)
                / PARTS
        });
        let is_first = place.appeal == Appeal::Useless && self.shares.get(place.patch.resource) > 0;
        let gain = gains.sum::<u64>() + if is_first { self.lack.cost + (1 << 32) } else { 0 };
        gain.checked_sub(self.lack.cost + walk * u64::from(self.workers) / 2)
    }

    /// `site`, once the depot stands by `place`.
    fn served(&self, mut site: Site, place: &Site) -> Site {
        let gap = steps_to(self.cx.world.grid(), place.patch.nearest.origin, site.patch.nearest);
        if gap <= 3 * RADIUS {
            site.patch.steps = site.patch.steps.min(HAUL_STEPS + gap * 3 / 4);
            site.appeal = if site.appeal == Appeal::Useless { Appeal::Near } else { site.appeal };
        }
        site
    }
}

/// Has `crew` work `sites` for so many ticks, where a load takes least first, and gives the loads in parts.
fn work(sites: &mut [Site], crew: u32, ticks: u64) -> u64 {
    let tiers = sites
        .iter()
        .enumerate()
        .filter(|(_, site)| site.appeal != Appeal::Useless)
        .flat_map(|(at, site)| {
            let tiers = site.patch.room(site.pace).tiers();
            tiers.map(|(percent, room)| (100 * site.trip_ticks() / u64::from(percent), room, at))
        });
    let mut tiers: Vec<_> = tiers.collect();
    tiers.sort_unstable();
    let (mut time, mut loads) = (u64::from(crew) * ticks, 0);
    for (trip, room, at) in tiers {
        let (load, amount) =
            (u64::from(sites[at].pace.gathering.load), &mut sites[at].patch.amount);
        let spent = time.min(u64::from(room) * ticks).min((*amount / load).saturating_mul(trip));
        *amount -= spent / trip * load;
        (time, loads) = (time - spent, loads + PARTS * spent / trip);
    }
    loads
}
