//! Whether a building would stand in anybody's way.

use context::world::{Pos, Rect, TileSet, World};
use grid::search::flood;

/// Whether at least half of the tiles next to `area` are open, and are joined to each other close
/// around it. Any path through `area` can then go round it, and the building has doors to spare.
pub(crate) fn leaves_a_way_round(obstacles: &TileSet, area: Rect) -> bool {
    let grid = obstacles.grid();
    let is_open = |pos: &Pos| grid.normalize(*pos).is_some() && !obstacles.contains(*pos);
    // Positions stay unwrapped, so that those past an edge count as closed.
    let is_inside = |pos: Pos| {
        let (dx, dy) = (pos.x - area.origin.x, pos.y - area.origin.y);
        (dx as u32) < area.width && (dy as u32) < area.height
    };
    let steps = |pos: Pos| {
        let offsets = grid.topology().offsets(pos.y).iter();
        offsets.map(move |&(dx, dy)| pos.offset(dx, dy))
    };
    let is_door = |pos: &Pos| steps(*pos).any(is_inside);

    let mut ring: Vec<_> =
        unwrapped(area.padded_on(grid, 1)).filter(|&pos| !is_inside(pos)).collect();
    let doors = ring.iter().filter(|pos| is_door(pos)).count();
    ring.retain(|pos| is_open(pos));
    let open_doors = ring.iter().filter(|pos| is_door(pos)).count();
    if 2 * open_doors < doors {
        return false;
    }
    // A squeeze between two corners is no way round, so where there are diagonals they do not count.
    let edges = if steps(area.origin).len() == 8 { 4 } else { 6 };
    let mut reached = Vec::from_iter(ring.iter().position(is_door).map(|at| ring.swap_remove(at)));
    flood(&mut reached, |pos, reached| {
        let mut claim =
            |next| ring.iter().position(|&it| it == next).map(|at| ring.swap_remove(at));
        reached.extend(steps(pos).take(edges).filter_map(&mut claim));
    });
    !ring.iter().any(is_door)
}

/// Whether a building on `area` would have an open tile next to it, and leave one to each of the
/// team's buildings that it touches.
pub(crate) fn keeps_doors(world: &World, obstacles: &TileSet, area: Rect) -> bool {
    let grid = world.grid();
    let is_taken = |pos| area.contains(grid, pos);
    let own = world.buildings.iter().map(|building| world.footprint(building));
    let mut touched = own.filter(|other| other.with_neighbours(grid).any(is_taken)).chain([area]);
    touched.all(|it| it.with_neighbours(grid).any(|pos| !obstacles.contains(pos) && !is_taken(pos)))
}

fn unwrapped(area: Rect) -> impl Iterator<Item = Pos> {
    let row = move |dy| (0..area.width as i32).map(move |dx| area.origin.offset(dx, dy));
    (0..area.height as i32).flat_map(row)
}
