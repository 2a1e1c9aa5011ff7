//! Sending units somewhere through the squads, and what the ground costs them.

use squads::{Errand, Progress};
use world::{Layer, Pos, UnitId};

use super::handle::MargraveBot;
use crate::raw;
use crate::shape::{MargravePos, check_area};
use crate::status::{MargraveStatus, Result, boundary, invalid};

/// How far a unit has come with an order to move or to attack-move. Later releases may add more.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MargraveProgress {
    /// It has no such order, or is dead.
    None = 0,
    /// It walks, fights, or waits its turn.
    UnderWay = 1,
    /// It has got there.
    Arrived = 2,
    /// Units that do not move bar its way. It goes on as soon as it can.
    Blocked = 3,
    /// The map has no way there. It goes as near as it can, and on if one opens.
    Unreachable = 4,
}

/// Sends units that the bot has been shown to gather round `pos`, and to stop for no enemy on the
/// way. They stay there, and serve no flag, site or depot, until `margrave_bot_release_units`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_move_units(
    bot: *mut MargraveBot,
    ids: *const u32,
    count: usize,
    pos: MargravePos,
) -> MargraveStatus {
    unsafe { send(bot, ids, count, Errand::Move(Pos::new(pos.x, pos.y))) }
}

/// As `margrave_bot_move_units`, but they fight whatever enemy is near, on the way and there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_attack_move_units(
    bot: *mut MargraveBot,
    ids: *const u32,
    count: usize,
    pos: MargravePos,
) -> MargraveStatus {
    unsafe { send(bot, ids, count, Errand::AttackMove(Pos::new(pos.x, pos.y))) }
}

/// Ends these units' orders to move or to attack-move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_release_units(
    bot: *mut MargraveBot,
    ids: *const u32,
    count: usize,
) -> MargraveStatus {
    boundary(|| {
        unsafe { raw::unique(bot, "bot") }?.squads.release(&unsafe { unit_ids(ids, count) }?);
        Ok(())
    })
}

/// Gives a unit's `MargraveProgress`, as of the latest `margrave_bot_play`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_unit_progress(
    bot: *const MargraveBot,
    id: u32,
    progress: *mut u8,
) -> MargraveStatus {
    boundary(|| {
        let code = match unsafe { raw::shared(bot, "bot") }?.squads.progress(UnitId(id)) {
            None => MargraveProgress::None,
            Some(Progress::Arrived) => MargraveProgress::Arrived,
            Some(Progress::Blocked) => MargraveProgress::Blocked,
            Some(Progress::Unreachable) => MargraveProgress::Unreachable,
            Some(_) => MargraveProgress::UnderWay,
        };
        unsafe { raw::out(progress, "progress") }?.write(code as u8);
        Ok(())
    })
}

/// Tells the squads what it costs to enter each tile, row by row. Plain ground costs 1, and 0 bars a
/// tile. All ways are searched anew, so do not call it in every tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_bot_set_tile_costs(
    bot: *mut MargraveBot,
    costs: *const u16,
    count: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveBot { world, squads, .. } = unsafe { raw::unique(bot, "bot") }?;
        check_area(world.grid(), count, "costs")?;
        let costs = unsafe { raw::slice(costs, count, "costs") }?.to_vec();
        let costs = Layer::from_vec(world.grid(), costs).map_err(invalid)?;
        Ok(squads.read_map(world, Some(&costs))?)
    })
}

unsafe fn send(
    bot: *mut MargraveBot,
    ids: *const u32,
    count: usize,
    errand: Errand,
) -> MargraveStatus {
    boundary(|| {
        let MargraveBot { world, squads, .. } = unsafe { raw::unique(bot, "bot") }?;
        Ok(squads.send(world, &unsafe { unit_ids(ids, count) }?, errand)?)
    })
}

unsafe fn unit_ids(ids: *const u32, count: usize) -> Result<Vec<UnitId>> {
    Ok(unsafe { raw::slice(ids, count, "ids") }?.iter().copied().map(UnitId).collect())
}
