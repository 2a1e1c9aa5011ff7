use world::{BuildingId, BuildingKindId, Pos, UnitId, UnitKindId, World};

use crate::Squads;

/// Why a call was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Two of the team's units have this id.
    #[error("two units have the id {}", .0.0)]
    SharedUnitId(UnitId),
    /// Two of the team's buildings have this id.
    #[error("two buildings have the id {}", .0.0)]
    SharedBuildingId(BuildingId),
    /// One of the game's buildings has an id from [`Squads::FIRST_PLAN_ID`] on.
    #[error("the building id {:#x} is kept for plans", .0.0)]
    ReservedId(BuildingId),
    /// One of the team's units is off the map.
    #[error("the unit {} is off the map, at {}", .0.0, .1)]
    UnitOffMap(UnitId, Pos),
    /// One of the team's units is of a kind that the catalogue lacks.
    #[error("the unit {} is of the kind {}, which is not in the catalogue", .0.0, .1.0)]
    UnknownKind(UnitId, UnitKindId),
    /// The team has no unit with this id.
    #[error("the team has no unit with the id {}", .0.0)]
    NoSuchUnit(UnitId),
    /// A flag, site or errand was ordered here, off the map.
    #[error("an order names {0}, which is off the map")]
    OrderOffMap(Pos),
    /// A flag was ordered of what is no kind of flag, or a site of what is no kind of building.
    #[error("the kind {} does not suit its order: a building is built, and a flag is raised", .0.0)]
    WrongKind(BuildingKindId),
    /// The catalogue lacks a kind of flag that players use, and is full.
    #[error("the catalogue has no room for six kinds of flag")]
    NoRoomForFlags,
    /// There are [`Squads::MOST_PLANS`] already.
    #[error("there may be at most {} flags and planned sites", Squads::MOST_PLANS)]
    TooManyPlans,
    /// The [costs](Squads::read_map) have another grid than the world.
    #[error("the tile costs are of another map than the world's")]
    CostsOfAnotherMap,
    /// The units cannot be moved, as after a damaged save.
    #[error(transparent)]
    Crowd(#[from] crowds::Error),
}

/// Finds what is wrong with the team's units and buildings.
pub(crate) fn check(world: &World) -> Result<(), Error> {
    let (units, buildings) = (world.units.iter(), world.buildings.iter().map(|it| it.id));
    let reserved = buildings.clone().find(|&id| id >= Squads::FIRST_PLAN_ID);
    let stray = units.clone().find(|unit| world.grid().index(unit.pos).is_none());
    let unknown = units.clone().find(|unit| world.catalogue.unit(unit.kind).is_none());
    let fault = twin(units.map(|unit| unit.id))
        .map(Error::SharedUnitId)
        .or(twin(buildings).map(Error::SharedBuildingId))
        .or(reserved.map(Error::ReservedId))
        .or(stray.map(|unit| Error::UnitOffMap(unit.id, unit.pos)))
        .or(unknown.map(|unit| Error::UnknownKind(unit.id, unit.kind)));
    fault.map_or(Ok(()), Err)
}

fn twin<T: Copy + Ord>(ids: impl Iterator<Item = T>) -> Option<T> {
    let mut ids: Vec<_> = ids.collect();
    ids.sort_unstable();
    ids.array_windows().find(|[one, next]| one == next).map(|&[id, _]| id)
}
