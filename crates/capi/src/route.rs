//! Routes for single units.

use std::borrow::Borrow;

use routes::{Finder, Route, Trip};

use crate::movement::MargraveMovement;
use crate::raw::{self, POINTER, records};
use crate::shape::{MargraveGrid, MargravePos, MargraveRect};
use crate::status::{MargraveStatus, Result, boundary, invalid};

/// Finds many routes for one kind of unit on one map, of which it keeps a copy.
#[derive(Debug)]
pub struct MargraveFinder(Finder);

/// Where a unit stands, where it wants to go, and where the route is to be written.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveTrip {
    /// The route leads to whichever of these is cheapest to reach.
    pub goals: *const MargravePos,
    /// How many goals.
    pub goal_count: usize,
    /// Takes the route's tiles, from the start on, as far as it has room.
    pub tiles: *mut MargravePos,
    /// The room in `tiles`. 2 is enough for the next step, and 0 for the cost.
    pub tile_capacity: usize,
    /// Where the unit stands.
    pub start: MargravePos,
    /// Unless zero, dearer routes are ruled out, which also bounds the search.
    pub budget: u32,
    /// Not zero to go as near as can be where no goal can be reached.
    pub or_nearest: u8,
    /// Zero.
    pub spare: [u8; 3],
}

/// What a search found. All zeroes if there is no way.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MargraveRoute {
    /// The tiles of the whole route, both ends included, even if the trip had room for fewer.
    pub tile_count: usize,
    /// The last of them.
    pub end: MargravePos,
    /// The sum of the steps.
    pub cost: u32,
    /// 1 if it reaches a goal, and 0 if it only comes near.
    pub arrives: u8,
    /// Zero.
    pub spare: [u8; 3],
}

records!(MargraveTrip: spare = 4 * POINTER + 16, MargraveRoute: spare = POINTER + 16);

impl MargraveTrip {
    /// Puts the trip to `search`, and writes the tiles of the route that it gives.
    unsafe fn answer<R: Borrow<Route>>(
        self,
        search: impl FnOnce(Trip) -> Result<Option<R>>,
    ) -> Result<MargraveRoute> {
        let goals = unsafe { raw::slice(self.goals, self.goal_count, "goals") }?;
        let goals: Vec<_> = goals.iter().map(|&goal| goal.into()).collect();
        let room = unsafe { raw::slice_out(self.tiles, self.tile_capacity, "tiles") }?;
        let mut trip = Trip::to_any(self.start.into(), &goals);
        if self.budget != 0 {
            trip = trip.budget(self.budget);
        }
        if self.or_nearest != 0 {
            trip = trip.or_nearest();
        }
        let Some(route) = search(trip)? else { return Ok(MargraveRoute::default()) };
        let route = route.borrow();
        for (place, &tile) in room.iter_mut().zip(route.tiles()) {
            place.write(tile.into());
        }
        Ok(MargraveRoute {
            tile_count: route.tiles().len(),
            end: route.end().into(),
            cost: route.cost(),
            arrives: route.arrives().into(),
            spare: [0; 3],
        })
    }
}

/// Finds a cheapest route on your own arrays, in time for the trip and not for the map. That there is
/// no way is no failure; an end off the map is one, and so is a cost that overflows 32 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_route_find(
    grid: MargraveGrid,
    movement: *const MargraveMovement,
    movement_size: usize,
    trip: *const MargraveTrip,
    trip_size: usize,
    route: *mut MargraveRoute,
    route_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let grid = grid.decode()?;
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        let trip = unsafe { raw::record(trip, trip_size, "trip") }?;
        let answer = unsafe { raw::record_out(route, route_size, "route") }?;
        let search = |trip: Trip| unsafe {
            movement.with(grid, |movement| routes::find(grid, movement, trip).map_err(invalid))
        };
        unsafe { trip.answer(search) }.map(answer)
    })
}

/// Reads the whole map into a finder, which is quicker for many trips and knows at once where there is
/// no way. It takes about 24 bytes a tile, and 32 more with tolls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_finder_new(
    grid: MargraveGrid,
    movement: *const MargraveMovement,
    movement_size: usize,
    finder: *mut *mut MargraveFinder,
) -> MargraveStatus {
    boundary(|| {
        let (grid, out) = (grid.decode()?, unsafe { raw::out(finder, "finder") }?);
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        let finder = unsafe { movement.with(grid, |m| Finder::new(grid, m).map_err(invalid)) }?;
        out.write(raw::into_handle(MargraveFinder(finder)));
        Ok(())
    })
}

/// Follows an edit. `movement` describes the map as it is now, and `area` covers every tile that has
/// changed and an end of every edge that has. Links are compared wherever they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_finder_update(
    finder: *mut MargraveFinder,
    area: MargraveRect,
    movement: *const MargraveMovement,
    movement_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFinder(finder) = unsafe { raw::unique(finder, "finder") }?;
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        unsafe { movement.with(finder.grid(), |m| finder.update(area.into(), m).map_err(invalid)) }
    })
}

/// Makes long trips quicker, for nine floods of the map and 32 bytes a tile. Routes stay cheapest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_finder_place_landmarks(
    finder: *mut MargraveFinder,
) -> MargraveStatus {
    boundary(|| unsafe { raw::unique(finder, "finder") }.map(|finder| finder.0.place_landmarks()))
}

/// As `margrave_route_find`, on the finder's map. Of equally cheap routes it may give another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_finder_find(
    finder: *mut MargraveFinder,
    trip: *const MargraveTrip,
    trip_size: usize,
    route: *mut MargraveRoute,
    route_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFinder(finder) = unsafe { raw::unique(finder, "finder") }?;
        let trip = unsafe { raw::record(trip, trip_size, "trip") }?;
        let answer = unsafe { raw::record_out(route, route_size, "route") }?;
        unsafe { trip.answer(|trip| finder.find(trip).map_err(invalid)) }.map(answer)
    })
}

/// Frees a finder, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_finder_free(finder: *mut MargraveFinder) {
    unsafe { raw::free(finder) }
}
