use std::collections::BTreeMap;

use context::{
    Bounded, Count, Divisor, Percent, Staff, Tiles,
    workforce::Priority,
    world::{BuildingKindId, Catalogue, Precedence},
};

/// When one kind of building is upgraded or repaired.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct UpgradeRule {
    /// The most works of this kind at once.
    pub at_once: Count,
    /// How likely it is to come before other kinds.
    pub weight: Count,
    /// The share of the kind that stays in use, rounded up.
    pub open_percent: Percent,
    /// The units that the team must have before an upgrade.
    pub from_units: Count,
    /// The highest level to upgrade to.
    pub top_level: Bounded<0, 15>,
}

impl Default for UpgradeRule {
    fn default() -> Self {
        Self {
            at_once: 2.into(),
            weight: 6.into(),
            open_percent: 0.into(),
            from_units: 0.into(),
            top_level: 15.into(),
        }
    }
}

/// The settings of [`Upgrade`](crate::Upgrade).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct UpgradeSettings {
    /// The kinds of building to look after, by name. Others are never touched.
    pub kinds: BTreeMap<String, UpgradeRule>,
    /// Each level has one slot for works, and one more for so many buildings that need it.
    pub buildings_per_slot: Divisor,
    /// The workers that it takes to begin a repair.
    pub repair_workers: Bounded<1, 20>,
    /// The workers that it takes to begin an upgrade.
    pub upgrade_workers: Bounded<1, 20>,
    /// The most workers on one site, and the request for each slot.
    pub most_workers: Staff,
    /// The share of the trained workers that works may count on even if they are busy.
    pub draft_percent: Percent,
    /// No works begin with an enemy warrior this near; 0 pays no heed to enemies.
    pub calm_tiles: Tiles,
    /// No works begin if a material is more steps away than this; 0 pays no heed to materials.
    pub haul_tiles: Tiles,
    /// How much its demand for workers counts.
    pub priority: Priority,
    /// How soon its sites get idle workers. Other buildings hire the trained ones first, though any would do.
    pub precedence: Precedence,
}

impl Default for UpgradeSettings {
    fn default() -> Self {
        Self {
            kinds: BTreeMap::new(),
            buildings_per_slot: 5.into(),
            repair_workers: 2.into(),
            upgrade_workers: 4.into(),
            most_workers: 8.into(),
            draft_percent: 0.into(),
            calm_tiles: 0.into(),
            haul_tiles: 0.into(),
            priority: Priority::Medium,
            precedence: Precedence::Normal,
        }
    }
}

impl UpgradeSettings {
    pub(crate) fn rule(&self, catalogue: &Catalogue, kind: BuildingKindId) -> Option<&UpgradeRule> {
        self.kinds.get(&catalogue.building(kind)?.name)
    }
}
