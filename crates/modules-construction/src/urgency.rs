//! What a site may go ahead of.

use context::{Breeding, prelude::*};

use crate::round::Plan;

/// A team of no more workers has only so many as one site takes.
const FEW_WORKERS: u32 = 5;

/// How badly a building is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Urgency {
    /// It waits for spare workers, and while the team is hungry or on the move.
    Usual,
    /// It feeds the team, and waits for nothing.
    Relief,
    /// A small team will die without it, so it takes all the workers that it can use.
    Vital,
}

impl Urgency {
    pub(crate) fn of(cx: &Context, (kind, blueprint): Plan) -> Self {
        let is_moving = cx.outlook.breeding == Breeding::Moving;
        let follows_food = blueprint.food_tiles.get().is_some() && !cx.is_opening() && !is_moving;
        match cx.world.catalogue.building_role(kind) {
            BuildingRole::Breeds if is_moving => Self::Vital,
            BuildingRole::Feeds if !has_place_to_eat(cx) => {
                let is_small = is_moving || cx.world.count(UnitRole::Worker) <= FEW_WORKERS;
                if is_small { Self::Vital } else { Self::Relief }
            }
            BuildingRole::Feeds if cx.outlook.is_hungry || follows_food => Self::Relief,
            _ => Self::Usual,
        }
    }
}

/// Whether one stands, or is ordered.
fn has_place_to_eat(cx: &Context) -> bool {
    let standing = cx.world.buildings.iter().map(|building| building.kind);
    let mut kinds = standing.chain(cx.ledger.awaited().map(|(kind, _)| kind));
    kinds.any(|kind| cx.world.catalogue.building_role(kind) == BuildingRole::Feeds)
}
