use std::collections::BTreeMap;

use context::prelude::*;

/// The share of the trained workers that works count on, even if they are busy.
pub(crate) const DRAFT: Percent = Percent::of::<80>();

/// The workers that can be put on works now, by level.
#[derive(Debug)]
pub(crate) struct Crews(BTreeMap<u8, u32>);

impl Crews {
    /// A `share` of the workers of each level, idle or not.
    pub(crate) fn drafted(world: &World, share: Percent) -> Self {
        let mut crews = BTreeMap::new();
        for worker in world.units_of(UnitRole::Worker) {
            *crews.entry(worker.skills[Ability::Work]).or_insert(0) += 1;
        }
        Self(crews.into_iter().map(|(level, workers)| (level, share.share_up(workers))).collect())
    }

    pub(crate) fn at_least(&self, level: u8) -> u32 {
        self.0.range(level..).map(|(_, workers)| workers).sum()
    }

    /// Takes up to `wanted` workers of `level` or above, the lowest levels first, and says how many.
    pub(crate) fn take(&mut self, level: u8, wanted: u32) -> u32 {
        let mut taken = 0;
        for (_, workers) in self.0.range_mut(level..) {
            let share = (*workers).min(wanted - taken);
            *workers -= share;
            taken += share;
        }
        taken
    }
}
