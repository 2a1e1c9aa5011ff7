//! Where a building that is wished for should stand.

use context::prelude::*;

use crate::aim::Aim;

/// A site stands at most so many steps from the place that is wished for.
const DEPOT_STEPS: u32 = 10;
const TOWN_STEPS: u32 = 40;
/// On a map of this side or more, buildings keep so far from depots and deposits.
const ROOMY_SIDE: u32 = 28;
const YARD_TILES: u32 = 2;
/// On a smaller one they keep only the hauls of so many steps free. While workers fight there, a builder
/// goes no further than so many.
const HAUL_STEPS: u32 = 5;
const GUARDED_STEPS: u32 = 8;
/// The weight of a step from that place: for a depot or tower, and for the rest of a roomy town or a cramped one.
const NEAR_PERCENT: u32 = 600;
const TOWN_PERCENT: u32 = 350;
const CRAMPED_PERCENT: u32 = 250;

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
            let (percent, gaps) = if is_roomy {
                (TOWN_PERCENT, (YARD_TILES, YARD_TILES))
            } else {
                (CRAMPED_PERCENT, (0, 1))
            };
            let steps =
                if cx.books.workers_fight && !is_roomy { GUARDED_STEPS } else { TOWN_STEPS };
            let near = (key, Aim::Near("its place", percent));
            (vec![near, (enemy, Aim::Away("the enemy", 200))], steps, gaps)
        };
        Some(Self { aims, within: (key, steps), gaps })
    }

    /// The ground to leave around it, of the `usual` tiles. A cramped town has none to spare.
    pub(crate) fn padding(&self, usual: u32) -> u32 {
        if self.gaps.0 == 0 { 0 } else { usual }
    }

    /// The ground around `place` that is kept for the gatherers.
    pub(crate) fn lanes(&self, world: &World, place: Rect) -> Vec<Rect> {
        let depots = world.buildings.iter().filter(|it| world.catalogue.is_depot(it.kind));
        let deposits = world
            .deposits
            .iter()
            .filter(|it| steps_to(world.grid(), it.pos, place) <= self.within.1);
        let depots = depots.map(|it| world.footprint(it));
        let pairs =
            depots.clone().flat_map(|depot| deposits.clone().map(move |it| (depot, it.pos)));
        let hauls =
            pairs.take_while(|_| self.gaps.0 == 0).filter_map(|it| haul(world.grid(), it.0, it.1));
        let yards = depots.map(|it| it.padded(self.gaps.0)).chain(hauls);
        yards.chain(deposits.clone().map(|it| it.area().padded(self.gaps.1))).collect()
    }
}

/// The ground between `depot` and a `deposit`, if that is near.
fn haul(grid: Grid, depot: Rect, deposit: Pos) -> Option<Rect> {
    let (dx, dy) = grid.delta(deposit, nearest_tile(grid, deposit, depot));
    let corner = deposit.offset(dx.min(0), dy.min(0));
    let area = Rect::new(corner, dx.unsigned_abs() + 1, dy.unsigned_abs() + 1);
    (steps_to(grid, deposit, depot) <= HAUL_STEPS).then_some(area)
}
