//! What is built when the settings name nothing.

use std::collections::BTreeMap;

use context::prelude::*;

use crate::{Blueprint, Population, Purpose};

/// The kinds that breed, feed, heal or train, each near what it stores.
pub(crate) fn kinds(catalogue: &Catalogue) -> BTreeMap<String, Blueprint> {
    let plan = |kind: &BuildingKind| {
        let (mut blueprint, room) = (for_role(kind.role)?, kind.levels.first()?.capacity);
        let stored = catalogue.resource_kinds().filter(|&(id, _)| room.get(id) > 0);
        let supply = stored.min_by_key(|&(id, _)| std::cmp::Reverse(room.get(id)));
        blueprint
            .near_percent
            .extend(supply.map(|(_, it)| (it.name.clone(), Percent::of::<300>())));
        Some((kind.name.clone(), blueprint))
    };
    // Kinds with a price are built by their purposes.
    catalogue.buildings.iter().filter(|kind| kind.price.total() == 0).filter_map(plan).collect()
}

fn for_role(role: BuildingRole) -> Option<Blueprint> {
    let (population, units_per_building, from_units) = match role {
        BuildingRole::Breeds => (Population::Units, Divisor::of::<20>(), Count::of::<0>()),
        BuildingRole::Feeds => (Population::Guests, Divisor::of::<10>(), Count::of::<0>()),
        BuildingRole::Heals => (Population::Warriors, Divisor::of::<8>(), Count::of::<10>()),
        BuildingRole::Trains(Ability::Fight) => {
            (Population::Recruits, Divisor::of::<8>(), Count::of::<10>())
        }
        BuildingRole::Trains(_) => (Population::Units, Divisor::of::<70>(), Count::of::<35>()),
        _ => return None,
    };
    Some(Blueprint { units_per_building, population, from_units, ..Blueprint::default() })
}

/// One of each kind that serves a purpose, and housing as room runs short.
pub(crate) fn purposes() -> BTreeMap<Purpose, Blueprint> {
    let one = Blueprint { most: Count::of::<1>(), ..Blueprint::default() };
    let mut depot = Blueprint { strict: Count::of::<3>(), ..one.clone() };
    depot.near_percent.insert("deposits".into(), Percent::of::<300>());
    let housing = Blueprint {
        from_units: Count::of::<10_000>(),
        spare_room: Optional::of::<3>(),
        strict: Count::of::<2>(),
        ..Blueprint::default()
    };
    BTreeMap::from([
        (Purpose::Depot, depot),
        (Purpose::Housing, housing),
        (Purpose::Trainer, one.clone()),
        (Purpose::Prerequisite, one),
    ])
}
