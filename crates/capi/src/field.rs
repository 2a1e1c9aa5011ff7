//! Distance fields.

use std::{iter, ptr};

use gradients::{Edit, Field, Grid, Movement, Options, Pos, Rect, Sources};

use crate::code::unknown;
use crate::movement::{MargraveCorners, MargraveMovement, per_tile, step_costs};
use crate::raw::{self, POINTER, records};
use crate::shape::{MargraveGrid, MargravePos, positions, write_tiles};
use crate::status::{MargraveStatus, Result, boundary, invalid};

/// The distance of a tile that no source reaches, or that is off the map.
pub const MARGRAVE_UNREACHABLE: u32 = 0xFFFF_FFFF;

/// The signed value of such a tile.
pub const MARGRAVE_NO_VALUE: i64 = 0x7FFF_FFFF_FFFF_FFFF;

/// The distance from every tile to the nearest source.
#[derive(Debug)]
pub struct MargraveField {
    field: Field,
    path: Vec<MargravePos>,
}

/// What a field is computed from.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveFieldInputs {
    /// The tiles at distance 0.
    pub sources: *const MargravePos,
    /// How many sources.
    pub source_count: usize,
    /// Null, or a byte for each tile: not zero where it cannot be entered.
    pub obstacles: *const u8,
    /// Null, or a factor for each tile on the cost of entering it; 0 bars it.
    pub terrain: *const u16,
    /// The length of `obstacles` and of `terrain`, where given.
    pub tile_count: usize,
    /// Unless zero, tiles further away than this are unreachable.
    pub limit: u32,
    /// The cost of a step across an edge. Zero means 1.
    pub straight_cost: u16,
    /// The cost of a step across a corner. Zero means the same as across an edge.
    pub diagonal_cost: u16,
    /// A `MargraveCorners`.
    pub corners: u8,
    /// The side of the unit that walks, in tiles. It is at a source where it covers it. Zero means 1.
    pub unit_size: u8,
    /// Zero.
    pub spare: [u8; 6],
}

/// Where the units of a field walk to, or from.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveWalk {
    /// The sources, which may be barred, as buildings are.
    pub sources: *const MargravePos,
    /// Null, or a starting value for each source: the lower, the stronger its pull.
    pub starts: *const i32,
    /// How many sources.
    pub source_count: usize,
    /// Unless zero, tiles whose distance is above this are unreachable.
    pub limit: u32,
    /// Zero for units that walk to the sources, and not zero for units that set out from them.
    pub away: u8,
    /// Zero.
    pub spare: [u8; 3],
}

/// What an edit does.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveChange {
    /// Makes the rectangle an obstacle.
    Block = 0,
    /// Takes obstacles off the rectangle.
    Unblock = 1,
    /// Sets the rectangle's terrain factor to `terrain`.
    Terrain = 2,
    /// Makes `pos` a source.
    AddSource = 3,
    /// Makes `pos` no source.
    RemoveSource = 4,
}

/// A change to a field's inputs.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveEdit {
    /// The source, or the top left tile of a rectangle, which may cross a seam.
    pub pos: MargravePos,
    /// The rectangle's columns. Zero means 1.
    pub width: u32,
    /// The rectangle's rows. Zero means 1.
    pub height: u32,
    /// The new terrain factor.
    pub terrain: u16,
    /// A `MargraveChange`.
    pub change: u8,
    /// Zero.
    pub spare: [u8; 1],
}

records!(MargraveFieldInputs: spare = 5 * POINTER + 16, MargraveEdit: spare = 20);
records!(MargraveWalk: spare = 3 * POINTER + 8);

impl MargraveEdit {
    fn decode(self) -> Result<Edit> {
        let pos = self.pos.into();
        let rect = Rect::new(pos, self.width.max(1), self.height.max(1));
        let edits = [
            (MargraveChange::Block, Edit::Block(rect)),
            (MargraveChange::Unblock, Edit::Unblock(rect)),
            (MargraveChange::Terrain, Edit::Terrain(rect, self.terrain)),
            (MargraveChange::AddSource, Edit::AddSource(pos, 0)),
            (MargraveChange::RemoveSource, Edit::RemoveSource(pos)),
        ];
        let found = edits.into_iter().find(|&(change, _)| change as u8 == self.change);
        found.map(|(_, edit)| edit).ok_or_else(|| unknown("change", self.change))
    }
}

/// The caller's sources, each with its starting value.
unsafe fn valued(
    grid: Grid,
    sources: *const MargravePos,
    starts: *const i32,
    count: usize,
) -> Result<Vec<(Pos, i32)>> {
    let sources = unsafe { positions(grid, sources, count, "sources") }?;
    let starts = unsafe { raw::slice(starts, if starts.is_null() { 0 } else { count }, "starts") }?;
    Ok(sources.into_iter().zip(starts.iter().copied().chain(iter::repeat(0))).collect())
}

/// Makes a field without sources or obstacles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_field_new(
    grid: MargraveGrid,
    field: *mut *mut MargraveField,
) -> MargraveStatus {
    boundary(|| {
        let out = unsafe { raw::out(field, "field") }?;
        let field = Field::new(grid.decode()?);
        out.write(raw::into_handle(MargraveField { field, path: Vec::new() }));
        Ok(())
    })
}

/// Replaces all inputs. The field is repaired if few tiles differ from the last ones, and computed
/// afresh if not. It is an error if a distance overflows 32 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_field_update(
    field: *mut MargraveField,
    inputs: *const MargraveFieldInputs,
    inputs_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let field = &mut unsafe { raw::unique(field, "field") }?.field;
        let inputs = unsafe { raw::record(inputs, inputs_size, "inputs") }?;
        let grid = field.grid();
        let sources = unsafe { positions(grid, inputs.sources, inputs.source_count, "sources") }?;
        let (straight, diagonal) = step_costs(inputs.straight_cost, inputs.diagonal_cost);
        let mut options = Options::new()
            .step_costs(straight, diagonal)
            .corners(MargraveCorners::decode(inputs.corners)?)
            .unit_size(inputs.unit_size.max(1).into());
        if inputs.limit != 0 {
            options = options.limit(inputs.limit);
        }
        let obstacles =
            unsafe { per_tile(grid, inputs.obstacles, inputs.tile_count, "obstacles") }?;
        let obstacles: Option<Vec<_>> = obstacles.map(|all| all.iter().map(|&b| b != 0).collect());
        if let Some(obstacles) = &obstacles {
            options = options.obstacles(obstacles);
        }
        let terrain = unsafe { per_tile(grid, inputs.terrain, inputs.tile_count, "terrain") }?;
        if let Some(terrain) = terrain {
            options = options.terrain(terrain);
        }
        field.update(&sources, options).map_err(invalid)
    })
}

/// As `margrave_field_update`, but for any movement: each tile gets what the cheapest walk between it
/// and a source costs, just as a route would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_field_walk(
    field: *mut MargraveField,
    movement: *const MargraveMovement,
    movement_size: usize,
    walk: *const MargraveWalk,
    walk_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let field = &mut unsafe { raw::unique(field, "field") }?.field;
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        let (grid, walk) = (field.grid(), unsafe { raw::record(walk, walk_size, "walk") }?);
        let sources = unsafe { valued(grid, walk.sources, walk.starts, walk.source_count) }?;
        let update = |movement: Movement| {
            let options = if walk.away == 0 { Options::towards } else { Options::away }(movement);
            let options = if walk.limit == 0 { options } else { options.limit(walk.limit) };
            field.update(Sources::valued(&sources), options).map_err(invalid)
        };
        unsafe { movement.with(grid, update) }
    })
}

/// Computes the field afresh from other sources, on the map and with the limit that it has. `starts` is
/// null, or has a starting value for each source: the lower, the stronger its pull.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_field_recompute(
    field: *mut MargraveField,
    sources: *const MargravePos,
    starts: *const i32,
    count: usize,
) -> MargraveStatus {
    boundary(|| {
        let field = &mut unsafe { raw::unique(field, "field") }?.field;
        let sources = unsafe { valued(field.grid(), sources, starts, count) }?;
        field.recompute(Sources::valued(&sources)).map_err(invalid)
    })
}

/// Makes `field` a flee map, on the map that it has: each tile that `threat` reaches starts at minus
/// `percent` percent of its distance. Above 100, paths pass a threat to reach open country, in place of
/// backing into a corner; 120 is usual. `threat` may be `field` itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_field_flee(
    field: *mut MargraveField,
    threat: *const MargraveField,
    percent: u32,
) -> MargraveStatus {
    boundary(|| {
        let given = &unsafe { raw::shared(threat, "threat") }?.field;
        let threat = if ptr::eq(field, threat) { &given.clone() } else { given };
        let field = &mut unsafe { raw::unique(field, "field") }?.field;
        field.recompute(Sources::fleeing(threat, percent)).map_err(invalid)
    })
}

/// Applies edits in order and mends the field, in time for the tiles whose distance changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_field_repair(
    field: *mut MargraveField,
    edits: *const MargraveEdit,
    count: usize,
    edit_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let field = &mut unsafe { raw::unique(field, "field") }?.field;
        let edits = unsafe { raw::array(edits, count, edit_size, "edits") }?;
        let edits: Vec<Edit> = edits.map(MargraveEdit::decode).collect::<Result<_>>()?;
        field.repair(edits).map_err(invalid)
    })
}

/// Gives the distance at `pos`, wrapped, or `MARGRAVE_UNREACHABLE`. If a source starts below 0, all
/// distances are raised so that the lowest is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_field_distance(
    field: *const MargraveField,
    pos: MargravePos,
    distance: *mut u32,
) -> MargraveStatus {
    boundary(|| {
        let field = &unsafe { raw::shared(field, "field") }?.field;
        let out = unsafe { raw::out(distance, "distance") }?;
        out.write(field.get(pos.into()).unwrap_or(MARGRAVE_UNREACHABLE));
        Ok(())
    })
}

/// As `margrave_field_distance`, but not raised, and `MARGRAVE_NO_VALUE` where there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_field_value(
    field: *const MargraveField,
    pos: MargravePos,
    value: *mut i64,
) -> MargraveStatus {
    boundary(|| {
        let signed = unsafe { raw::shared(field, "field") }?.field.signed(pos.into());
        unsafe { raw::out(value, "value") }?.write(signed.unwrap_or(MARGRAVE_NO_VALUE));
        Ok(())
    })
}

/// Copies every tile's distance, row by row. `count` is the number of tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_field_distances(
    field: *const MargraveField,
    distances: *mut u32,
    count: usize,
) -> MargraveStatus {
    boundary(|| {
        let field = &unsafe { raw::shared(field, "field") }?.field;
        let all = field.distances();
        let distance = |tile| all.get(tile).unwrap_or(MARGRAVE_UNREACHABLE);
        unsafe { write_tiles(field.grid(), distances, count, "distances", distance) }
    })
}

/// Gives the first `most` tiles of a cheapest path from `start` to a source, both included, or none if
/// there is no path. Pass 2 for the next step and `SIZE_MAX` for all. They last until the field's next
/// path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_field_path(
    field: *mut MargraveField,
    start: MargravePos,
    most: usize,
    tiles: *mut *const MargravePos,
    count: *mut usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveField { field, path } = unsafe { raw::unique(field, "field") }?;
        let answer = unsafe { raw::view_out(tiles, count, "tiles") }?;
        path.clear();
        path.extend(field.path(Pos::from(start)).take(most).map(MargravePos::from));
        answer(path);
        Ok(())
    })
}

/// Frees a field, unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_field_free(field: *mut MargraveField) {
    unsafe { raw::free(field) }
}
