//! How far the game has come, and what that does to the pace of births.

use context::{Way, prelude::*};

use super::BirthsSettings;

/// On a map with no longer side than this, no enemy is far, even overseas.
const SMALL_MAP_TILES: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Whatever the first battles do not need must wait.
    Opening,
    /// Warriors would only eat.
    HeldBack,
    Growing,
    /// Training and stock count for more than haste.
    Grown,
}

impl Stage {
    pub(super) fn now(cx: &mut Context, settings: &BirthsSettings) -> Self {
        let (world, units) = (cx.world, cx.world.units.len() as u32);
        let is_held_back = world.tick < cx.outlook.first_march || world.enemies.is_empty();
        let is_small = longer_side(world) <= SMALL_MAP_TILES;
        let end = settings.opening_ticks.get() * if is_small { 13 } else { 7 } / 7;
        let is_early = world.tick < end && units <= settings.opening_units.get();
        let mut is_near = || is_small || steps_to_enemy(cx) <= settings.opening_tiles.get();
        match () {
            () if is_held_back => Self::HeldBack,
            () if is_early && is_near() => Self::Opening,
            () if units < settings.grown_units.get() => Self::Growing,
            () => Self::Grown,
        }
    }

    /// The settings that hold at this stage. One that it does not state follows the general one, so
    /// that changing that changes the whole game.
    pub(super) fn settings(self, general: &BirthsSettings) -> BirthsSettings {
        let (mut now, usual) = (general.clone(), BirthsSettings::default());
        // What the default settings come to.
        let (stated, [warrior, upkeep, busy, stock, crop]) = match self {
            Self::Opening => (general.opening, [84, 44, 114, 3, 30]),
            Self::HeldBack => (general.held_back, [25, 230, 88, 25, 100]),
            Self::Growing => return now,
            Self::Grown => (general.grown, [40, 70, 70, 30, 80]),
        };
        for (percent, stated, usual, best) in [
            (&mut now.warrior_percent, stated.warrior_percent, usual.warrior_percent, warrior),
            (&mut now.upkeep_percent, stated.upkeep_percent, usual.upkeep_percent, upkeep),
            (&mut now.busy_percent, stated.busy_percent, usual.busy_percent, busy),
            (&mut now.stock_percent, stated.stock_percent, usual.stock_percent, stock),
            (&mut now.crop_percent, stated.crop_percent, usual.crop_percent, crop),
        ] {
            let scaled = Percent::try_from(percent.get() * best / usual.get());
            *percent = stated.or(scaled.ok()).unwrap_or(Percent::of::<1000>());
        }
        now
    }
}

/// The steps on foot from the town to the nearest enemy building. With none known that is taken to be
/// half of the map's longer side, and with none in reach all of it.
pub(super) fn steps_to_enemy(cx: &mut Context) -> u32 {
    let side = longer_side(cx.world);
    if cx.world.enemy_buildings().next().is_none() {
        return side / 2;
    }
    let nearest = cx.nearest_enemy(Route::Walking).filter(|_| cx.outlook.way == Way::AsMapped);
    nearest.map_or(side, |(steps, _)| steps)
}

fn longer_side(world: &World) -> u32 {
    world.grid().width().max(world.grid().height())
}
