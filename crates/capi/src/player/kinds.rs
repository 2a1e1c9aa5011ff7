//! The host's numbers for kinds, checked against the catalogue.

use world::{BuildingKindId, ResearchId, ResourceId, UnitKindId, World};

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

#[inline]
pub(super) fn research(world: &World, id: u8) -> Result<ResearchId> {
    let known = world.catalogue.research(ResearchId(id));
    known.map(|_| ResearchId(id)).ok_or_else(|| unknown("research", id))
}

/// The id in a field that holds it plus one, and zero for none.
pub(super) fn optional_id(plus_one: u16, name: &str) -> Result<Option<u8>> {
    let id = plus_one.checked_sub(1).map(u8::try_from).transpose();
    id.map_err(|_| invalid(format_args!("`{name}` is at most 256, not {plus_one}")))
}
