//! Hex maps that are stored otherwise than with odd rows shifted.

use crate::{Grid, GridError, Layer, Pos, Topology, Wrap};

/// Which rows or columns of a hex map are shifted by half a tile, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Stagger {
    /// Pointy-topped hexes, with odd rows to the right ("odd-r"). This is [`Topology::Hex`] itself.
    OddRows,
    /// Pointy-topped hexes, with even rows to the right ("even-r").
    EvenRows,
    /// Flat-topped hexes, with odd columns lower ("odd-q").
    OddColumns,
    /// Flat-topped hexes, with even columns lower ("even-q").
    EvenColumns,
}

/// Your hex map's columns and rows, as the tiles of a [`Grid`].
///
/// Every layout is [`Topology::Hex`] turned over or mirrored, tile for tile. So all algorithms run on
/// it at full speed, and you convert only what goes in and what comes out.
///
/// ```
/// use grid::{HexLayout, Stagger, Wrap};
///
/// let layout = HexLayout::new(4, 2, Stagger::OddColumns, Wrap::None)?;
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
pub struct HexLayout {
    grid: Grid,
    stagger: Stagger,
}

impl HexLayout {
    /// A map of `columns` by `rows` hexes. `wrap` is in its own terms: `X` joins its left and right.
    ///
    /// # Errors
    /// If it is empty or too large, or an odd number of staggered rows or columns wraps.
    pub fn new(columns: u32, rows: u32, stagger: Stagger, wrap: Wrap) -> Result<Self, GridError> {
        let flat = Grid::new(columns, rows, Topology::Hex, Wrap::None)?;
        let (width, height, wrap) = match (stagger, wrap) {
            (Stagger::OddRows | Stagger::EvenRows, _) => (flat.width, flat.height, wrap),
            _ if wrap.x() && columns % 2 == 1 => return Err(GridError::OddWidth(columns)),
            (_, Wrap::X) => (rows, columns, Wrap::Y),
            (_, Wrap::Y) => (rows, columns, Wrap::X),
            _ => (rows, columns, wrap),
        };
        Ok(Self { grid: Grid::new(width, height, Topology::Hex, wrap)?, stagger })
    }

    /// The grid to give to the algorithms.
    pub const fn grid(self) -> Grid {
        self.grid
    }

    /// The position on the grid of your hex in `column` and `row`.
    #[inline]
    pub const fn pos(self, column: i32, row: i32) -> Pos {
        match self.stagger {
            Stagger::OddRows => Pos::new(column, row),
            Stagger::EvenRows => Pos::new(self.mirror(column), row),
            Stagger::OddColumns => Pos::new(row, column),
            Stagger::EvenColumns => Pos::new(self.mirror(row), column),
        }
    }

    /// Your column and row of a position on the grid.
    #[inline]
    pub const fn column_row(self, Pos { x, y }: Pos) -> (i32, i32) {
        match self.stagger {
            Stagger::OddRows => (x, y),
            Stagger::EvenRows => (self.mirror(x), y),
            Stagger::OddColumns => (y, x),
            Stagger::EvenColumns => (y, self.mirror(x)),
        }
    }

    /// `values`, stored by your rows, as a layer of the grid.
    ///
    /// # Errors
    /// Unless there is one value for each tile.
    pub fn layer<T: Clone>(self, values: &[T]) -> Result<Layer<T>, GridError> {
        self.grid.check_length(values.len())?;
        let columns = match self.stagger {
            Stagger::OddRows | Stagger::EvenRows => self.grid.width,
            Stagger::OddColumns | Stagger::EvenColumns => self.grid.height,
        };
        Ok(Layer::from_fn(self.grid, |pos| {
            let (column, row) = self.column_row(pos);
            values[(row * columns as i32 + column) as usize].clone()
        }))
    }

    const fn mirror(self, x: i32) -> i32 {
        (self.grid.width as i32 - 1).saturating_sub(x)
    }
}
