//! What is joined to what, and what would cut it apart.

use regions::Joins;

use crate::movement::MargraveMovement;
use crate::raw;
use crate::shape::{MargraveGrid, MargravePos, MargraveRect, on_map};
use crate::status::{MargraveStatus, boundary, invalid};

/// What is joined to what, kept up to date as the map changes.
#[derive(Debug)]
pub struct MargraveJoins(Joins);

/// Reads the whole map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_joins_new(
    grid: MargraveGrid,
    movement: *const MargraveMovement,
    movement_size: usize,
    joins: *mut *mut MargraveJoins,
) -> MargraveStatus {
    boundary(|| {
        let (grid, out) = (grid.decode()?, unsafe { raw::out(joins, "joins") }?);
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        let joins = unsafe { movement.with(grid, |m| Joins::new(grid, m).map_err(invalid)) }?;
        out.write(raw::into_handle(MargraveJoins(joins)));
        Ok(())
    })
}

/// Follows an edit, as `margrave_finder_update` does. For another unit size or corner rule, `area` must
/// be the whole map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_joins_update(
    joins: *mut MargraveJoins,
    area: MargraveRect,
    movement: *const MargraveMovement,
    movement_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveJoins(joins) = unsafe { raw::unique(joins, "joins") }?;
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        unsafe { movement.with(joins.grid(), |m| joins.update(area.into(), m).map_err(invalid)) }
    })
}

/// Gives 1 if the unit fits at both positions and can get from the first to the second, and else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_joins_reaches(
    joins: *const MargraveJoins,
    from: MargravePos,
    to: MargravePos,
    reaches: *mut u8,
) -> MargraveStatus {
    boundary(|| {
        let MargraveJoins(joins) = unsafe { raw::shared(joins, "joins") }?;
        let (from, to) = (on_map(joins.grid(), from)?, on_map(joins.grid(), to)?);
        unsafe { raw::out(reaches, "reaches") }?.write(joins.reaches(from, to).into());
        Ok(())
    })
}

/// Frees joins, unless they are null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_joins_free(joins: *mut MargraveJoins) {
    unsafe { raw::free(joins) }
}

/// Gives 1 if building on `footprint` would leave the unit unable to get from some tile to another that
/// it can reach now, and else 0. It reads only as much of your arrays as it must.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_would_cut(
    grid: MargraveGrid,
    movement: *const MargraveMovement,
    movement_size: usize,
    footprint: MargraveRect,
    cuts: *mut u8,
) -> MargraveStatus {
    boundary(|| {
        let (grid, site) = (grid.decode()?, footprint.into());
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        let answer =
            unsafe { movement.with(grid, |m| regions::would_cut(grid, m, site).map_err(invalid)) }?;
        unsafe { raw::out(cuts, "cuts") }?.write(answer.into());
        Ok(())
    })
}
