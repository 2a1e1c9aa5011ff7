//! Finding another way to the enemy than the one on which the army was held up.

use context::gradients::{Field, Options};
use context::prelude::*;

/// The enemy is taken to hold the ground this far around the place where it stopped the army.
pub(super) const HELD_TILES: u32 = 6;
/// On a way that is longer than this share of the shortest, the army would arrive hungry.
const LONGEST: Percent = Percent::of::<250>();

/// Where to gather so as to pass by `held` on `route`, and the steps from the town to there.
///
/// Warriors take the shortest way to a flag, so it is a place from which the shortest ways to the
/// town and to the enemy both keep clear of `held`.
pub(super) fn waypoint(world: &World, route: Route, held: Pos) -> Option<(Pos, u32)> {
    let grid = world.grid();
    let mut obstacles = route.obstacles(world);
    // The fog would always seem to offer a way.
    obstacles.union_with(world.map.terrain(Footing::Unknown));
    let mut barred = obstacles.clone();
    barred.insert_rect(Rect::square(held, 1).padded_on(grid, HELD_TILES));
    let steps_from = |sources: &TileSet, obstacles: &TileSet| {
        Field::compute(grid, sources, Options::new().obstacles(obstacles)).ok()
    };
    let town = town_tiles(world);
    let (direct, detour) = (steps_from(&town, &obstacles)?, steps_from(&town, &barred)?);
    let ((shortest, _), (length, door)) = (approach(world, &direct)?, approach(world, &detour)?);
    if length > LONGEST.share(shortest) {
        return None;
    }
    let onward = steps_from(&TileSet::from_tiles(grid, [door]), &obstacles)?;
    let way = detour.path(door).filter_map(|pos| Some((pos, detour.get(pos)?)));
    let is_clear = |&(pos, steps): &(Pos, u32)| {
        direct.get(pos) == Some(steps) && onward.get(pos) == Some(length - steps)
    };
    let clear: Vec<_> = way.filter(is_clear).collect();
    clear.get(clear.len() / 2).copied()
}

/// Whether only swimmers can pass by `held`.
pub(super) fn calls_for_swimmers(world: &World, held: Pos) -> bool {
    world.catalogue.teaches(Ability::Swim)
        && waypoint(world, Route::Walking, held).is_none()
        && waypoint(world, Route::Swimming, held).is_some()
}

fn town_tiles(world: &World) -> TileSet {
    let mut tiles = TileSet::new(world.grid());
    world.buildings.iter().for_each(|building| tiles.insert_rect(world.footprint(building)));
    tiles
}

/// The steps to the nearest enemy building, and the tile beside it.
fn approach(world: &World, field: &Field) -> Option<(u32, Pos)> {
    let areas = world.enemy_buildings().map(|building| world.foreign_footprint(building));
    let doors = areas.flat_map(|area| area.with_neighbours(world.grid()));
    doors.filter_map(|pos| Some((field.get(pos)?, pos))).min()
}
