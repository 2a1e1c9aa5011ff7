//! Where a further depot would bring shorter walks, more room, or deposits for when those at home
//! have run out.

use context::{Benefit, Harvest, Venture, Wish, prelude::*};

use super::crews::{Appeal, Site};
use super::harvest;
use super::patches::{Patch, RADIUS};
use crate::trainers;

/// The steps from a new depot to the deposits that it is built for.
const HAUL_STEPS: u32 = 2;
/// So many patches of each resource are looked at, the nearest, and so many depots proposed.
const PLACES: usize = 4;
const PROPOSALS: usize = 2;
/// Each tile by which a depot would be nearer to the enemy counts as this share of a step of its hauls, in percent.
const RISK_PERCENT: u32 = 30;
/// A depot with the price of at most so many workers is worth building for hauls of more than so many steps.
const CAMP_WORKERS: u64 = 3;
const CAMP_STEPS: u32 = 4;

/// The steps beyond which a depot for `resource` would be built, so that a longer walk does not set its cost.
pub(super) fn longest_haul(cx: &Context, resource: ResourceId) -> u32 {
    let catalogue = &cx.world.catalogue;
    let worker = trainers::cheapest_worker(cx).and_then(|id| catalogue.unit(id));
    let most = worker.map_or(0, |it| CAMP_WORKERS * u64::from(it.price.total()));
    let mut depots = catalogue.buildings.iter().filter(|it| it.accepts.contains(&resource));
    if depots.any(|it| u64::from(it.price.total()) <= most) { CAMP_STEPS } else { 2 * RADIUS }
}

/// A depot for a resource that is needed, and that none accepts.
pub(super) fn first(cx: &Context, sites: &[Site], shares: &Stock) -> Option<Wish> {
    let is_neglected = |it: &&Site| {
        it.appeal == Appeal::Useless && !it.patch.is_foreign && shares.get(it.patch.resource) > 0
    };
    let ways = sites.iter().filter(is_neglected).flat_map(|site| {
        let lacks =
            kinds(cx, site).filter_map(|(id, _)| cx.lack_for_building(id, site.patch.heart));
        lacks.map(move |lack| (lack, site))
    });
    let (lack, site) = ways.min_by_key(|(lack, site)| (site.patch.steps, lack.cost))?;
    let is_vital = sites.iter().all(|it| it.appeal == Appeal::Useless);
    Some(Wish {
        project: lack.next(cx)?,
        priority: if is_vital { Priority::High } else { Priority::MediumHigh },
        reason: Reason::own(format_args!("no depot accepts {}", name(cx, site))),
    })
}

/// Those that add most to the harvest of up to `most` workers, for their cost.
pub(super) fn ventures(cx: &Context, sites: &[Site], shares: &Stock, most: u32) -> Vec<Venture> {
    let alike = sites.chunk_by(|one, next| one.patch.resource == next.patch.resource);
    let places = alike.flat_map(|sites| sites.iter().filter(|it| is_worth_a_look(it)).take(PLACES));
    // The town is judged at twice its size.
    let workers = 2 * cx.world.count(UnitRole::Worker) as usize;
    let income = |it: &Harvest| {
        let sum = |table: &[u32]| table.iter().take(workers).next_back().copied().unwrap_or(0);
        u64::from(sum(&it.early) + 2 * sum(&it.late))
    };
    let venture = |(place, (id, kind)): (&Site, (_, &BuildingKind))| {
        let Patch { nearest, heart, steps, .. } = place.patch;
        let mut served = sites.to_vec();
        let haul = HAUL_STEPS + risk(cx, nearest.origin);
        serve(&mut served, kind, |area| {
            haul + steps_to(cx.world.grid(), nearest.origin, area) * 3 / 4
        });
        let harvest = harvest::of(cx, &served, shares, most);
        let gain = income(&harvest).checked_sub(income(&cx.books.harvest) + 1)?;
        let (lack, walk) =
            (cx.lack_for_building(id, heart)?, steps.min(1 << 12) * place.pace.step_ticks);
        let why = format_args!(
            "it is {steps} steps from a depot to the {} at {}",
            name(cx, place),
            nearest.origin
        );
        let mut venture = Venture::new(cx, &lack, Benefit::Harvest(harvest), Reason::own(why))?;
        // Half of the present workers move there.
        venture.cost = venture.cost.saturating_add(u64::from(walk) * workers as u64 / 4);
        venture.ticks = venture.ticks.saturating_add(walk);
        Some(((gain << 24) / venture.cost.max(1), venture))
    };
    let offers = places.flat_map(|place| kinds(cx, place).map(move |kind| (place, kind)));
    let mut ranked: Vec<_> = offers.filter_map(venture).collect();
    ranked.sort_by_key(|it| std::cmp::Reverse(it.0));
    ranked.into_iter().take(PROPOSALS).map(|it| it.1).collect()
}

/// What a depot at `place` is the worse for being exposed, in steps of each haul.
fn risk(cx: &Context, place: Pos) -> u32 {
    let enemy = cx.enemy_home();
    let to_enemy = |pos| steps_to(cx.world.grid(), pos, enemy).min(1 << 12);
    to_enemy(cx.home().centre()).saturating_sub(to_enemy(place)) * RISK_PERCENT / 100
}

/// `sites`, once the depots that are being built are finished.
pub(super) fn with_those_begun(world: &World, sites: &[Site]) -> Vec<Site> {
    let mut sites = sites.to_vec();
    for depot in world.buildings.iter().filter(|it| it.phase == Phase::Construction) {
        if let Some(kind) = world.catalogue.building(depot.kind) {
            let door =
                |area: Rect| nearest_tile(world.grid(), area.centre(), world.footprint(depot));
            serve(&mut sites, kind, |area| steps_to(world.grid(), door(area), area));
        }
    }
    sites
}

/// Shortens the hauls of those `sites` that a depot of `kind` serves, with `steps` to each.
fn serve(sites: &mut [Site], kind: &BuildingKind, steps: impl Fn(Rect) -> u32) {
    for site in sites.iter_mut().filter(|it| kind.accepts.contains(&it.patch.resource)) {
        let steps = steps(site.patch.nearest).max(HAUL_STEPS);
        if steps <= 3 * RADIUS {
            site.patch.steps = site.patch.steps.min(steps);
        }
    }
}

/// The kinds of depot that accept what `site` yields.
fn kinds<'a>(
    cx: &Context<'a>,
    site: &Site,
) -> impl Iterator<Item = (BuildingKindId, &'a BuildingKind)> + use<'a> {
    let (catalogue, resource) = (&cx.world.catalogue, site.patch.resource);
    let kinds = catalogue.building_kinds().filter(move |it| it.1.accepts.contains(&resource));
    kinds.filter(|&(id, _)| catalogue.upgrade_to(id).is_none())
}

fn name<'a>(cx: &Context<'a>, site: &Site) -> &'a str {
    cx.world.catalogue.resources.get(usize::from(site.patch.resource.0)).map_or("?", |it| &it.name)
}

fn is_worth_a_look(site: &Site) -> bool {
    matches!(site.appeal, Appeal::Near | Appeal::Far) && site.patch.steps > HAUL_STEPS + 2
}
