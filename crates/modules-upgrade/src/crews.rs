use std::collections::BTreeMap;

use context::{
    Allocation, Context,
    workforce::{Bucket, Task},
    world::{Ability, UnitRole},
};

/// The workers that can be put on works now, by level.
#[derive(Debug)]
pub(crate) struct Crews(BTreeMap<u8, u32>);

impl Crews {
    /// The grant for each of `levels`, in rising order. The last takes in all levels above it.
    pub(crate) fn granted(cx: &Context, levels: impl IntoIterator<Item = u8>) -> Self {
        let mut levels = levels.into_iter().peekable();
        let mut crews = BTreeMap::new();
        while let Some(level) = levels.next() {
            let bucket = Bucket::new(Task::Build, level);
            let workers = match (levels.peek(), cx.allocation()) {
                (Some(_), Allocation::Neediest) => {
                    cx.workforce.grant_exact(cx.world, cx.client(), bucket)
                }
                _ => cx.grant(bucket),
            };
            crews.insert(level, workers);
        }
        Self(crews)
    }

    /// A share of the workers of each level, idle or not.
    pub(crate) fn drafted(cx: &Context, percent: u32) -> Self {
        let mut crews = BTreeMap::new();
        for worker in cx.world.units_of(UnitRole::Worker) {
            *crews.entry(worker.skills[Ability::Work]).or_insert(0u32) += percent;
        }
        Self(
            crews
                .into_iter()
                .map(|(level, hundredths)| (level, hundredths.div_ceil(100)))
                .collect(),
        )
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
