//! Which works come first: those that let the team train to a higher level.

use context::{Breeding, prelude::*};

use crate::candidates::Candidate;

/// While the team breeds briskly, works that can wait begin only if works have less than this share of the workers.
const WHILE_BREEDING: Percent = Percent::of::<25>();
/// With so many idle workers, nothing has to wait.
const IDLE_WORKERS: usize = 10;

/// Whether `kind` trains workers, on whom all other works depend.
pub(crate) fn is_school(world: &World, kind: BuildingKindId) -> bool {
    world.catalogue.building_role(kind) == BuildingRole::Trains(Ability::Work)
}

/// Whether `candidate` has to wait, with `busy` workers on works already. It `leads` if no other of its
/// kind has reached its level, or is about to.
pub(crate) fn must_wait(cx: &Context, candidate: &Candidate, leads: bool, busy: u32) -> bool {
    let (world, kind) = (cx.world, candidate.building.kind);
    let is_pressing = match world.catalogue.building_role(kind) {
        _ if candidate.is_repair() => true,
        BuildingRole::Trains(ability) => leads || ability == Ability::Fight,
        _ => false,
    };
    let mut idle = world.units_of(UnitRole::Worker).filter(|worker| worker.is_free());
    let would_stunt = cx.outlook.breeding == Breeding::Brisk
        && busy >= WHILE_BREEDING.share_up(world.count(UnitRole::Worker))
        && idle.nth(IDLE_WORKERS - 1).is_none();
    cx.outlook.is_hungry && !is_school(world, kind) || would_stunt && !is_pressing
}
