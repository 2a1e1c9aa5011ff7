//! Where a building can stand, and where best.

use imap::{Distances, Footprint, Grid, Imap, Place, TileSet, Tiles};
use regions::Cuts;

use crate::movement::{MargraveMovement, per_tile};
use crate::raw::{self, POINTER, records};
use crate::shape::{MargraveGrid, MargravePos, check_area, write_tiles};
use crate::status::{MargraveStatus, Result, boundary, invalid};

/// A score for each tile, and how much it counts. This struct keeps its size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveScores {
    /// `tile_count` values, as from `margrave_field_distances` or `margrave_influence_values`.
    /// `MARGRAVE_UNREACHABLE` rules a tile out as a corner.
    pub values: *const u32,
    /// Above zero to seek low values, and below to seek high ones.
    pub weight: i32,
    /// Zero.
    pub spare: [u8; 4],
}

/// A building to find a site for.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargravePlacement {
    /// Null, or a byte for each tile: not zero where nothing can be built.
    pub unusable: *const u8,
    /// The length of `unusable` and of each layer, where given.
    pub tile_count: usize,
    /// The site with the lowest weighted sum of these over its four corner tiles is the best.
    pub layers: *const MargraveScores,
    /// How many layers.
    pub layer_count: usize,
    /// Null, or a movement for which the building must not cut the map, as in `margrave_would_cut`.
    pub keep_open: *const MargraveMovement,
    /// The `sizeof` that movement.
    pub keep_open_size: usize,
    /// The building's columns, at least 1.
    pub width: u32,
    /// Its rows. Zero means as many as columns.
    pub height: u32,
}

/// Where a building is to stand.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MargraveSite {
    /// Its score; the lower, the better.
    pub score: i64,
    /// Its top left tile.
    pub origin: MargravePos,
    /// 1, or 0 if there is no site.
    pub is_found: u8,
    /// Zero.
    pub spare: [u8; 7],
}

records!(
    MargraveScores: spare = POINTER + 8,
    MargravePlacement = 6 * POINTER + 8,
    MargraveSite: spare = 24,
);

impl MargravePlacement {
    unsafe fn decode(self, grid: Grid) -> Result<(Imap, Footprint)> {
        if self.width == 0 {
            return Err(invalid("a building's `width` must be at least 1"));
        }
        let mut unusable = TileSet::new(grid);
        if let Some(bytes) = unsafe { per_tile(grid, self.unusable, self.tile_count, "unusable") }?
        {
            unusable.assign(Tiles::zeros(bytes)).map_err(invalid)?;
            unusable.invert();
        }
        let height = if self.height == 0 { self.width } else { self.height };
        Ok((Imap::from(unusable), Footprint::new(self.width, height)))
    }

    unsafe fn layers<'a>(self, grid: Grid) -> Result<Vec<(Distances<'a>, i32)>> {
        let size = size_of::<MargraveScores>();
        let layer = |MargraveScores { values, weight, .. }| {
            check_area(grid, self.tile_count, "tile_count")?;
            Ok((Distances::U32(unsafe { raw::slice(values, self.tile_count, "values") }?), weight))
        };
        unsafe { raw::array(self.layers, self.layer_count, size, "layers") }?.map(layer).collect()
    }
}

impl From<Place> for MargraveSite {
    fn from(Place { origin, score, .. }: Place) -> Self {
        Self { score, origin: origin.into(), is_found: 1, spare: [0; 7] }
    }
}

/// Finds the best site on your own arrays; of equal ones, the first row by row. That there is none is
/// no failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_site_find(
    grid: MargraveGrid,
    placement: *const MargravePlacement,
    placement_size: usize,
    site: *mut MargraveSite,
    site_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let (grid, answer) = (grid.decode()?, unsafe { raw::record_out(site, site_size, "site") }?);
        let placement = unsafe { raw::record(placement, placement_size, "placement") }?;
        let MargravePlacement { keep_open, keep_open_size, .. } = placement;
        let (mut imap, footprint) = unsafe { placement.decode(grid) }?;
        let layers = unsafe { placement.layers(grid) }?;
        let best = match unsafe { raw::optional_record(keep_open, keep_open_size, "keep_open") }? {
            None => imap.place(footprint, &layers),
            Some(movement) => unsafe {
                movement.with(grid, |movement| {
                    let mut cuts = Cuts::new(grid, movement).map_err(invalid)?;
                    Ok(imap.place_where(footprint, &layers, |area| !cuts.would_cut(area)))
                })
            }?,
        };
        answer(best.map_err(invalid)?.map(Into::into).unwrap_or_default());
        Ok(())
    })
}

/// Writes 1 for each top left tile at which the building fits, and 0 for the others. `layers` and
/// `keep_open` play no part. `count` is the number of tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_site_origins(
    grid: MargraveGrid,
    placement: *const MargravePlacement,
    placement_size: usize,
    origins: *mut u8,
    count: usize,
) -> MargraveStatus {
    boundary(|| {
        let grid = grid.decode()?;
        let placement = unsafe { raw::record(placement, placement_size, "placement") }?;
        let (mut imap, footprint) = unsafe { placement.decode(grid) }?;
        let fitting = TileSet::from_tiles(grid, imap.origins(footprint));
        let fits = |tile| fitting.contains(grid.pos(tile)).into();
        unsafe { write_tiles(grid, origins, count, "origins", fits) }
    })
}
