//! Units that are moved tick by tick.

use crowds::{Crowd, Following, Job};
use envelope::Format;

use crate::movement::MargraveMovement;
use crate::mover::{MargraveGoal, MargraveMover, MargraveStep, decode_units};
use crate::raw::{self, POINTER, records};
use crate::save::Save;
use crate::shape::{MargraveGrid, MargraveRect};
use crate::status::{MargraveStatus, Result, boundary, invalid};

const SAVE: Save = Save { name: "crowd", format: Format::new(b"margrave crowd\n", 1) };

/// Moves the units on one map, of which it keeps a copy.
#[derive(Debug)]
pub struct MargraveCrowd {
    crowd: Crowd,
    save: Vec<u8>,
}

/// The rules of a crowd. All zeroes are the usual ones.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveCrowdRules {
    /// Unless zero, what a tick may spend on fields, in units of about a nanosecond.
    pub work: u32,
    /// Not zero if a unit may not enter a tile that another is still leaving. Otherwise the game must
    /// begin all the steps of a tick together.
    pub no_following: u8,
    /// Zero.
    pub spare: [u8; 3],
}

/// All the units on the map in this tick, and their goals.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveCrowdView {
    /// Yours and the foreign ones, in any order.
    pub units: *const MargraveMover,
    /// How many units.
    pub unit_count: usize,
    /// The `sizeof` of one.
    pub unit_size: usize,
    /// What the units' `goal` refers to. Their order may change from tick to tick.
    pub goals: *const MargraveGoal,
    /// How many goals.
    pub goal_count: usize,
    /// The `sizeof` of one.
    pub goal_size: usize,
}

records!(MargraveCrowdRules: spare = 8, MargraveCrowdView = 6 * POINTER);

impl MargraveCrowd {
    fn handle(crowd: Crowd) -> *mut Self {
        raw::into_handle(Self { crowd, save: Vec::new() })
    }
}

impl MargraveCrowdView {
    unsafe fn decode(view: *const Self, size: usize) -> Result<(Vec<crowds::Unit>, Vec<Job>)> {
        let view = unsafe { raw::record(view, size, "view") }?;
        let mut jobs = Vec::new();
        if view.goal_count > 0 {
            for goal in unsafe { raw::array(view.goals, view.goal_count, view.goal_size, "goals") }?
            {
                jobs.push(unsafe { goal.decode() }?);
            }
        }
        let units = unsafe { raw::array(view.units, view.unit_count, view.unit_size, "units") }?;
        Ok((decode_units(units, &jobs)?, jobs))
    }
}

/// Reads the whole map, for units of kind 0. Units are no part of it. `rules` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_crowd_new(
    grid: MargraveGrid,
    movement: *const MargraveMovement,
    movement_size: usize,
    rules: *const MargraveCrowdRules,
    rules_size: usize,
    crowd: *mut *mut MargraveCrowd,
) -> MargraveStatus {
    boundary(|| {
        let (grid, out) = (grid.decode()?, unsafe { raw::out(crowd, "crowd") }?);
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        let rules =
            unsafe { raw::optional_record(rules, rules_size, "rules") }?.unwrap_or_default();
        let crowd = unsafe { movement.with(grid, |m| Crowd::new(grid, m).map_err(invalid)) }?;
        let following =
            if rules.no_following == 0 { Following::Allowed } else { Following::Forbidden };
        let work = if rules.work == 0 { Crowd::WORK } else { rules.work };
        out.write(MargraveCrowd::handle(crowd.with_following(following).with_work(work)));
        Ok(())
    })
}

/// Adds another way to move on the same map, for boats or larger units, and gives its number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_crowd_add_kind(
    crowd: *mut MargraveCrowd,
    movement: *const MargraveMovement,
    movement_size: usize,
    kind: *mut u32,
) -> MargraveStatus {
    boundary(|| {
        let MargraveCrowd { crowd, .. } = unsafe { raw::unique(crowd, "crowd") }?;
        let out = unsafe { raw::out(kind, "kind") }?;
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        let kind = unsafe { movement.with(crowd.grid(), |m| crowd.add_kind(m).map_err(invalid)) }?;
        out.write(kind.index() as u32);
        Ok(())
    })
}

/// Follows an edit. `movements` has `count` records, one for each kind in order, which describe the map
/// as it is now. `area` covers every tile that has changed. Links are compared wherever they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_crowd_update(
    crowd: *mut MargraveCrowd,
    area: MargraveRect,
    movements: *const MargraveMovement,
    count: usize,
    movement_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveCrowd { crowd, .. } = unsafe { raw::unique(crowd, "crowd") }?;
        let given = unsafe { raw::array(movements, count, movement_size, "movements") }?;
        if count != crowd.kinds() {
            return Err(invalid(crowds::Error::Movements { kinds: crowd.kinds(), given: count }));
        }
        unsafe { update(crowd, area, &[], &given.collect::<Vec<_>>()) }
    })
}

/// Borrows the `rest` one after another, since each is only lent for the length of a call.
unsafe fn update(
    crowd: &mut Crowd,
    area: MargraveRect,
    lent: &[crowds::Movement],
    rest: &[MargraveMovement],
) -> Result<()> {
    let Some((next, rest)) = rest.split_first() else {
        return crowd.update(area.into(), lent).map_err(invalid);
    };
    unsafe { next.with(crowd.grid(), |next| update(crowd, area, &[lent, &[next]].concat(), rest)) }
}

/// Writes a step for each unit of `view` to `steps`, such that no two collide or swap. A unit that
/// is left out of a tick is forgotten. Two units on one tile or with one id are a failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_crowd_tick(
    crowd: *mut MargraveCrowd,
    view: *const MargraveCrowdView,
    view_size: usize,
    steps: *mut MargraveStep,
) -> MargraveStatus {
    boundary(|| {
        let MargraveCrowd { crowd, .. } = unsafe { raw::unique(crowd, "crowd") }?;
        let (units, _) = unsafe { MargraveCrowdView::decode(view, view_size) }?;
        let room = unsafe { raw::slice_out(steps, units.len(), "steps") }?;
        for ((place, unit), &step) in
            room.iter_mut().zip(&units).zip(crowd.tick(&units).map_err(invalid)?)
        {
            place.write(MargraveStep::encode(unit, step));
        }
        Ok(())
    })
}

/// Who goes where. For each unit of `view` it writes to `goals` the `goal` to give it, or 0. As many
/// get one as the goals have room for, and their walks cost the least in all. The goal that a unit
/// has counts as two steps nearer. It takes a field for each unit or goal, whichever are fewer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_crowd_assign(
    crowd: *const MargraveCrowd,
    view: *const MargraveCrowdView,
    view_size: usize,
    goals: *mut u32,
) -> MargraveStatus {
    boundary(|| {
        let MargraveCrowd { crowd, .. } = unsafe { raw::shared(crowd, "crowd") }?;
        let (units, jobs) = unsafe { MargraveCrowdView::decode(view, view_size) }?;
        let room = unsafe { raw::slice_out(goals, units.len(), "goals") }?;
        for (place, job) in room.iter_mut().zip(crowd.assign(&units, &jobs).map_err(invalid)?) {
            place.write(job.map_or(0, |job| job as u32 + 1));
        }
        Ok(())
    })
}

/// Gives bytes that hold the crowd, with its map. They last until its next save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_crowd_save(
    crowd: *mut MargraveCrowd,
    bytes: *mut *const u8,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveCrowd { crowd, save } = unsafe { raw::unique(crowd, "crowd") }?;
        let answer = unsafe { raw::view_out(bytes, count, "bytes") }?;
        SAVE.seal(crowd).map(|sealed| *save = sealed).map(|()| answer(save))
    })
}

/// Makes a crowd that goes on exactly as the saved one would have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_crowd_restore(
    bytes: *const u8,
    count: usize,
    crowd: *mut *mut MargraveCrowd,
) -> MargraveStatus {
    boundary(|| {
        let out = unsafe { raw::out(crowd, "crowd") }?;
        out.write(MargraveCrowd::handle(SAVE.open(unsafe { raw::slice(bytes, count, "bytes") }?)?));
        Ok(())
    })
}

/// Frees a crowd, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_crowd_free(crowd: *mut MargraveCrowd) {
    unsafe { raw::free(crowd) }
}
