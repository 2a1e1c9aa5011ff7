//! Where the army goes when it has no target.

use context::{
    Context, FieldKey, Route, Source,
    world::{Footing, Pos},
};
use regions::{Movement, Regions};

const TOWN: FieldKey = FieldKey::new(Source::OwnBuildings, Route::Walking);
const THROUGH: FieldKey = FieldKey::new(Source::OwnBuildings, Route::Clearing);

/// The tile so many `steps` along the way to the nearest enemy building, but not past a third of it;
/// or just short of a pass up to twice as far, which few can hold against many.
pub(super) fn muster(cx: &mut Context, steps: u32) -> Option<Pos> {
    let world = cx.world;
    let areas = world.enemy_buildings().map(|building| world.foreign_footprint(building));
    let (_, door) = areas.filter_map(|area| cx.fields.approach(world, THROUGH, area)).min()?;
    let mut way: Vec<_> = cx.fields.peek(THROUGH)?.path(door).collect();
    way.reverse();
    let (obstacles, furthest) = (Route::Walking.obstacles(world), way.len() / 3);
    let open = way.iter().skip(1).take_while(|&&pos| !obstacles.contains(pos)).count();
    let regions = Regions::new(world.grid(), Movement::new().obstacles(&obstacles)).ok()?;
    let is_in_pass = |&pos: &Pos| {
        regions.passes().iter().any(|pass| world.grid().distance(pass.at, pos) <= pass.width / 2)
    };
    let pass =
        way.iter().take(2 * steps as usize).position(is_in_pass).filter(|&at| at > steps as usize);
    way.get(pass.map_or(steps as usize, |at| at - 1).min(furthest).min(open)).copied()
}

/// The undiscovered tile that is furthest from the town; with none in reach, any tile that is.
pub(super) fn unsearched(cx: &mut Context) -> Option<Pos> {
    let (world, field) = (cx.world, cx.fields.get(cx.world, TOWN)?);
    let dark = world.map.terrain(Footing::Unknown).iter();
    let darkest = dark.filter_map(|pos| Some((field.get(pos)?, pos))).max();
    darkest.map(|(_, pos)| pos).or_else(|| {
        let open: Vec<_> = world.grid().tiles().filter(|&pos| field.get(pos).is_some()).collect();
        open.get(cx.dice.below(open.len() as u32) as usize).copied()
    })
}
