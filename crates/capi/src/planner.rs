//! Plans for a whole set of trips.

use crowds::{Plan, Planner, Progress};

use crate::movement::MargraveMovement;
use crate::raw::{self, records};
use crate::shape::{MargraveGrid, MargravePos};
use crate::status::{MargraveStatus, boundary, invalid};

/// Plans the trips of many units at once, and improves the plan for as long as it is given work.
#[derive(Debug)]
pub struct MargravePlanner {
    planner: Planner,
    plan: Option<Plan>,
    path: Vec<MargravePos>,
}

/// How far a planner has got.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MargravePlanning {
    /// The ticks at which the units arrive for the last time, added up.
    pub sum_of_costs: u64,
    /// The steps that they would take if each were alone; zero until that is known.
    pub lower_bound: u64,
    /// The tick at which all have arrived.
    pub makespan: u32,
    /// 1 if there is a plan. Until then `sum_of_costs` and `makespan` are zero.
    pub is_solved: u8,
    /// 1 if more work is of no use: no unit is delayed, or there can be no plan.
    pub is_done: u8,
    /// Zero.
    pub spare: [u8; 2],
}

records!(MargravePlanning: spare = 24);

/// Reads the map, and `count` starts and goals of units of one tile. In each tick of a plan every
/// unit takes one step or waits. No two share a tile or swap, but one may enter a tile that another
/// is leaving. A start or goal that is in a wall, or another unit's too, is a failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_planner_new(
    grid: MargraveGrid,
    movement: *const MargraveMovement,
    movement_size: usize,
    starts: *const MargravePos,
    goals: *const MargravePos,
    count: usize,
    planner: *mut *mut MargravePlanner,
) -> MargraveStatus {
    boundary(|| {
        let (grid, out) = (grid.decode()?, unsafe { raw::out(planner, "planner") }?);
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        let starts = unsafe { raw::slice(starts, count, "starts") }?.iter();
        let trips = starts.zip(unsafe { raw::slice(goals, count, "goals") }?);
        let trips: Vec<_> = trips.map(|(&start, &goal)| (start.into(), goal.into())).collect();
        let planner =
            unsafe { movement.with(grid, |m| Planner::new(grid, m, &trips).map_err(invalid)) }?;
        out.write(raw::into_handle(MargravePlanner { planner, plan: None, path: Vec::new() }));
        Ok(())
    })
}

/// Does about `work` units of work, of 100 to 400 ns each. A goal that the map has no way to is a failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_planner_advance(
    planner: *mut MargravePlanner,
    work: u64,
    planning: *mut MargravePlanning,
    planning_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargravePlanner { planner, plan, .. } = unsafe { raw::unique(planner, "planner") }?;
        let answer = unsafe { raw::record_out(planning, planning_size, "planning") }?;
        let progress = planner.advance(work).map_err(invalid)?;
        *plan = planner.plan();
        answer(MargravePlanning {
            sum_of_costs: plan.as_ref().map_or(0, Plan::sum_of_costs),
            lower_bound: planner.lower_bound().unwrap_or(0),
            makespan: plan.as_ref().map_or(0, Plan::makespan) as u32,
            is_solved: plan.is_some().into(),
            is_done: matches!(progress, Progress::Perfect | Progress::Impossible).into(),
            spare: [0; 2],
        });
        Ok(())
    })
}

/// Lends the position of `unit`, counted from 0, at every tick until it arrives for the last time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_planner_path(
    planner: *mut MargravePlanner,
    unit: usize,
    tiles: *mut *const MargravePos,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let MargravePlanner { plan, path, .. } = unsafe { raw::unique(planner, "planner") }?;
        let answer = unsafe { raw::view_out(tiles, count, "tiles") }?;
        let paths = plan.as_ref().ok_or_else(|| invalid("there is no plan yet"))?.paths();
        let found =
            paths.get(unit).ok_or_else(|| invalid(format_args!("there is no unit {unit}")))?;
        *path = found.iter().map(|&pos| pos.into()).collect();
        answer(path);
        Ok(())
    })
}

/// Frees a planner, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_planner_free(planner: *mut MargravePlanner) {
    unsafe { raw::free(planner) }
}
