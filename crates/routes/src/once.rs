//! Answers in one call, on the caller's own map.

use alloc::vec::Vec;

use grid::{Grid, Movement, Pos};

use crate::aids::Aids;
use crate::error::Error;
use crate::map::{Borrowed, Chart, Ground};
use crate::reach::Reach;
use crate::route::Route;
use crate::search::{Search, copy_on_map};
use crate::trip::Trip;

/// Reading so many tiles of a slice takes about as long as going on from one in a search.
const READ_PER_STEP: usize = 512;

/// The best route for `trip`, or `None` if there is no way.
///
/// It takes time and memory for the trip, and not for the map. A closure is asked only about the
/// surroundings of the tiles that the search gets to. Slices and sets are read whole once the search
/// has taken about as long as that does, which may then speed it up greatly. Finding that there is
/// no way takes time for the smaller of what the start and the goals are joined to.
///
/// # Errors
/// If `movement` does not hold on `grid`, `trip` does not, or the route's cost overflows.
pub fn find(grid: Grid, movement: Movement, trip: Trip) -> Result<Option<Route>, Error> {
    let (mut ground, aids, halts) =
        (Borrowed::new(grid, movement, &trip)?, &Aids::default(), &trip.halts());
    let mut search = Search::default();
    search.request.read(grid, &trip)?;
    search.restart(&ground, aids);
    let mut patience = (grid.area() / READ_PER_STEP) as u64;
    patience = patience.saturating_mul(u64::from(ground.lattice().unit_size.min(4)).pow(2));
    if search.advance(&ground, aids, halts, &mut patience)?.is_none() && ground.moves.is_stored() {
        let spread = ground.spread();
        ground.check_costs()?;
        if core::mem::replace(&mut ground.cheapest, spread.cheapest) != spread.cheapest {
            search.restart(&ground, aids);
        }
        let suits_jumps =
            spread.is_even() && ground.lattice().allows_jumps() && search.request.is_plain();
        if suits_jumps && search.phase.is_under_way() {
            let (mut chart, mut blocked) = (Chart::new(&ground.moves), Vec::new());
            copy_on_map(grid, trip.blocked, &mut blocked)?;
            chart.fence(&blocked);
            search.restart(&chart, aids);
            return finish(search, &chart, &trip);
        }
    }
    let route = finish(search, &ground, &trip);
    ground.check_costs().and(route)
}

fn finish(mut search: Search, ground: &impl Ground, trip: &Trip) -> Result<Option<Route>, Error> {
    let found = search.advance(ground, &Aids::default(), &trip.halts(), &mut { u64::MAX })?;
    Ok((found == Some(true)).then_some(search.route))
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
    reach_of(grid, movement, Trip::anywhere(start).budget(budget))
}

/// Every position at which `trip` could end, by its budget or turns, its bends and its blocked
/// tiles. Its goals play no part: see [`Trip::anywhere`].
///
/// # Errors
/// If `movement` does not hold on `grid`, `trip` does not, or a cost overflows.
pub fn reach_of(grid: Grid, movement: Movement, trip: Trip) -> Result<Reach, Error> {
    let (mut search, mut reach) = (Search::default(), Reach::new(grid));
    let ground = Borrowed::new(grid, movement, &trip)?;
    search.request.read(grid, &trip)?;
    search.reach(&ground, &trip.halts(), &mut reach)?;
    Ok(reach)
}
