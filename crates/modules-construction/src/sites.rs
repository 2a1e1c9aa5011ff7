//! The sites that were started, and their crews.

use context::prelude::*;

use crate::ConstructionSettings;

/// The most idle workers who join short-handed sites in one round.
const JOINING_WORKERS: usize = 2;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Site {
    pub(crate) handle: Handle,
    pub(crate) workers: u32,
    pub(crate) loads: u32,
    /// When it was ordered or last got a load.
    pub(crate) progress: u32,
}

pub(crate) fn builders(settings: &ConstructionSettings, units: u32) -> Demand {
    Demand::of(Task::Build, settings.priority, units)
}

/// Whether `site` has been paid for from the treasury, so that only work is lacking.
pub(crate) fn is_begun(world: &World, site: &Building) -> bool {
    let work = Action::Build { kind: site.kind, pos: site.pos };
    let is_worked_on =
        || world.units.iter().any(|unit| unit.activity.is_some_and(|it| it.action == work));
    world.catalogue.building(site.kind).is_some_and(|kind| kind.price.total() > 0)
        && (site.hp > 0 || site.progress > 0 || is_worked_on())
}

/// Keeps each site staffed, and forgets it once it is finished, destroyed or refused.
pub(crate) fn track(sites: &mut Vec<Site>, cx: &mut Context, settings: &ConstructionSettings) {
    reinforce(sites, cx, settings);
    for mut site in std::mem::take(sites) {
        let loads = cx.ledger.get(site.handle).map_or(0, |building| building.stock.total());
        if loads > site.loads || cx.ledger.get(site.handle).is_some_and(|it| is_begun(cx.world, it))
        {
            (site.loads, site.progress) = (loads, cx.world.tick);
        }
        let is_stalled = settings.stall_ticks.get().is_some_and(|it| cx.since(site.progress) > it);
        let is_finished =
            cx.ledger.get(site.handle).is_some_and(|b| b.phase != Phase::Construction);
        if is_finished {
            cx.workforce.release(&site.handle);
        } else if is_stalled {
            cx.remove(site.handle, Reason::Stalled);
        } else if cx.ledger.contains(site.handle) {
            let reason = Reason::Available { units: site.workers };
            cx.staff(site.handle, builders(settings, site.workers), reason);
            sites.push(site);
        }
    }
}

/// Gives idle workers to the sites that began short-handed, the oldest first.
fn reinforce(sites: &mut [Site], cx: &Context, settings: &ConstructionSettings) {
    let idle = cx.world.units_of(UnitRole::Worker).filter(|unit| unit.is_free());
    let mut idle = idle.take(JOINING_WORKERS).count() as u32;
    for site in sites {
        let Some(building) = cx.ledger.get(site.handle) else { continue };
        let cost = cx.world.catalogue.level(building.kind, 0).map_or(0, |l| l.cost.total());
        let kind = cx.world.catalogue.building(building.kind);
        let blueprint = kind.and_then(|kind| settings.kinds.get(&kind.name));
        let most = blueprint.map_or(0, |blueprint| settings.crew(blueprint));
        let crew = cost.saturating_sub(site.loads).min(most);
        let joining = crew.saturating_sub(site.workers).min(idle);
        site.workers += joining;
        idle -= joining;
    }
}
