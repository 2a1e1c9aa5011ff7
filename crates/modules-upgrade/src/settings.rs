use std::collections::BTreeMap;

use context::prelude::*;

settings! {
    /// When one kind of building is upgraded or repaired.
    pub struct UpgradeRule {
        /// The most works of this kind at once.
        at_once: Count = 1,
        /// How likely it is to come before other kinds.
        weight: Count = 6,
        /// The share of the kind that stays in use, rounded up.
        open_percent: Percent = 0,
        /// The units that the team must have before an upgrade.
        from_units: Count = 0,
        /// The highest level to upgrade to.
        top_level: Bounded<0, 15> = 15,
    }
}

settings! {
    /// The settings of [`Upgrade`](crate::Upgrade).
    pub struct UpgradeSettings {
        /// The kinds of building to look after, by name. Others are never touched, unless none is named.
        kinds: BTreeMap<String, UpgradeRule> = BTreeMap::new(),
        /// Each level has one slot for works, and one more for so many buildings that need it.
        buildings_per_slot: Divisor = 1,
        /// The workers that it takes to begin a repair, unless the team has fewer.
        repair_workers: Bounded<1, 255> = 6,
        /// The workers that it takes to begin an upgrade.
        upgrade_workers: Bounded<1, 255> = 5,
        /// The most workers on one site, but no more than it has loads left for.
        most_workers: Staff = 12,
        /// How much its demand for workers counts. The trained are few, and would be shared away.
        priority: Priority = Priority::MediumHigh,
    }
    retired: draft_percent, calm_tiles, haul_tiles, precedence
}

impl UpgradeSettings {
    pub(crate) fn rule(&self, catalogue: &Catalogue, kind: BuildingKindId) -> Option<&UpgradeRule> {
        self.kinds.get(&catalogue.building(kind)?.name)
    }
}
