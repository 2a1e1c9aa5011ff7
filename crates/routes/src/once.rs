//! Answers in one call, on the caller's own map.

use grid::{Grid, Movement, Pos};

use crate::aids::Aids;
use crate::borrowed::Borrowed;
use crate::error::Error;
use crate::reach::Reach;
use crate::route::Route;
use crate::search::{Search, Sparse};
use crate::trip::Trip;

/// A cheapest route for `trip`, or `None` if there is no way.
///
/// It reads only the tiles that the search gets to, and takes memory only for those. Finding that
/// there is no way takes time for the smaller of what the start and the goals are joined to.
///
/// # Errors
/// If `movement` does not hold on `grid`, an end is off the map, or the route's cost overflows.
pub fn find(grid: Grid, movement: Movement, trip: Trip) -> Result<Option<Route>, Error> {
    let (ground, aids) = (&Borrowed::new(grid, movement)?, &mut Aids::default());
    let mut search = Search::new(Sparse::new());
    search.begin(ground, aids, trip)?;
    let found = search.advance(ground, aids, u64::MAX)? == Some(true);
    Ok(found.then_some(search.route))
}

/// Every position that a unit at `start` can get to for `budget` or less.
///
/// ```
/// use routes::{Grid, Movement, Pos, Topology, Wrap};
///
/// let grid = Grid::new(5, 1, Topology::Square4, Wrap::None)?;
/// let movement = Movement::new().tile_costs(&[3_u8, 1, 1, 2, 1]);
/// let reach = routes::reach(grid, movement, Pos::new(1, 0), 3)?;
/// assert!(reach.iter().map(|(pos, cost)| (pos.x, cost)).eq([(0, 3), (1, 0), (2, 1), (3, 3)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `movement` does not hold on `grid`, `start` is off the map, or a cost overflows, which takes
/// a budget of `u32::MAX`.
pub fn reach(grid: Grid, movement: Movement, start: Pos, budget: u32) -> Result<Reach, Error> {
    let mut reach = Reach::new(grid);
    Search::new(Sparse::new()).reach(&Borrowed::new(grid, movement)?, start, budget, &mut reach)?;
    Ok(reach)
}
