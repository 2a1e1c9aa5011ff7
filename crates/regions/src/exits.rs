//! The steps out of one tile, read from the caller's map.

use grid::{Corners, Moves, Pos, Rect};

use crate::compass::{all, directions, neighbour, opposite};

/// The steps that the corner rule leaves, given the neighbours that exist and those that are blocked.
#[inline]
pub(crate) fn open_directions(existing: u8, blocked: u8, corners: Corners) -> u8 {
    let sides = blocked & 0b1111;
    let next_sides = sides >> 1 | sides << 3;
    let cut_off = match corners {
        Corners::BothOpen => sides | next_sides,
        Corners::OneOpen => sides & next_sides,
        _ => 0,
    };
    existing & !blocked & !(cut_off << 4)
}

/// The corner rule, where there are diagonals for it to govern.
pub(crate) fn corner_rule(moves: &Moves) -> Corners {
    if all(moves.grid().topology()) == u8::MAX { moves.corners() } else { Corners::Cut }
}

/// The directions in which a unit that fits at `tile` can step to where it fits.
pub(crate) fn exits(moves: &Moves, tile: Pos) -> u8 {
    let grid = moves.grid();
    let (mut existing, mut blocked) = (0, 0);
    for direction in directions(all(grid.topology())) {
        if let Some(next) = neighbour(grid, tile, direction) {
            existing |= 1 << direction;
            blocked |= u8::from(!moves.fits(next)) << direction;
        }
    }
    past_edges(moves, tile, open_directions(existing, blocked, corner_rule(moves)))
}

/// Those of the `open` directions from `tile` that no edge closes.
#[inline]
pub(crate) fn past_edges(moves: &Moves, tile: Pos, open: u8) -> u8 {
    if moves.edges().is_none() {
        return open;
    }
    keep(open, |direction| moves.step(tile, direction).is_some())
}

/// Those of the `exits` of `tile` from which a step leads back.
#[inline]
pub(crate) fn both_ways(moves: &Moves, tile: Pos, exits: u8) -> u8 {
    if moves.edges().is_none() {
        return exits;
    }
    keep(exits, |direction| leads_back(moves, tile, direction))
}

/// Whether a step leads to `tile` from its neighbour in `direction`.
pub(crate) fn leads_back(moves: &Moves, tile: Pos, direction: usize) -> bool {
    let (grid, back) = (moves.grid(), opposite(moves.grid().topology(), direction));
    neighbour(grid, tile, direction).and_then(|next| moves.step(next, back)).is_some()
}

/// The positions whose steps a change to the tiles of `area`, or to their edges, can alter.
pub(crate) fn influenced(moves: &Moves, area: Rect) -> Rect {
    let grid = moves.grid();
    let step = if grid.topology().is_staggered() { 2 } else { 1 };
    // A large unit meets a tile from as far up and to the left as it is large.
    let reach = moves.unit_size().min(grid.width().max(grid.height())) - 1;
    let axis = |start: i32, length: u32, side: u32, wraps: bool| {
        let (start, side) = (i64::from(start), i64::from(side));
        let (first, end) = (start - i64::from(reach) - step, start + i64::from(length) + step);
        if wraps {
            (first.rem_euclid(side) as i32, (end - first).min(side) as u32)
        } else {
            (first.clamp(0, side) as i32, (end.clamp(0, side) - first.clamp(0, side)) as u32)
        }
    };
    let (x, width) = axis(area.origin.x, area.width, grid.width(), grid.wrap().x());
    let (y, height) = axis(area.origin.y, area.height, grid.height(), grid.wrap().y());
    Rect::new(Pos::new(x, y), width, height)
}

pub(crate) fn keep(mask: u8, test: impl Fn(usize) -> bool) -> u8 {
    directions(mask)
        .filter(|&direction| test(direction))
        .fold(0, |kept, direction| kept | 1 << direction)
}
