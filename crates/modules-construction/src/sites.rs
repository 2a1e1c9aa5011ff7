//! The sites that were started, and their crews.

use context::prelude::*;

use crate::ConstructionSettings;

/// The most idle workers who join short-handed sites in one round.
const JOINING_WORKERS: usize = 2;
/// A site that has had no load for this long is waiting for something, such as a worker who swims.
const WAITING_TICKS: u32 = 1200;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Site {
    pub(crate) handle: Handle,
    pub(crate) workers: u32,
    pub(crate) loads: u32,
    /// When it was ordered or last got a load.
    pub(crate) progress: u32,
}

impl Site {
    /// The workers that it keeps from other sites: no more than it has loads left for.
    pub(crate) fn tied_up(&self, cx: &Context) -> u32 {
        let Some(site) = cx.ledger.get(self.handle) else { return self.workers };
        match loads(cx.world, site.kind) {
            0 => self.workers,
            _ if cx.since(self.progress) > WAITING_TICKS => site.staff.into(),
            loads => self.workers.min(loads.saturating_sub(self.loads)),
        }
    }

    /// One that is to feed the team has its whole crew, whoever else claims the workers.
    fn staff(&self, cx: &mut Context, settings: &ConstructionSettings) {
        let reason = Reason::Available { units: self.workers };
        let role = cx.ledger.get(self.handle).map(|it| cx.world.catalogue.building_role(it.kind));
        if role == Some(BuildingRole::Feeds) {
            cx.workforce.book(cx.client(), self.handle, builders(settings, self.workers));
            cx.ledger.set_staff(self.handle, self.workers as u8, cx.because(reason));
        } else {
            cx.staff(self.handle, builders(settings, self.workers), reason);
        }
    }

    /// One that breeds may have hired first, and no other module would end that.
    fn finish(&self, cx: &mut Context) {
        cx.workforce.release(&self.handle);
        let role = cx.ledger.get(self.handle).map(|it| cx.world.catalogue.building_role(it.kind));
        if role == Some(BuildingRole::Breeds) {
            cx.ledger.set_precedence(self.handle, Precedence::Normal, cx.because(Reason::Finished));
        }
    }
}

/// The loads that workers must bring to a new site of `kind`.
pub(crate) fn loads(world: &World, kind: BuildingKindId) -> u32 {
    world.catalogue.level(kind, 0).map_or(0, |level| level.cost.total())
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
            site.finish(cx);
        } else if is_stalled {
            cx.remove(site.handle, Reason::Stalled);
        } else if cx.ledger.contains(site.handle) {
            site.staff(cx, settings);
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
        let kind = cx.world.catalogue.building(building.kind);
        let blueprint = kind.and_then(|kind| settings.kinds.get(&kind.name));
        let most = blueprint.map_or(0, |blueprint| settings.crew(blueprint));
        let crew = loads(cx.world, building.kind).saturating_sub(site.loads).min(most);
        let joining = crew.saturating_sub(site.workers).min(idle);
        site.workers += joining;
        idle -= joining;
    }
}
