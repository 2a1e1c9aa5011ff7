//! Influence maps.

use std::num::NonZeroU32;
use std::ptr::null;

use envelope::Format;
use imap::{Falloff, Grid, Influence, InfluenceError, Stamp};

use crate::code::decodes;
use crate::movement::MargraveMovement;
use crate::raw::{self, POINTER, records};
use crate::save::Save;
use crate::shape::{MargraveGrid, MargravePos, write_tiles};
use crate::status::{MargraveStatus, Result, boundary, invalid};
use crate::view::MargraveSight;

/// An influence map: on each tile, the sum of the stamps that reach it.
#[derive(Debug)]
pub struct MargraveInfluence {
    map: Influence,
    save: Vec<u8>,
}

impl MargraveInfluence {
    fn handle(map: Influence) -> *mut Self {
        raw::into_handle(Self { map, save: Vec::new() })
    }
}

const SAVE: Save = Save { name: "influence map", format: Format::new(b"margrave influence\n", 1) };

/// How a stamp fades. Values are rounded down.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveFalloff {
    /// Not at all within its range.
    Constant = 0,
    /// Evenly, to reach 0 one straight step past its range.
    Linear = 1,
    /// By the square of the linear share.
    Quadratic = 2,
}
decodes!(MargraveFalloff as "falloff" => Falloff { Constant, Linear, Quadratic });

/// The influence of one unit or building. By default its range counts steps and passes through walls.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveStamp {
    /// Null, or a movement by whose cheapest walk distance is measured, on the map as it is now.
    pub walking: *const MargraveMovement,
    /// The `sizeof` that movement.
    pub walking_size: usize,
    /// Where it stands.
    pub pos: MargravePos,
    /// How far it reaches, that distance included.
    pub range: u32,
    /// Its value at `pos`.
    pub strength: u32,
    /// A `MargraveFalloff`.
    pub falloff: u8,
    /// Not zero to measure in a straight line, which gives a disc. `walking` is then null.
    pub straight: u8,
    /// Zero.
    pub spare: [u8; 6],
    /// Null, or what hides tiles from the stamp, on the map as it is now. `walking` is then null.
    pub sight: *const MargraveSight,
    /// The `sizeof` that.
    pub sight_size: usize,
}

records!(MargraveStamp: spare = 2 * POINTER + 24);

impl MargraveStamp {
    unsafe fn with<T>(
        self,
        grid: Grid,
        work: impl FnOnce(Stamp) -> std::result::Result<T, InfluenceError>,
    ) -> Result<T> {
        let stamp = Stamp::new(self.pos.into(), self.range, self.strength)
            .falloff(MargraveFalloff::decode(self.falloff)?);
        let walking = unsafe { raw::optional_record(self.walking, self.walking_size, "walking") }?;
        let sight = unsafe { raw::optional_record(self.sight, self.sight_size, "sight") }?;
        let direct = if self.straight == 0 { stamp } else { stamp.straight() };
        match (walking, sight, self.straight) {
            (None, None, _) => work(direct).map_err(invalid),
            (None, Some(sight), _) => unsafe {
                sight.with(grid, |sight| work(direct.in_sight(sight)).map_err(invalid))
            },
            (Some(walking), None, 0) => unsafe {
                walking.with(grid, |movement| work(stamp.walking(movement)).map_err(invalid))
            },
            (Some(_), None, _) => Err(invalid("a stamp cannot be both `straight` and `walking`")),
            (Some(_), Some(_), _) => Err(invalid("a stamp cannot have both `sight` and `walking`")),
        }
    }
}

/// Makes an influence map without stamps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_influence_new(
    grid: MargraveGrid,
    influence: *mut *mut MargraveInfluence,
) -> MargraveStatus {
    unsafe { margrave_influence_combine(grid, null(), null(), 0, influence) }
}

/// Makes an influence map that holds the weighted sum of `count` others, or 0 where that is negative.
/// The enemy's map with weight 1 and yours with -1 give the threat that your units do not answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_influence_combine(
    grid: MargraveGrid,
    maps: *const *const MargraveInfluence,
    weights: *const i32,
    count: usize,
    influence: *mut *mut MargraveInfluence,
) -> MargraveStatus {
    boundary(|| {
        let maps = unsafe { raw::slice(maps, count, "maps") }?;
        let weights = unsafe { raw::slice(weights, count, "weights") }?;
        let term = |(&map, &weight)| {
            unsafe { raw::shared(map, "maps") }.map(|MargraveInfluence { map, .. }| (map, weight))
        };
        let terms: Vec<_> = maps.iter().zip(weights).map(term).collect::<Result<_>>()?;
        let sum = Influence::combine(grid.decode()?, &terms).map_err(invalid)?;
        unsafe { raw::out(influence, "influence") }?.write(MargraveInfluence::handle(sum));
        Ok(())
    })
}

/// Puts a stamp on the map, in time for the tiles that it covers, and gives an id for it, which may be
/// 0, and which other maps refuse. The strengths of a map's stamps add up to less than `UINT32_MAX`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_influence_add(
    influence: *mut MargraveInfluence,
    stamp: *const MargraveStamp,
    stamp_size: usize,
    id: *mut u64,
) -> MargraveStatus {
    boundary(|| {
        let MargraveInfluence { map, .. } = unsafe { raw::unique(influence, "influence") }?;
        let stamp = unsafe { raw::record(stamp, stamp_size, "stamp") }?;
        let out = unsafe { raw::out(id, "id") }?;
        out.write(unsafe { stamp.with(map.grid(), |stamp| map.add(stamp)) }?.into());
        Ok(())
    })
}

/// Moves the stamp `id`, or changes it in any other way, to be `stamp`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_influence_update(
    influence: *mut MargraveInfluence,
    id: u64,
    stamp: *const MargraveStamp,
    stamp_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveInfluence { map, .. } = unsafe { raw::unique(influence, "influence") }?;
        let stamp = unsafe { raw::record(stamp, stamp_size, "stamp") }?;
        unsafe { stamp.with(map.grid(), |stamp| map.update(id.into(), stamp)) }
    })
}

/// Takes the stamp `id` off the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_influence_remove(
    influence: *mut MargraveInfluence,
    id: u64,
) -> MargraveStatus {
    boundary(|| {
        unsafe { raw::unique(influence, "influence") }?.map.remove(id.into()).map_err(invalid)
    })
}

/// Gives the influence on every tile, row by row, without a copy. It lasts until the next call that
/// takes this handle without `const`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_influence_values(
    influence: *const MargraveInfluence,
    values: *mut *const u32,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveInfluence { map, .. } = unsafe { raw::shared(influence, "influence") }?;
        unsafe { raw::view_out(values, count, "values") }.map(|answer| answer(map.values()))
    })
}

/// Writes a `terrain` that makes routes shun this influence: 1, and 1 more for each `per` of influence,
/// up to 65,535. `count` is the number of tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_influence_costs(
    influence: *const MargraveInfluence,
    per: u32,
    costs: *mut u16,
    count: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveInfluence { map, .. } = unsafe { raw::shared(influence, "influence") }?;
        let per = NonZeroU32::new(per).ok_or_else(|| invalid("`per` must be at least 1"))?;
        let (grid, cost) = (map.grid(), map.costs(per));
        unsafe { write_tiles(grid, costs, count, "costs", |tile| cost(grid.pos(tile))) }
    })
}

/// Writes 1 for each tile where this side's lead ends, and 0 for the others: it reaches the tile, and
/// `enemy` is just as strong there, or is weaker but leads on a neighbour. `count` is the number of tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_influence_front_line(
    influence: *const MargraveInfluence,
    enemy: *const MargraveInfluence,
    front: *mut u8,
    count: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveInfluence { map: ours, .. } = unsafe { raw::shared(influence, "influence") }?;
        let MargraveInfluence { map: theirs, .. } = unsafe { raw::shared(enemy, "enemy") }?;
        let line = ours.front_line(theirs).map_err(invalid)?;
        let is_on_it = |tile| line.contains(ours.grid().pos(tile)).into();
        unsafe { write_tiles(ours.grid(), front, count, "front", is_on_it) }
    })
}

/// Gives the tile with the least influence that a unit at `from` can walk to for `budget` or less, its
/// own included; of equal ones, the cheapest to reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_influence_safest_near(
    influence: *mut MargraveInfluence,
    from: MargravePos,
    budget: u32,
    movement: *const MargraveMovement,
    movement_size: usize,
    safest: *mut MargravePos,
) -> MargraveStatus {
    boundary(|| {
        let MargraveInfluence { map, .. } = unsafe { raw::unique(influence, "influence") }?;
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        let out = unsafe { raw::out(safest, "safest") }?;
        let tile = unsafe {
            movement.with(map.grid(), |m| map.safest_near(from.into(), budget, m).map_err(invalid))
        };
        out.write(tile?.into());
        Ok(())
    })
}

/// Gives bytes that hold the map with all its stamps. They last until the map's next save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_influence_save(
    influence: *mut MargraveInfluence,
    bytes: *mut *const u8,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveInfluence { map, save } = unsafe { raw::unique(influence, "influence") }?;
        let answer = unsafe { raw::view_out(bytes, count, "bytes") }?;
        *save = SAVE.seal(map)?;
        answer(save);
        Ok(())
    })
}

/// Makes an influence map that goes on exactly as the saved one would have, with the same ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_influence_restore(
    bytes: *const u8,
    count: usize,
    influence: *mut *mut MargraveInfluence,
) -> MargraveStatus {
    boundary(|| {
        let out = unsafe { raw::out(influence, "influence") }?;
        let map = SAVE.open(unsafe { raw::slice(bytes, count, "bytes") }?)?;
        out.write(MargraveInfluence::handle(map));
        Ok(())
    })
}

/// Frees an influence map, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_influence_free(influence: *mut MargraveInfluence) {
    unsafe { raw::free(influence) }
}
