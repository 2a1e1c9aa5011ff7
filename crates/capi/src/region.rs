//! Regions, and the passes between them.

use regions::{Detail, Regions};

use crate::movement::MargraveMovement;
use crate::raw::{self, records};
use crate::shape::{MargraveGrid, MargravePos};
use crate::status::{MargraveStatus, Result, boundary, invalid};

/// The region of a tile that has none.
pub const MARGRAVE_NO_REGION: u32 = 0xFFFF_FFFF;

/// A map divided into regions at its narrows. Regions and passes are numbered from 0.
#[derive(Debug)]
pub struct MargraveRegions(Regions);

/// How finely a map is divided.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveDetail {
    /// A gap is a pass only if its width is under this percentage of the breadth of the ground on
    /// either side. Lower values give fewer regions. Zero means 70.
    pub narrowing: u32,
    /// A region of fewer tiles is merged with one that can be walked to.
    pub fewest_tiles: u32,
}

/// A stretch of ground within which a unit can walk from any tile to any other.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveRegion {
    /// One of its tiles that is furthest from any wall.
    pub centre: MargravePos,
    /// How many tiles it has.
    pub tile_count: u32,
}

/// A way from one region into another: a door, a ford, a ledge or a link.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargravePass {
    /// The tile in its middle; of a link, one of its ends.
    pub at: MargravePos,
    /// The units that can cross abreast.
    pub width: u32,
    /// The two regions. The lower comes first, unless the pass is one-way.
    pub between: [u32; 2],
    /// 1 if it leads only from the first region to the second.
    pub one_way: u8,
    /// Zero.
    pub spare: [u8; 3],
}

records!(MargraveDetail = 8, MargraveRegion = 12, MargravePass: spare = 24);

impl MargraveDetail {
    const fn decode(self) -> Detail {
        let detail = Detail::new().fewest_tiles(self.fewest_tiles);
        if self.narrowing == 0 { detail } else { detail.narrowing(self.narrowing) }
    }
}

fn numbered<T: Copy>(list: &[T], number: u32, name: &str) -> Result<T> {
    let missing = || invalid(format_args!("there is no {name} {number} among {}", list.len()));
    list.get(number as usize).copied().ok_or_else(missing)
}

/// Divides the tiles at which the unit fits; what steps cost plays no part. `detail` may be null. After
/// the map has changed, make new regions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_regions_new(
    grid: MargraveGrid,
    movement: *const MargraveMovement,
    movement_size: usize,
    detail: *const MargraveDetail,
    detail_size: usize,
    regions: *mut *mut MargraveRegions,
) -> MargraveStatus {
    boundary(|| {
        let (grid, out) = (grid.decode()?, unsafe { raw::out(regions, "regions") }?);
        let movement = unsafe { raw::record(movement, movement_size, "movement") }?;
        let detail = unsafe { raw::optional_record(detail, detail_size, "detail") }?;
        let detail = detail.unwrap_or_default().decode();
        let found = unsafe {
            movement.with(grid, |m| Regions::with_detail(grid, m, detail).map_err(invalid))
        };
        out.write(raw::into_handle(MargraveRegions(found?)));
        Ok(())
    })
}

/// Gives the numbers of regions and of passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_regions_count(
    regions: *const MargraveRegions,
    region_count: *mut u32,
    pass_count: *mut u32,
) -> MargraveStatus {
    boundary(|| {
        let MargraveRegions(found) = unsafe { raw::shared(regions, "regions") }?;
        let region_count = unsafe { raw::out(region_count, "region_count") }?;
        unsafe { raw::out(pass_count, "pass_count") }?.write(found.passes().len() as u32);
        region_count.write(found.regions().len() as u32);
        Ok(())
    })
}

/// Describes a region.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_regions_region(
    regions: *const MargraveRegions,
    number: u32,
    region: *mut MargraveRegion,
    region_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveRegions(found) = unsafe { raw::shared(regions, "regions") }?;
        let answer = unsafe { raw::record_out(region, region_size, "region") }?;
        let region = numbered(found.regions(), number, "region")?;
        answer(MargraveRegion { centre: region.centre.into(), tile_count: region.tiles as u32 });
        Ok(())
    })
}

/// Describes a pass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_regions_pass(
    regions: *const MargraveRegions,
    number: u32,
    pass: *mut MargravePass,
    pass_size: usize,
) -> MargraveStatus {
    boundary(|| {
        let MargraveRegions(found) = unsafe { raw::shared(regions, "regions") }?;
        let answer = unsafe { raw::record_out(pass, pass_size, "pass") }?;
        let pass = numbered(found.passes(), number, "pass")?;
        answer(MargravePass {
            at: pass.at.into(),
            width: pass.width,
            between: pass.between.map(|region| region as u32),
            one_way: pass.one_way.into(),
            spare: [0; 3],
        });
        Ok(())
    })
}

/// Gives the number of the region at `pos`, wrapped. It is `MARGRAVE_NO_REGION` off the map, where the
/// unit does not fit, and in a small, cramped pocket with no way in or out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_regions_at(
    regions: *const MargraveRegions,
    pos: MargravePos,
    number: *mut u32,
) -> MargraveStatus {
    boundary(|| {
        let MargraveRegions(found) = unsafe { raw::shared(regions, "regions") }?;
        let region = found.region_at(pos.into()).map_or(MARGRAVE_NO_REGION, |region| region as u32);
        unsafe { raw::out(number, "number") }?.write(region);
        Ok(())
    })
}

/// Frees regions, unless they are null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn margrave_regions_free(regions: *mut MargraveRegions) {
    unsafe { raw::free(regions) }
}
