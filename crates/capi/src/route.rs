//! Routes for single units.

use routes::{Finder, Movement, Progress, Trip};

use crate::movement::MargraveMovement;
use crate::raw;
use crate::shape::{MargraveGrid, MargravePos, MargraveRect};
use crate::status::{MargraveStatus, boundary, invalid};
use crate::trip::{MargraveRoute, MargraveTrip, positions};

/// Finds many routes for one kind of unit on one map, of which it keeps a copy.
#[derive(Debug)]
pub struct MargraveFinder {
    pub(crate) finder: Finder,
    save: Vec<u8>,
}

/// Finds the best route on your own arrays, in time for the trip and not for the map. That there is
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
        let write = unsafe { trip.writer() }?;
        let search = |trip: Trip| unsafe {
            movement.with(grid, |movement| routes::find(grid, movement, trip).map_err(invalid))
        };
        answer(write(unsafe { trip.with(search) }?.as_ref()));
        Ok(())
    })
}

/// Keeps of the `*count` tiles of a route only the waypoints between which the unit's whole body can
/// go straight, for one that moves at any angle. They replace the first tiles, and `*count`.
/// Tiles that are no route are refused. What it is to keep clear of must be barred in `movement`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_route_smooth(
    grid: MargraveGrid,
    movement: *const MargraveMovement,
    movement_size: usize,
    tiles: *mut MargravePos,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let (grid, count) = (grid.decode()?, unsafe { raw::unique(count, "count") }?);
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        let given = unsafe { positions(tiles, *count, "tiles") }?;
        let smooth = |movement: Movement| {
            routes::check_route(grid, movement, &given).map_err(invalid)?;
            routes::smooth(grid, movement, &given).map_err(invalid)
        };
        let kept = unsafe { movement.with(grid, smooth) }?;
        for (place, &tile) in
            unsafe { raw::slice_out(tiles, *count, "tiles") }?.iter_mut().zip(&kept)
        {
            place.write(tile.into());
        }
        *count = kept.len();
        Ok(())
    })
}

/// Reads the whole map into a finder, which is quicker for many trips and knows at once where there is
/// no way.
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
        out.write(raw::into_handle(MargraveFinder { finder, save: Vec::new() }));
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
        let MargraveFinder { finder, .. } = unsafe { raw::unique(finder, "finder") }?;
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        unsafe { movement.with(finder.grid(), |m| finder.update(area.into(), m).map_err(invalid)) }
    })
}

/// Makes long trips quicker, for 17 floods and 64 to 174 bytes a tile. Routes stay the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_finder_place_landmarks(
    finder: *mut MargraveFinder,
) -> MargraveStatus {
    boundary(|| unsafe { raw::unique(finder, "finder") }.map(|it| it.finder.place_landmarks()))
}

/// Goes on from about `work` tiles to place landmarks, or to bring them up to date after edits. `*done`
/// is 1 if nothing is left to do. The finder may be used and edited between calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_finder_prepare(
    finder: *mut MargraveFinder,
    work: u32,
    done: *mut u8,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFinder { finder, .. } = unsafe { raw::unique(finder, "finder") }?;
        unsafe { raw::out(done, "done") }?.write(finder.prepare(work).into());
        Ok(())
    })
}

/// Gives the finder's landmarks as bytes, which last until the next call of this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_finder_save_landmarks(
    finder: *mut MargraveFinder,
    bytes: *mut *const u8,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFinder { finder, save } = unsafe { raw::unique(finder, "finder") }?;
        let answer = unsafe { raw::view_out(bytes, count, "bytes") }?;
        *save = finder.save_landmarks();
        answer(save);
        Ok(())
    })
}

/// Takes landmarks that were saved for a map of this size, and mends them where it has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_finder_load_landmarks(
    finder: *mut MargraveFinder,
    bytes: *const u8,
    count: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFinder { finder, .. } = unsafe { raw::unique(finder, "finder") }?;
        finder.load_landmarks(unsafe { raw::slice(bytes, count, "bytes") }?).map_err(invalid)
    })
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
        let MargraveFinder { finder, .. } = unsafe { raw::unique(finder, "finder") }?;
        let trip = unsafe { raw::record(trip, trip_size, "trip") }?;
        let answer = unsafe { raw::record_out(route, route_size, "route") }?;
        let write = unsafe { trip.writer() }?;
        answer(write(unsafe { trip.with(|trip| finder.find(trip).map_err(invalid)) }?));
        Ok(())
    })
}

/// Sets out on a trip, for `margrave_finder_advance` to go on with. That ends any earlier search, as
/// `margrave_finder_find` and `margrave_finder_reach` do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_finder_begin(
    finder: *mut MargraveFinder,
    trip: *const MargraveTrip,
    trip_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFinder { finder, .. } = unsafe { raw::unique(finder, "finder") }?;
        let trip = unsafe { raw::record(trip, trip_size, "trip") }?;
        unsafe { trip.with(|trip| finder.begin(trip).map_err(invalid)) }
    })
}

/// Goes on from at most `work` tiles. `*done` is 1 once the search has ended, and only then is a route
/// written. Of `trip` it uses only the functions and the room for the route. It ends however often the
/// map is edited meanwhile, with a route that is open but, after many edits, need not be the best.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_finder_advance(
    finder: *mut MargraveFinder,
    work: u32,
    trip: *const MargraveTrip,
    trip_size: usize,
    route: *mut MargraveRoute,
    route_size: usize,
    done: *mut u8,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFinder { finder, .. } = unsafe { raw::unique(finder, "finder") }?;
        let trip = unsafe { raw::record(trip, trip_size, "trip") }?;
        let answer = unsafe { raw::record_out(route, route_size, "route") }?;
        let (write, done) = (unsafe { trip.writer() }?, unsafe { raw::out(done, "done") }?);
        let progress = trip.with_turns(|turns| match turns {
            Some(turns) => finder.advance_by(work, turns).map_err(invalid),
            None => finder.advance(work).map_err(invalid),
        })?;
        done.write((progress != Progress::Searching).into());
        if let Progress::Done(route) = progress {
            answer(write(route));
        }
        Ok(())
    })
}

/// Frees a finder, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_finder_free(finder: *mut MargraveFinder) {
    unsafe { raw::free(finder) }
}
