//! Which tile of an area or of a group is nearest.

use crate::{Grid, Pos, Rect};

/// The tile of `area` that is nearest to `from`.
#[inline]
pub fn nearest_tile(grid: Grid, from: Pos, area: Rect) -> Pos {
    let (right, down) = (area.width.max(1) as i32 - 1, area.height.max(1) as i32 - 1);
    if (right, down) == (0, 0) {
        return area.origin;
    }
    let (dx, dy) = grid.delta(area.centre(), from);
    let inside = |delta: i32, last: i32| delta.saturating_add((last + 1) / 2).clamp(0, last);
    area.origin.offset(inside(dx, right), inside(dy, down))
}

/// The steps from `from` to the nearest tile of `area`, with nothing in the way.
#[inline]
pub fn steps_to(grid: Grid, from: Pos, area: Rect) -> u32 {
    grid.distance(from, nearest_tile(grid, from, area))
}

/// The one of `tiles` that is nearest to their mean. They lie around `seed`, which matters across a seam.
pub fn middle(grid: Grid, seed: Pos, tiles: impl Iterator<Item = Pos> + Clone) -> Option<Pos> {
    let deltas = tiles.clone().map(|pos| grid.delta(seed, pos));
    let add = |(x, y, count), (dx, dy)| (x + i64::from(dx), y + i64::from(dy), count + 1_i64);
    let (x, y, count) = deltas.fold((0, 0, 0), add);
    let mean = seed.offset(x.checked_div(count)? as i32, (y / count) as i32);
    tiles.min_by_key(|&pos| grid.distance(pos, mean))
}
