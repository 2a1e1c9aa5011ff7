//! What stands in the way of sight, lines of sight and fields of view.

use std::ffi::c_void;

use sight::{Eye, Gaps, Grid, Pos, Sight, View};

use crate::code::decodes;
use crate::movement::per_tile;
use crate::raw::{self, POINTER, records};
use crate::shape::{MargraveGrid, MargravePos};
use crate::status::{MargraveStatus, Result, boundary, invalid};

/// Whether sight slips between two opaque tiles that touch at a corner.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
pub enum MargraveGaps {
    /// It does, except on `MARGRAVE_TOPOLOGY_SQUARE4`.
    Usual = 0,
    /// It does.
    Open = 1,
    /// It does not, so a diagonal wall is tight.
    Shut = 2,
}
decodes!(MargraveGaps as "rule for gaps" => Gaps { Open, Shut });

/// What stands in the way of sight. All zeroes is a map on which all is in plain view.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveSight {
    /// Null, or a byte for each tile: not zero where it hides what is behind it.
    pub opaque: *const u8,
    /// Null, or the height of each tile. One that rises above a line hides it.
    pub heights: *const i32,
    /// Null, or the density of each tile's smoke or woods.
    pub cover: *const u8,
    /// The length of those three, where given.
    pub tile_count: usize,
    /// Null, or not zero if a thin wall stands between two tiles that share an edge. The rules for
    /// `toll` in `MargraveMovement` hold for it.
    pub hides: Option<
        unsafe extern "C" fn(context: *mut c_void, one: MargravePos, other: MargravePos) -> u8,
    >,
    /// What `hides` is given.
    pub context: *mut c_void,
    /// How far above `heights` a line begins and ends.
    pub eye_level: u32,
    /// The most `cover` that may lie between the ends of a line.
    pub most_cover: u32,
    /// A `MargraveGaps`.
    pub gaps: u8,
    /// Zero.
    pub spare: [u8; 7],
}

/// Where a unit looks from, how far and which way.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveEye {
    /// Its tile.
    pub pos: MargravePos,
    /// How far it sees, from centre to centre. With zero it sees only its own tile.
    pub radius: u32,
    /// The middle of its cone, in degrees clockwise from the right.
    pub facing: i32,
    /// The width of its cone, in degrees. Zero means all round.
    pub cone: u32,
    /// Not zero to count the radius in steps, and not in a straight line.
    pub in_steps: u8,
    /// Zero.
    pub spare: [u8; 3],
}

records!(MargraveSight: spare = 6 * POINTER + 16, MargraveEye: spare = 24);

impl MargraveSight {
    /// Lends `work` the rules on `grid`. The tiles are not copied.
    pub(crate) unsafe fn with<T>(
        self,
        grid: Grid,
        work: impl FnOnce(Sight) -> Result<T>,
    ) -> Result<T> {
        let opaque = unsafe { per_tile(grid, self.opaque, self.tile_count, "opaque") }?;
        let heights = unsafe { per_tile(grid, self.heights, self.tile_count, "heights") }?;
        let cover = unsafe { per_tile(grid, self.cover, self.tile_count, "cover") }?;
        let index = move |Pos { x, y }| y as usize * grid.width() as usize + x as usize;
        let opaque = opaque.map(|bytes| move |pos| bytes[index(pos)] != 0);
        let heights = heights.map(|heights| move |pos| heights[index(pos)]);
        let cover = cover.map(|cover| move |pos| u32::from(cover[index(pos)]));
        let hides = self.hides.map(|hides| {
            move |one: Pos, other: Pos| unsafe {
                hides(self.context, one.into(), other.into()) != 0
            }
        });

        let mut sight = Sight::new();
        if self.gaps != MargraveGaps::Usual as u8 {
            sight = sight.gaps(MargraveGaps::decode(self.gaps)?);
        }
        let sight = opaque.as_ref().map_or(sight, |opaque| sight.opaque(opaque));
        let sight = heights.as_ref().map_or(sight, |ground| sight.heights(ground, self.eye_level));
        let sight = cover.as_ref().map_or(sight, |density| sight.cover(density, self.most_cover));
        work(hides.as_ref().map_or(sight, |hides| sight.edges(hides)))
    }
}

impl MargraveEye {
    pub(crate) fn decode(self) -> Eye {
        let eye = Eye::new(self.pos.into(), self.radius);
        let eye = if self.in_steps == 0 { eye } else { eye.in_steps() };
        if self.cone == 0 { eye } else { eye.cone(self.facing, self.cone) }
    }
}

/// Gives 1 if the eye sees `target`, and 0 if not, just as its view would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_sees(
    grid: MargraveGrid,
    sight: *const MargraveSight,
    sight_size: usize,
    eye: *const MargraveEye,
    eye_size: usize,
    target: MargravePos,
    seen: *mut u8,
) -> MargraveStatus {
    boundary(|| {
        let (grid, sight) = (grid.decode()?, unsafe { raw::record(sight, sight_size, "sight") }?);
        let eye = unsafe { raw::record(eye, eye_size, "eye") }?.decode();
        let out = unsafe { raw::out(seen, "seen") }?;
        let look = |sight: Sight| sight::sees(grid, sight, eye, target.into()).map_err(invalid);
        out.write(unsafe { sight.with(grid, look) }?.into());
        Ok(())
    })
}

/// Room for one field of view after another.
#[derive(Debug)]
pub struct MargraveView {
    view: View,
    tiles: Vec<MargravePos>,
}

/// Makes a view of nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_view_new(
    grid: MargraveGrid,
    view: *mut *mut MargraveView,
) -> MargraveStatus {
    boundary(|| {
        let empty = MargraveView { view: View::empty(grid.decode()?), tiles: Vec::new() };
        unsafe { raw::out(view, "view") }?.write(raw::into_handle(empty));
        Ok(())
    })
}

/// Gives each tile once that the eye sees, its own and opaque ones included. They last until the view's
/// next update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_view_update(
    view: *mut MargraveView,
    sight: *const MargraveSight,
    sight_size: usize,
    eye: *const MargraveEye,
    eye_size: usize,
    tiles: *mut *const MargravePos,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let answer = unsafe { raw::view_out(tiles, count, "tiles") }?;
        let MargraveView { view, tiles } = unsafe { raw::unique(view, "view") }?;
        let sight = unsafe { raw::record(sight, sight_size, "sight") }?;
        let eye = unsafe { raw::record(eye, eye_size, "eye") }?.decode();
        unsafe { sight.with(view.grid(), |sight| view.update(sight, eye).map_err(invalid)) }?;
        tiles.clear();
        tiles.extend(view.tiles().map(MargravePos::from));
        answer(tiles);
        Ok(())
    })
}

/// Frees a view, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_view_free(view: *mut MargraveView) {
    unsafe { raw::free(view) }
}
