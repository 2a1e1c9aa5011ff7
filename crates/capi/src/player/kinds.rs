//! The host's numbers for kinds, checked against the catalogue.

use world::{BuildingKindId, Catalogue, ResourceId, UnitKindId, World};

use crate::code::unknown;
use crate::status::{Result, invalid};

#[inline]
pub(super) fn building_kind(world: &World, kind: u8, level: u8) -> Result<BuildingKindId> {
    match world.catalogue.building(BuildingKindId(kind)) {
        None => Err(unknown("kind of building", kind)),
        Some(known) if usize::from(level) < known.levels.len().max(1) => Ok(BuildingKindId(kind)),
        Some(known) => Err(invalid(format_args!("{} has no level {level}", known.name))),
    }
}

#[inline]
pub(super) fn unit_kind(world: &World, kind: u8) -> Result<UnitKindId> {
    let known = world.catalogue.unit_role(UnitKindId(kind));
    known.map(|_| UnitKindId(kind)).ok_or_else(|| unknown("kind of unit", kind))
}

#[inline]
pub(super) fn resource_kind(world: &World, kind: u8) -> Result<ResourceId> {
    let is_known = usize::from(kind) < world.catalogue.resources.len();
    is_known.then_some(ResourceId(kind)).ok_or_else(|| unknown("kind of resource", kind))
}

/// Refuses a catalogue in which a kind names one that was never added.
pub(super) fn check_references(catalogue: &Catalogue) -> Result<()> {
    let Catalogue { buildings, units, resources, .. } = catalogue;
    for kind in units {
        check(&kind.name, "building", kind.requires.iter().map(|id| id.0), buildings.len())?;
    }
    for kind in buildings {
        check(&kind.name, "building", kind.requires.iter().map(|id| id.0), buildings.len())?;
        check(&kind.name, "unit", kind.trains.iter().map(|id| id.0), units.len())?;
        check(&kind.name, "resource", kind.accepts.iter().map(|id| id.0), resources.len())?;
    }
    Ok(())
}

fn check(name: &str, sort: &str, mut ids: impl Iterator<Item = u8>, count: usize) -> Result<()> {
    match ids.find(|&id| usize::from(id) >= count) {
        Some(id) => Err(invalid(format_args!("{name}: there is no kind of {sort} {id}"))),
        None => Ok(()),
    }
}
