use world::{Grid, Layer, ResourceId, Topology, Wrap};

use super::cursor::Cursor;
use crate::error::{ReadError, Result};
use crate::limits::MAX_SIDE;
use crate::{Cell, Ground, Resource};

const AREA_NAMES: usize = 9;
const BULLET: usize = 48;
const NO_RESOURCE: u8 = 255;

pub(super) fn read(file: &mut Cursor) -> Result<Layer<Cell>> {
    file.section = "cells";
    file.expect("MapB")?;
    let (width, height) = (side(file)?, side(file)?);
    let bad_size = |_| ReadError::Value { field: "map size", value: width.into() };
    let grid = Grid::new(width, height, Topology::Square8, Wrap::Both).map_err(bad_size)?;
    file.skip(grid.area())?; // Terrain by corner, from which the tiles were drawn.
    let cells = (0..grid.area()).map(|_| cell(file)).collect::<Result<_>>()?;

    (0..AREA_NAMES).try_for_each(|_| file.list(1).map(drop))?;
    let sectors = u64::from(file.u32()?) * u64::from(file.u32()?);
    (0..sectors).try_for_each(|_| file.list(BULLET).map(drop))?;
    file.expect("MapE")?;
    Layer::from_vec(grid, cells).map_err(bad_size)
}

fn side(file: &mut Cursor) -> Result<u32> {
    let log2 = file.u32()?;
    1_u32.checked_shl(log2).filter(|&side| side <= MAX_SIDE).ok_or(ReadError::TooLarge(log2))
}

fn cell(file: &mut Cursor) -> Result<Cell> {
    let discovered = file.u32()?;
    let ground = Ground::from_tile(u16::from_be_bytes(file.array()?));
    file.skip(2)?; // The building's id.
    let [kind, _variant, amount, _animation] = file.array()?;
    let resource = Resource::from_id(ResourceId(kind));
    if resource.is_none() && kind != NO_RESOURCE {
        return Err(ReadError::Value { field: "resource", value: kind.into() });
    }
    file.skip(4)?; // The units' ids.
    let forbidden = file.u32()?;
    if file.version < 62 {
        file.skip(4)?;
    }
    let (guard, clearing) = (file.u32()?, file.u32()?);
    file.skip(2)?; // Script areas.
    let grows = file.array()? != [0];
    file.skip_since(63, 2)?; // Fertility, which is only displayed.
    let amount = resource.map_or(0, |_| amount);
    Ok(Cell { ground, resource, amount, grows, discovered, forbidden, guard, clearing })
}
