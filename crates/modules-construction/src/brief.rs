//! Where a building that is wished for should stand.

use context::prelude::*;

use crate::aim::Aim;

/// A site stands at most so many steps from the place that is wished for.
const DEPOT_STEPS: u32 = 10;
const TOWN_STEPS: u32 = 40;
/// On a map of this side or more, buildings keep so far from depots and deposits.
const ROOMY_SIDE: u32 = 28;
const YARD_TILES: u32 = 3;
/// The weight of a step from that place: for a depot or tower, and for the rest of a roomy town.
const NEAR_PERCENT: u32 = 600;
const TOWN_PERCENT: u32 = 350;

pub(crate) struct Brief {
    pub(crate) aims: Vec<(FieldKey, Aim<'static>)>,
    pub(crate) within: (FieldKey, u32),
    /// The gaps to keep from depots and from deposits.
    gaps: (u32, u32),
}

impl Brief {
    /// A depot faces its deposits, a tower stands where it is wanted, and all else stands behind that
    /// place and out of the gatherers' way.
    pub(crate) fn new(cx: &Context, kind: BuildingKindId, place: Rect) -> Option<Self> {
        let (world, key) = (cx.world, FieldKey::new(Source::Area(place), Route::Walking));
        let near = (key, Aim::Near("its place", NEAR_PERCENT));
        let enemy = FieldKey::new(Source::Area(cx.enemy_home()), Route::Straight);
        let is_roomy = world.grid().width().min(world.grid().height()) >= ROOMY_SIDE;
        let (aims, steps, gaps) = if world.catalogue.is_depot(kind) {
            (vec![near, (key, Aim::Facing)], DEPOT_STEPS, (1, 1))
        } else if world.arms(world.team, kind)?.weapon.is_some() {
            (vec![near], TOWN_STEPS, (1, 2))
        } else {
            let gaps = if is_roomy { (YARD_TILES, YARD_TILES) } else { (1, 2) };
            let near =
                (key, Aim::Near("its place", if is_roomy { TOWN_PERCENT } else { NEAR_PERCENT }));
            (vec![near, (enemy, Aim::Away("the enemy", 200))], TOWN_STEPS, gaps)
        };
        Some(Self { aims, within: (key, steps), gaps })
    }

    /// The ground around `place` that is kept for the gatherers.
    pub(crate) fn lanes(&self, world: &World, place: Rect) -> Vec<Rect> {
        let depots = world.buildings.iter().filter(|it| world.catalogue.is_depot(it.kind));
        let deposits = world
            .deposits
            .iter()
            .filter(|it| steps_to(world.grid(), it.pos, place) <= self.within.1);
        let yards = depots.map(|it| world.footprint(it).padded(self.gaps.0));
        yards.chain(deposits.map(|it| it.area().padded(self.gaps.1))).collect()
    }
}
