//! Distance fields.

use gradients::{Corners, Edit, Field, Options, Pos, Rect};

use crate::code::{decodes, unknown};
use crate::raw::{self, POINTER, records};
use crate::shape::{check_area, positions};
use crate::status::{Result, boundary, invalid};
use crate::{MargraveGrid, MargravePos, MargraveStatus};

/// The distance of a tile that no source reaches, or that is off the map.
pub const MARGRAVE_UNREACHABLE: u32 = 0xFFFF_FFFF;

/// The distance from every tile to the nearest source.
#[derive(Debug)]
pub struct MargraveField {
    field: Field,
    path: Vec<MargravePos>,
}

/// When a diagonal step is allowed, given the two tiles that it passes between.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveCorners {
    /// Always.
    Cut = 0,
    /// Unless both are obstacles.
    OneOpen = 1,
    /// Only if neither is an obstacle.
    BothOpen = 2,
}
decodes!(MargraveCorners as "corner rule" => Corners { Cut, OneOpen, BothOpen });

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
    /// The side of the unit that walks, in tiles. Zero means 1.
    pub unit_size: u8,
    /// Zero.
    pub spare: [u8; 6],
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
/// afresh if not. If a distance overflows 32 bits, the call fails and leaves it without sources.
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
        let straight = inputs.straight_cost.max(1);
        let diagonal = if inputs.diagonal_cost == 0 { straight } else { inputs.diagonal_cost };
        let mut options = Options::new()
            .step_costs(straight, diagonal)
            .corners(MargraveCorners::decode(inputs.corners)?)
            .unit_size(inputs.unit_size.max(1).into());
        if inputs.limit != 0 {
            options = options.limit(inputs.limit);
        }
        let obstacles: Vec<bool>;
        if !inputs.obstacles.is_null() {
            check_area(grid, inputs.tile_count, "tile_count")?;
            let bytes = unsafe { raw::slice(inputs.obstacles, grid.area(), "obstacles") }?;
            obstacles = bytes.iter().map(|&byte| byte != 0).collect();
            options = options.obstacles(&obstacles);
        }
        if !inputs.terrain.is_null() {
            check_area(grid, inputs.tile_count, "tile_count")?;
            options =
                options.terrain(unsafe { raw::slice(inputs.terrain, grid.area(), "terrain") }?);
        }
        field.update(&sources, options).map_err(invalid)
    })
}

/// Applies edits in order and mends the field, in time for the tiles whose distance changes. Overflow
/// is as in `margrave_field_update`.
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

/// Gives the distance at `pos`, wrapped, or `MARGRAVE_UNREACHABLE`.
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

/// Copies every tile's distance, row by row. `count` is the number of tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_field_distances(
    field: *const MargraveField,
    distances: *mut u32,
    count: usize,
) -> MargraveStatus {
    boundary(|| {
        let field = &unsafe { raw::shared(field, "field") }?.field;
        check_area(field.grid(), count, "count")?;
        let out = unsafe { raw::slice_out(distances, count, "distances") }?;
        let distances = field.distances();
        for (index, place) in out.iter_mut().enumerate() {
            place.write(distances.get(index).unwrap_or(MARGRAVE_UNREACHABLE));
        }
        Ok(())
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
