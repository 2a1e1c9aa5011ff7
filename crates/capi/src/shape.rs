//! Maps and positions.

use world::{Grid, Pos, Rect, Topology, Wrap};

use crate::code::decodes;
use crate::raw;
use crate::status::{MargraveStatus, Result, invalid};

/// The most tiles that a map may have: 4,096 squared.
pub const MARGRAVE_MAX_TILES: u32 = 16_777_216;

/// Which tiles are neighbours. All but the square kinds shift odd rows half a tile to the right.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MargraveTopology {
    /// Squares that touch along an edge.
    Square4 = 0,
    /// Squares that touch along an edge or at a corner.
    Square8 = 1,
    /// Diamonds with eight neighbours.
    Iso = 2,
    /// Hexagons with neighbours to the left and right.
    Hex = 3,
    /// Hexagons with neighbours straight above and below.
    IsoHex = 4,
}
decodes!(MargraveTopology as "topology" => Topology { Square4, Square8, Iso, Hex, IsoHex });

/// Which opposite edges of the map are joined.
#[repr(u8)]
#[derive(Clone, Copy, Debug)]
pub enum MargraveWrap {
    /// A flat map.
    None = 0,
    /// Left joins right.
    X = 1,
    /// Top joins bottom.
    Y = 2,
    /// A torus.
    Both = 3,
}
decodes!(MargraveWrap as "wrap" => Wrap { None, X, Y, Both });

/// A column and a row. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MargravePos {
    /// The column, from the left.
    pub x: i32,
    /// The row, from the top.
    pub y: i32,
}

impl From<MargravePos> for Pos {
    fn from(pos: MargravePos) -> Self {
        Self::new(pos.x, pos.y)
    }
}

impl From<Pos> for MargravePos {
    fn from(Pos { x, y }: Pos) -> Self {
        Self { x, y }
    }
}

/// A block of tiles, which continues across a seam and stops at any other edge. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MargraveRect {
    /// The top left tile.
    pub origin: MargravePos,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl From<MargraveRect> for Rect {
    fn from(rect: MargraveRect) -> Self {
        Self::new(rect.origin.into(), rect.width, rect.height)
    }
}

/// The shape of a map, whose tiles are stored row by row. This struct keeps its size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MargraveGrid {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// A `MargraveTopology`.
    pub topology: u8,
    /// A `MargraveWrap`.
    pub wrap: u8,
    /// Zero.
    pub spare: [u8; 6],
}

impl MargraveGrid {
    pub(crate) fn decode(self) -> Result<Grid> {
        let Self { width, height, .. } = self;
        if !(1..=MARGRAVE_MAX_TILES.into()).contains(&(u64::from(width) * u64::from(height))) {
            let cause = format!("a map has 1 to {MARGRAVE_MAX_TILES} tiles, not {width}x{height}");
            return Err(MargraveStatus::Size.because(cause));
        }
        if self.spare != [0; 6] {
            return Err(raw::unknown_fields("grid"));
        }
        let topology = MargraveTopology::decode(self.topology)?;
        Grid::new(width, height, topology, MargraveWrap::decode(self.wrap)?).map_err(invalid)
    }
}

/// The tile that `pos` names, wrapped onto the map.
#[inline]
pub(crate) fn on_map(grid: Grid, pos: MargravePos) -> Result<Pos> {
    let pos = Pos::from(pos);
    grid.normalize(pos).ok_or_else(|| invalid(format_args!("{pos} is off the map")))
}

/// The caller's positions, each on the map.
pub(crate) unsafe fn positions(
    grid: Grid,
    items: *const MargravePos,
    count: usize,
    name: &str,
) -> Result<Vec<Pos>> {
    unsafe { raw::slice(items, count, name) }?.iter().map(|&pos| on_map(grid, pos)).collect()
}

/// Fills the caller's array with the `value` of each tile, by its index.
pub(crate) unsafe fn write_tiles<T>(
    grid: Grid,
    items: *mut T,
    count: usize,
    name: &str,
    value: impl Fn(usize) -> T,
) -> Result<()> {
    check_area(grid, count, "count")?;
    for (tile, place) in unsafe { raw::slice_out(items, count, name) }?.iter_mut().enumerate() {
        place.write(value(tile));
    }
    Ok(())
}

/// Refuses an array that does not have one item for each tile.
pub(crate) fn check_area(grid: Grid, count: usize, name: &str) -> Result<()> {
    if count == grid.area() {
        return Ok(());
    }
    let cause = format!("`{name}` is {count}, but the map has {} tiles", grid.area());
    Err(MargraveStatus::Size.because(cause))
}
