//! What a load is worth and how long it takes to gather, measured where the catalogue does not say.

use std::collections::BTreeMap;

use context::{Trip, prelude::*};

/// So many more loads must agree than disagree for the measuring to end.
const SURE: u32 = 6;
/// Until then, a worker is taken to cost so many loads, and a load to take so many steps.
const LOADS_PER_WORKER: u32 = 6;
const GATHERING_STEPS: u32 = 3;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Yields {
    measures: BTreeMap<ResourceId, Measure>,
    workers: BTreeMap<UnitId, Track>,
    treasury: Stock,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Measure {
    /// The amount that leads the vote, and by how much. A purchase may spoil any one sample.
    load: u32,
    lead: u32,
    /// The shortest that a worker stood still before he had a load.
    ticks: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Track {
    pos: Pos,
    cargo: Option<ResourceId>,
    since: u32,
}

impl Measure {
    fn vote(&mut self, load: u32) {
        if self.lead == 0 {
            self.load = load;
        }
        self.lead = if self.load == load { self.lead.saturating_add(1) } else { self.lead - 1 };
    }
}

impl Yields {
    pub(super) fn observe(&mut self, world: &World) {
        let is_known = |(id, kind): (_, &ResourceKind)| {
            kind.load.min(kind.gather_ticks) > 0
                || self.measures.get(&id).is_some_and(|it| it.lead >= SURE)
        };
        if world.catalogue.resource_kinds().all(is_known) {
            return self.workers.clear();
        }
        let gains = world.treasury.less(&std::mem::replace(&mut self.treasury, world.treasury));
        for (resource, loads) in self.follow_workers(world).iter() {
            if gains.get(resource) >= loads {
                self.measures.entry(resource).or_default().vote(gains.get(resource) / loads);
            }
        }
    }

    /// Times those who have got a load, and counts the loads that were handed in.
    fn follow_workers(&mut self, world: &World) -> Stock {
        let (former, mut delivered) = (std::mem::take(&mut self.workers), Stock::default());
        for &Unit { id, pos, cargo, .. } in world.units_of(UnitRole::Worker) {
            let before = former.get(&id).copied();
            match (before, before.and_then(|it| it.cargo), cargo) {
                (_, Some(resource), None) => delivered = delivered.plus(&Stock::of(resource, 1)),
                (Some(before), None, Some(resource)) if before.pos == pos => {
                    let (least, ticks) = (
                        &mut self.measures.entry(resource).or_default().ticks,
                        world.tick.abs_diff(before.since),
                    );
                    *least = Some(least.map_or(ticks, |it| it.min(ticks)));
                }
                _ => {}
            }
            let unchanged = before.filter(|it| (it.pos, it.cargo) == (pos, cargo));
            self.workers.insert(id, unchanged.unwrap_or(Track { pos, cargo, since: world.tick }));
        }
        delivered
    }

    /// A load, and the time at the deposit alone.
    pub(super) fn of(&self, world: &World, resource: ResourceId) -> Trip {
        let kind = world.catalogue.resources.get(usize::from(resource.0));
        let (load, ticks) = kind.map_or((0, 0), |it| (it.load, it.gather_ticks));
        let measure = self.measures.get(&resource).copied().unwrap_or_default();
        let guess = || {
            let prices =
                world.catalogue.units.iter().map(|it| it.price.total()).filter(|&it| it > 0);
            prices.min().unwrap_or(0) / LOADS_PER_WORKER
        };
        let load = [load, measure.load].into_iter().find(|&it| it > 0).unwrap_or_else(guess);
        let ticks = Some(ticks).filter(|&it| it > 0).or(measure.ticks);
        Trip {
            load: load.max(1),
            ticks: ticks.unwrap_or(GATHERING_STEPS * world.step_ticks()).clamp(1, 1 << 20),
        }
    }
}
