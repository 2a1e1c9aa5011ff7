//! A team's fog of war.

use envelope::Format;
use sight::{Fog, Seen};

use crate::movement::MargraveMovement;
use crate::raw;
use crate::save::Save;
use crate::shape::{MargraveGrid, MargravePos, MargraveRect, on_map, positions, write_tiles};
use crate::status::{MargraveStatus, boundary, invalid};
use crate::view::{MargraveEye, MargraveSight};

/// What a team's watchers see, and what they have seen.
#[derive(Debug)]
pub struct MargraveFog {
    fog: Fog,
    changes: Vec<MargraveFogChange>,
    save: Vec<u8>,
}

impl MargraveFog {
    fn handle(fog: Fog) -> *mut Self {
        raw::into_handle(Self { fog, changes: Vec::new(), save: Vec::new() })
    }
}

const SAVE: Save = Save { name: "fog", format: Format::new(b"margrave fog\n", 1) };

/// What a team knows of a tile.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
pub enum MargraveSeen {
    /// Nothing.
    Never = 0,
    /// What it was like.
    Before = 1,
    /// What it is like.
    Now = 2,
}

const fn code(seen: Seen) -> u8 {
    (match seen {
        Seen::Never => MargraveSeen::Never,
        Seen::Before => MargraveSeen::Before,
        Seen::Now => MargraveSeen::Now,
    }) as u8
}

/// A tile whose state has changed. This struct keeps its size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MargraveFogChange {
    /// The tile.
    pub pos: MargravePos,
    /// Its `MargraveSeen` now.
    pub seen: u8,
    /// 1 if it had never been seen.
    pub revealed: u8,
    /// Zero.
    pub spare: [u8; 2],
}

/// Makes a fog in which nothing has been seen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_fog_new(
    grid: MargraveGrid,
    fog: *mut *mut MargraveFog,
) -> MargraveStatus {
    boundary(|| {
        let grid = grid.decode()?;
        unsafe { raw::out(fog, "fog") }?.write(MargraveFog::handle(Fog::new(grid)));
        Ok(())
    })
}

/// Has the watcher `id`, a number of your choice, look with `eye`, in place of what it saw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_fog_watch(
    fog: *mut MargraveFog,
    id: u64,
    eye: *const MargraveEye,
    eye_size: usize,
    sight: *const MargraveSight,
    sight_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFog { fog, .. } = unsafe { raw::unique(fog, "fog") }?;
        let eye = unsafe { raw::record(eye, eye_size, "eye") }?.decode();
        let sight = unsafe { raw::record(sight, sight_size, "sight") }?;
        unsafe { sight.with(fog.grid(), |sight| fog.watch(id, eye, sight).map_err(invalid)) }
    })
}

/// Takes the watcher `id` away, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_fog_remove(fog: *mut MargraveFog, id: u64) -> MargraveStatus {
    boundary(|| unsafe { raw::unique(fog, "fog") }.map(|handle| _ = handle.fog.remove(id)))
}

/// Follows an edit. `sight` is the map as it is now, and `area` covers every tile that has changed and
/// an end of every edge that has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_fog_update(
    fog: *mut MargraveFog,
    area: MargraveRect,
    sight: *const MargraveSight,
    sight_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFog { fog, .. } = unsafe { raw::unique(fog, "fog") }?;
        let sight = unsafe { raw::record(sight, sight_size, "sight") }?;
        unsafe { sight.with(fog.grid(), |sight| fog.update(area.into(), sight).map_err(invalid)) }
    })
}

/// Makes `tiles` explored without anyone seeing them, as when maps are traded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_fog_reveal(
    fog: *mut MargraveFog,
    tiles: *const MargravePos,
    count: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFog { fog, .. } = unsafe { raw::unique(fog, "fog") }?;
        let tiles = unsafe { positions(fog.grid(), tiles, count, "tiles") }?;
        fog.reveal(&tiles).map_err(invalid)
    })
}

/// Gives the `MargraveSeen` of one tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_fog_seen(
    fog: *const MargraveFog,
    pos: MargravePos,
    seen: *mut u8,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFog { fog, .. } = unsafe { raw::shared(fog, "fog") }?;
        let tile = on_map(fog.grid(), pos)?;
        unsafe { raw::out(seen, "seen") }?.write(code(fog.seen(tile)));
        Ok(())
    })
}

/// Writes the `MargraveSeen` of every tile, row by row. `count` is the number of tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_fog_states(
    fog: *const MargraveFog,
    states: *mut u8,
    count: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFog { fog, .. } = unsafe { raw::shared(fog, "fog") }?;
        let state = |tile| code(fog.seen(fog.grid().pos(tile)));
        unsafe { write_tiles(fog.grid(), states, count, "states", state) }
    })
}

/// Gives the tiles whose state is other than at the last such call, row by row. They last until the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_fog_take_changes(
    fog: *mut MargraveFog,
    changes: *mut *const MargraveFogChange,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let answer = unsafe { raw::view_out(changes, count, "changes") }?;
        let MargraveFog { fog, changes, .. } = unsafe { raw::unique(fog, "fog") }?;
        let mut revealed = fog.revealed().peekable();
        changes.clear();
        changes.extend(fog.changes().map(move |(pos, seen)| MargraveFogChange {
            pos: pos.into(),
            seen: code(seen),
            revealed: revealed.next_if_eq(&pos).is_some().into(),
            spare: [0; 2],
        }));
        fog.clear_changes();
        answer(changes);
        Ok(())
    })
}

/// Gives the tile that has never been seen and is the cheapest to walk to over explored ground. `found`
/// gets 0 once there is none in reach, and `tile` then gets `from`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_fog_next_to_explore(
    fog: *mut MargraveFog,
    from: MargravePos,
    movement: *const MargraveMovement,
    movement_size: usize,
    tile: *mut MargravePos,
    found: *mut u8,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFog { fog, .. } = unsafe { raw::unique(fog, "fog") }?;
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        let (tile, found) = unsafe { (raw::out(tile, "tile")?, raw::out(found, "found")?) };
        let next = unsafe {
            movement.with(fog.grid(), |m| fog.next_to_explore(from.into(), m).map_err(invalid))
        }?;
        tile.write(next.map_or(from, Into::into));
        found.write(next.is_some().into());
        Ok(())
    })
}

/// Gives bytes that hold the fog with all its watchers. They last until the fog's next save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_fog_save(
    fog: *mut MargraveFog,
    bytes: *mut *const u8,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveFog { fog, save, .. } = unsafe { raw::unique(fog, "fog") }?;
        let answer = unsafe { raw::view_out(bytes, count, "bytes") }?;
        *save = SAVE.seal(fog)?;
        answer(save);
        Ok(())
    })
}

/// Makes a fog that goes on exactly as the saved one would have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_fog_restore(
    bytes: *const u8,
    count: usize,
    fog: *mut *mut MargraveFog,
) -> MargraveStatus {
    boundary(|| {
        let out = unsafe { raw::out(fog, "fog") }?;
        out.write(MargraveFog::handle(SAVE.open(unsafe { raw::slice(bytes, count, "bytes") }?)?));
        Ok(())
    })
}

/// Frees a fog, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_fog_free(fog: *mut MargraveFog) {
    unsafe { raw::free(fog) }
}
