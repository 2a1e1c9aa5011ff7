//! Where a unit can go.

use routes::{Reach, Trip};

use crate::movement::MargraveMovement;
use crate::raw;
use crate::route::MargraveFinder;
use crate::shape::{MargraveGrid, MargravePos};
use crate::status::{MargraveStatus, boundary, invalid};
use crate::trip::{MargraveRoute, MargraveStage, MargraveTrip};

/// Every tile on which a trip could end, and the way to each.
#[derive(Debug)]
pub struct MargraveReach {
    reach: Reach,
    places: Vec<MargravePlace>,
}

/// A tile that is in reach. This struct keeps its size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MargravePlace {
    /// Where it is.
    pub pos: MargravePos,
    /// What the way there costs.
    pub cost: u32,
    /// When the unit gets there, by turns.
    pub stage: MargraveStage,
}

impl MargraveReach {
    fn handle(reach: Reach) -> *mut Self {
        let places = reach.iter().map(|(pos, cost)| {
            let stage = reach.stage(pos).map(Into::into).unwrap_or_default();
            MargravePlace { pos: pos.into(), cost, stage }
        });
        raw::into_handle(Self { places: places.collect(), reach })
    }
}

/// Finds every tile within the trip's `budget` or `most_turns`, on your own arrays. Its goals play no part.
/// Without turns, a `budget` of zero reaches only the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_reach_new(
    grid: MargraveGrid,
    movement: *const MargraveMovement,
    movement_size: usize,
    trip: *const MargraveTrip,
    trip_size: usize,
    reach: *mut *mut MargraveReach,
) -> MargraveStatus {
    boundary(|| {
        let (grid, out) = (grid.decode()?, unsafe { raw::out(reach, "reach") }?);
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        let trip = unsafe { raw::record(trip, trip_size, "trip") }?;
        let search = |trip: Trip| unsafe {
            movement.with(grid, |movement| routes::reach_of(grid, movement, trip).map_err(invalid))
        };
        out.write(MargraveReach::handle(unsafe { trip.with_bounds(search) }?));
        Ok(())
    })
}

/// As `margrave_reach_new`, on the finder's map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_finder_reach(
    finder: *mut MargraveFinder,
    trip: *const MargraveTrip,
    trip_size: usize,
    reach: *mut *mut MargraveReach,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFinder { finder, .. } = unsafe { raw::unique(finder, "finder") }?;
        let (trip, out) = (unsafe { raw::record(trip, trip_size, "trip") }?, unsafe {
            raw::out(reach, "reach")
        }?);
        let reach =
            unsafe { trip.with_bounds(|trip| finder.reach_of(trip).cloned().map_err(invalid)) }?;
        out.write(MargraveReach::handle(reach));
        Ok(())
    })
}

/// Gives the tiles that are in reach, row by row. They last as long as `reach`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_reach_places(
    reach: *const MargraveReach,
    places: *mut *const MargravePlace,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let reach = unsafe { raw::shared(reach, "reach") }?;
        unsafe { raw::view_out(places, count, "places") }.map(|answer| answer(&reach.places))
    })
}

/// Gives the way to `goal`, or none if that is out of reach. Of `trip` it uses only the room for the route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_reach_route(
    reach: *const MargraveReach,
    goal: MargravePos,
    trip: *const MargraveTrip,
    trip_size: usize,
    route: *mut MargraveRoute,
    route_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveReach { reach, .. } = unsafe { raw::shared(reach, "reach") }?;
        let write = unsafe { raw::record(trip, trip_size, "trip")?.writer() }?;
        let answer = unsafe { raw::record_out(route, route_size, "route") }?;
        answer(write(reach.route(goal.into()).as_ref()));
        Ok(())
    })
}

/// Frees a reach, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_reach_free(reach: *mut MargraveReach) {
    unsafe { raw::free(reach) }
}
