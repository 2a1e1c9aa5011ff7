//! Where the army goes when it has no target.

use context::prelude::*;
use regions::{Movement, Regions};

const TOWN: FieldKey = FieldKey::town(Route::Walking);
const THROUGH: FieldKey = FieldKey::town(Route::Clearing);
/// The ground beyond a pass that it takes to tell it from a dead end.
const PASS_MARGIN: u32 = 8;

/// The tile so many `steps` along the way to the nearest enemy building, but not past a third of it;
/// or just short of a pass up to twice as far, which few can hold against many.
pub(super) fn muster(cx: &mut Context, steps: u32) -> Option<Pos> {
    let world = cx.world;
    let (_, door) = cx.nearest_enemy(THROUGH.route)?;
    let mut way: Vec<_> = cx.fields.peek(THROUGH)?.path(door).collect();
    way.reverse();
    let (obstacles, furthest) = (Route::Walking.obstacles(world), way.len() / 3);
    let open = way.iter().skip(1).take_while(|&&pos| !obstacles.contains(pos)).count();
    let passes = passes_around(&obstacles, *way.first()?, 2 * steps + PASS_MARGIN)?;
    let is_in_pass =
        |&pos: &Pos| passes.iter().any(|&(at, width)| world.grid().distance(at, pos) <= width / 2);
    let pass =
        way.iter().take(2 * steps as usize).position(is_in_pass).filter(|&at| at > steps as usize);
    way.get(pass.map_or(steps as usize, |at| at - 1).min(furthest).min(open)).copied()
}

/// The place and width of each pass up to `reach` tiles from `centre`. Dividing a whole large map into
/// regions would make this the slowest of all turns.
fn passes_around(obstacles: &TileSet, centre: Pos, reach: u32) -> Option<Vec<(Pos, u32)>> {
    let (grid, side) = (obstacles.grid(), 2 * reach + 2);
    if grid.width().min(grid.height()) <= side {
        return passes(obstacles, Pos::default());
    }
    // An even offset keeps the neighbours of staggered rows.
    let origin = Pos::new(centre.x - reach as i32, (centre.y - reach as i32) & !1);
    let window = Grid::new(side, side, grid.topology(), Wrap::None).ok()?;
    let is_closed = |pos: &Pos| {
        grid.normalize(origin.offset(pos.x, pos.y)).is_none_or(|pos| obstacles.contains(pos))
    };
    passes(&TileSet::from_tiles(window, window.tiles().filter(is_closed)), origin)
}

fn passes(obstacles: &TileSet, origin: Pos) -> Option<Vec<(Pos, u32)>> {
    let regions = Regions::new(obstacles.grid(), Movement::new().obstacles(obstacles)).ok()?;
    let passes = regions.passes().iter();
    Some(passes.map(|pass| (origin.offset(pass.at.x, pass.at.y), pass.width)).collect())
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
