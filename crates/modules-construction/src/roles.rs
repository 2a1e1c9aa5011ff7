//! Which kinds of building serve which purpose.

use context::world::{BuildingKind, BuildingKindId, Catalogue, UnitRole};

use crate::{Blueprint, ConstructionSettings, Purpose, Unnamed, usual};

/// Gives each kind that serves one of the settings' purposes that blueprint, unless it has its own.
pub(crate) fn name_kinds(settings: &mut ConstructionSettings, catalogue: &Catalogue) {
    if settings.kinds.is_empty()
        && settings.purposes.is_empty()
        && settings.unnamed == Unnamed::ByRole
    {
        (settings.kinds, settings.purposes) = (usual::kinds(catalogue), usual::purposes());
    }
    for (purpose, blueprint) in &settings.purposes {
        for kind in serving(*purpose, catalogue).iter().filter_map(|&id| catalogue.building(id)) {
            let entry = settings.kinds.entry(kind.name.clone());
            entry.or_insert_with(|| fitted(blueprint, kind, catalogue));
        }
    }
}

/// A depot for one resource is drawn to the deposits of that alone.
fn fitted(blueprint: &Blueprint, kind: &BuildingKind, catalogue: &Catalogue) -> Blueprint {
    let mut blueprint = blueprint.clone();
    if let [only] = kind.accepts[..]
        && let Some((_, resource)) = catalogue.resource_kinds().find(|&(id, _)| id == only)
        && let Some(weight) = blueprint.near_percent.remove("deposits")
    {
        blueprint.near_percent.insert(resource.name.clone(), weight);
    }
    blueprint
}

fn serving(purpose: Purpose, catalogue: &Catalogue) -> Vec<BuildingKindId> {
    let kinds = |test: &dyn Fn(&BuildingKind) -> bool| -> Vec<_> {
        catalogue.building_kinds().filter(|(_, kind)| test(kind)).collect()
    };
    let cheapest = |test: &dyn Fn(&BuildingKind) -> bool| {
        kinds(test).into_iter().min_by_key(|(_, kind)| kind.price.total()).map(|(id, _)| id)
    };
    let trains = |kind: &BuildingKind, role| {
        kind.trains.iter().any(|&unit| catalogue.unit_role(unit) == Some(role))
    };
    match purpose {
        Purpose::Depot => {
            let resources = catalogue.resource_kinds();
            let depots =
                resources.filter_map(|(id, _)| cheapest(&|kind| kind.accepts.contains(&id)));
            depots.chain(cheapest(&|kind| trains(kind, UnitRole::Worker))).collect()
        }
        Purpose::Trainer => {
            kinds(&|kind| trains(kind, UnitRole::Warrior)).into_iter().map(|(id, _)| id).collect()
        }
        Purpose::Housing => {
            let houses = kinds(&|kind| kind.houses > 0).into_iter();
            let best = houses.min_by_key(|(_, kind)| {
                1000 * u64::from(kind.price.total()) / u64::from(kind.houses)
            });
            best.map(|(id, _)| id).into_iter().collect()
        }
        Purpose::Prerequisite => prerequisites(catalogue),
    }
}

fn prerequisites(catalogue: &Catalogue) -> Vec<BuildingKindId> {
    let purposes = [Purpose::Depot, Purpose::Trainer, Purpose::Housing];
    let mut unread = purposes.map(|purpose| serving(purpose, catalogue)).concat();
    let mut found = Vec::new();
    while let Some(id) = unread.pop() {
        let Some(kind) = catalogue.building(id) else { continue };
        let units = kind.trains.iter().filter_map(|&unit| catalogue.unit(unit));
        for &required in units.flat_map(|unit| &unit.requires).chain(&kind.requires) {
            if !found.contains(&required) {
                found.push(required);
                unread.push(required);
            }
        }
    }
    found
}
