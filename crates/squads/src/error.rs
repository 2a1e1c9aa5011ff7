use world::{BuildingId, UnitId, World};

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
    /// The catalogue lacks a kind of flag that players use, and is full.
    #[error("the catalogue has no room for a war and an exploration flag")]
    NoRoomForFlags,
    /// There are [`Squads::MOST_PLANS`] already.
    #[error("there may be at most {} flags and planned sites", Squads::MOST_PLANS)]
    TooManyPlans,
}

/// Units and posts are told apart by their ids.
pub(crate) fn check(world: &World) -> Result<(), Error> {
    let buildings = world.buildings.iter().map(|building| building.id);
    let reserved = buildings.clone().find(|&id| id >= Squads::FIRST_PLAN_ID);
    let fault = twin(world.units.iter().map(|unit| unit.id))
        .map(Error::SharedUnitId)
        .or(twin(buildings).map(Error::SharedBuildingId))
        .or(reserved.map(Error::ReservedId));
    fault.map_or(Ok(()), Err)
}

fn twin<T: Copy + Ord>(ids: impl Iterator<Item = T>) -> Option<T> {
    let mut ids: Vec<_> = ids.collect();
    ids.sort_unstable();
    ids.array_windows().find(|[one, next]| one == next).map(|&[id, _]| id)
}
