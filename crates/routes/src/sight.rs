use grid::{Grid, Movement, Pos};

use crate::error::{Error, on_map};

/// Whether one tile can be seen from another, if all that bars `movement` hides things too.
///
/// This is [`sees`](::sight::sees) of `margrave-sight`, which has the rules and whole fields of view.
/// Barred tiles are opaque, and so are edges that are closed both ways. A diagonal wall is tight unless
/// the unit can cut through it. Links and the unit's size play no part, and sight is always mutual.
///
/// ```
/// use routes::{Grid, Movement, Pos, Topology, Wrap, in_sight};
///
/// let grid = Grid::new(5, 3, Topology::Square8, Wrap::None)?;
/// let pillar = Movement::new().obstacles(Pos::new(2, 1));
/// assert!(in_sight(grid, pillar, Pos::new(0, 0), Pos::new(4, 0))?);
/// assert!(!in_sight(grid, pillar, Pos::new(0, 0), Pos::new(4, 2))?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `movement` does not hold on `grid`, or an end is off the map.
pub fn in_sight(grid: Grid, movement: Movement, from: Pos, to: Pos) -> Result<bool, Error> {
    use ::sight::{Gaps, Sight, sees};
    let moves = movement.on(grid)?;
    let is_barred = |tile| moves.is_barred(tile);
    let is_wall = moves.edges().map(|toll| move |a, b| toll(a, b).or(toll(b, a)).is_none());
    let sight = Sight::new().opaque(&is_barred);
    let sight = is_wall.as_ref().map_or(sight, |is_wall| sight.edges(is_wall));
    let sight = if moves.corners() == grid::Corners::Cut { sight } else { sight.gaps(Gaps::Shut) };
    Ok(sees(grid, sight, on_map(grid, from)?, on_map(grid, to)?) == Ok(true))
}
