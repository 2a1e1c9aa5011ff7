//! Maps that are stored otherwise than with odd rows shifted.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use crate::{Grid, GridError, Layer, Pos, Rect, Topology, Wrap};

/// Which rows or columns of a hex or isometric map are shifted by half a tile, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Stagger {
    /// Odd rows are to the right ("odd-r"), as on a [`Grid`]. Hexes are pointy-topped.
    OddRows,
    /// Even rows are to the right ("even-r"). Hexes are pointy-topped.
    EvenRows,
    /// Odd columns are lower ("odd-q"). Hexes are flat-topped.
    OddColumns,
    /// Even columns are lower ("even-q"). Hexes are flat-topped.
    EvenColumns,
}

/// The shape of a map's tiles, and how they are stored. A plain [`Topology`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tiling {
    topology: Topology,
    stagger: Stagger,
}

impl Tiling {
    /// Tiles of `topology`, shifted as `stagger` says. Squares are never shifted, and ignore it.
    pub const fn new(topology: Topology, stagger: Stagger) -> Self {
        Self { topology, stagger: if topology.is_staggered() { stagger } else { Stagger::OddRows } }
    }

    /// Hexes, in any of the four offset layouts.
    pub const fn hex(stagger: Stagger) -> Self {
        Self::new(Topology::Hex, stagger)
    }

    const fn is_turned(self) -> bool {
        matches!(self.stagger, Stagger::OddColumns | Stagger::EvenColumns)
    }

    const fn is_mirrored(self) -> bool {
        matches!(self.stagger, Stagger::EvenRows | Stagger::EvenColumns)
    }
}

impl From<Topology> for Tiling {
    fn from(topology: Topology) -> Self {
        Self::new(topology, Stagger::OddRows)
    }
}

/// Your map's columns and rows, as the tiles of a [`Grid`].
///
/// Every layout is a grid turned over or mirrored, tile for tile. So all algorithms run on it at full
/// speed, and you convert only what goes in and what comes out.
///
/// ```
/// use grid::{Layout, Stagger, Tiling, Wrap};
///
/// let layout = Layout::new(4, 2, Tiling::hex(Stagger::OddColumns), Wrap::None)?;
/// let costs = layout.layer(&[1, 1, 5, 1,
///                            1, 2, 1, 1])?;
/// let hills = layout.pos(2, 0);
/// assert_eq!(costs.get(hills), Some(&5));
///
/// let mut around: Vec<_> = layout.grid().ring(hills, 1).map(|pos| layout.column_row(pos)).collect();
/// around.sort();
/// assert_eq!(around, [(1, 0), (2, 1), (3, 0)]);
/// # Ok::<(), grid::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    grid: Grid,
    tiling: Tiling,
}

impl Layout {
    /// A map of `columns` by `rows` tiles. `wrap` is in its own terms: `X` joins its left and right.
    ///
    /// # Errors
    /// If it is empty or too large, or an odd number of staggered rows or columns wraps.
    pub fn new(
        columns: u32,
        rows: u32,
        tiling: impl Into<Tiling>,
        wrap: Wrap,
    ) -> Result<Self, GridError> {
        let tiling = tiling.into();
        Grid::new(columns, rows, tiling.topology, Wrap::None)?;
        let (width, height, wrap) = match wrap {
            _ if !tiling.is_turned() => (columns, rows, wrap),
            _ if wrap.x() && columns % 2 == 1 => return Err(GridError::OddWidth(columns)),
            Wrap::X => (rows, columns, Wrap::Y),
            Wrap::Y => (rows, columns, Wrap::X),
            _ => (rows, columns, wrap),
        };
        Ok(Self { grid: Grid::new(width, height, tiling.topology, wrap)?, tiling })
    }

    /// The grid to give to the algorithms.
    pub const fn grid(self) -> Grid {
        self.grid
    }

    /// The shape of the tiles, and how they are stored.
    pub const fn tiling(self) -> Tiling {
        self.tiling
    }

    /// The width of your map.
    pub const fn columns(self) -> u32 {
        if self.tiling.is_turned() { self.grid.height } else { self.grid.width }
    }

    /// The height of your map.
    pub const fn rows(self) -> u32 {
        if self.tiling.is_turned() { self.grid.width } else { self.grid.height }
    }

    /// Whether your columns and rows are the grid's own.
    pub const fn is_plain(self) -> bool {
        matches!(self.tiling.stagger, Stagger::OddRows)
    }

    /// Whether even rows or columns are shifted. The top left tile of a block is then another on the
    /// grid than on your map.
    pub const fn is_mirrored(self) -> bool {
        self.tiling.is_mirrored()
    }

    /// The position on the grid of your tile in `column` and `row`.
    #[inline]
    pub const fn pos(self, column: i32, row: i32) -> Pos {
        let (x, y) = if self.tiling.is_turned() { (row, column) } else { (column, row) };
        Pos::new(self.mirror(x, 1), y)
    }

    /// As [`pos`](Self::pos), but wrapped onto the map.
    ///
    /// # Errors
    /// If it is off the map. The error names `column` and `row`.
    #[inline]
    pub fn locate(self, column: i32, row: i32) -> Result<Pos, GridError> {
        self.grid.normalize(self.pos(column, row)).ok_or(GridError::OffMap(Pos::new(column, row)))
    }

    /// Your column and row of a position on the grid.
    #[inline]
    pub const fn column_row(self, Pos { x, y }: Pos) -> (i32, i32) {
        let x = self.mirror(x, 1);
        if self.tiling.is_turned() { (y, x) } else { (x, y) }
    }

    /// A block of your columns and rows, on the grid.
    pub const fn rect(self, own: Rect) -> Rect {
        self.mirror_rect(self.turn_rect(own))
    }

    /// A block of the grid, in your columns and rows.
    pub const fn own_rect(self, rect: Rect) -> Rect {
        self.turn_rect(self.mirror_rect(rect))
    }

    /// A direction on your map, on the grid. Both are in degrees clockwise from the right.
    pub const fn facing(self, degrees: i32) -> i32 {
        let own = degrees.rem_euclid(360);
        let turned = if self.tiling.is_turned() { 90 - own } else { own };
        (if self.is_mirrored() { 180 - turned } else { turned }).rem_euclid(360)
    }

    /// `values`, stored by your rows, in the grid's order. A plain layout copies nothing.
    ///
    /// # Errors
    /// Unless there is one value for each tile.
    pub fn to_grid<T: Clone>(self, values: &[T]) -> Result<Cow<'_, [T]>, GridError> {
        self.grid.check_length(values.len())?;
        if self.is_plain() {
            return Ok(Cow::Borrowed(values));
        }
        Ok(self.grid.tiles().map(|pos| values[self.own_index(pos)].clone()).collect())
    }

    /// `values`, in the grid's order, stored by your rows. A plain layout copies nothing.
    ///
    /// # Panics
    /// If there are fewer values than tiles, and the layout is not plain.
    #[allow(clippy::wrong_self_convention, reason = "the reverse of `to_grid`")]
    pub fn from_grid<T: Clone>(self, values: Vec<T>) -> Vec<T> {
        if self.is_plain() {
            return values;
        }
        let row = |y| (0..self.columns() as i32).map(move |x| self.pos(x, y));
        let tiles = (0..self.rows() as i32).flat_map(row);
        tiles.map(|pos| values[self.grid.index_on_map(pos)].clone()).collect()
    }

    /// `values`, stored by your rows, as a layer of the grid.
    ///
    /// # Errors
    /// Unless there is one value for each tile.
    pub fn layer<T: Clone>(self, values: &[T]) -> Result<Layer<T>, GridError> {
        Layer::from_vec(self.grid, self.to_grid(values)?.into_owned())
    }

    /// Where a tile that lies on the grid is in storage by your rows.
    #[inline]
    pub const fn own_index(self, tile: Pos) -> usize {
        let (column, row) = self.column_row(tile);
        row as usize * self.columns() as usize + column as usize
    }

    /// Where a run of `width` columns from `x` on begins in the mirror image, if there is one.
    #[inline]
    const fn mirror(self, x: i32, width: u32) -> i32 {
        if !self.is_mirrored() {
            return x;
        }
        (self.grid.width as i32).saturating_sub_unsigned(width).saturating_sub(x)
    }

    const fn mirror_rect(self, Rect { origin, width, height }: Rect) -> Rect {
        Rect::new(Pos::new(self.mirror(origin.x, width), origin.y), width, height)
    }

    const fn turn_rect(self, rect: Rect) -> Rect {
        if !self.tiling.is_turned() {
            return rect;
        }
        Rect::new(Pos::new(rect.origin.y, rect.origin.x), rect.height, rect.width)
    }
}

impl From<Grid> for Layout {
    fn from(grid: Grid) -> Self {
        Self { grid, tiling: grid.topology.into() }
    }
}
