//! Conversions to and from the axial coordinates of `hexx`.

use hexx::Hex;

use crate::{Grid, Pos, Topology};

impl Grid {
    /// The `hexx` coordinates of the tile at `pos`, wrapped; `None` off the map or if the tiles are
    /// not hexes. The top left tile is `Hex::ZERO`.
    ///
    /// In the terms of `hexx`, positions on [`Topology::Hex`] are pointy, odd offset coordinates.
    /// On [`Topology::IsoHex`] hexes are flat, and `(2 * x + y % 2, y)` is of doubled height.
    ///
    /// ```
    /// use grid::{Grid, Hex, Pos, Topology, Wrap};
    ///
    /// let grid = Grid::new(8, 8, Topology::Hex, Wrap::X)?;
    /// assert_eq!(grid.to_hex(Pos::new(3, 5)), Some(Hex::new(1, 5)));
    /// assert_eq!(grid.from_hex(Hex::new(-1, 0)), Some(Pos::new(7, 0)));
    /// # Ok::<(), grid::GridError>(())
    /// ```
    pub fn to_hex(self, pos: Pos) -> Option<Hex> {
        let Pos { x, y } = self.normalize(pos)?;
        match self.topology() {
            Topology::Hex => Some(Hex::new(x - y / 2, y)),
            Topology::IsoHex => Some(Hex::new(2 * x + y % 2, y / 2 - x)),
            _ => None,
        }
    }

    /// The tile at `hex`, wrapped; `None` off the map or if the tiles are not hexes.
    pub fn from_hex(self, hex: Hex) -> Option<Pos> {
        let (x, y) = match self.topology() {
            Topology::Hex => (hex.x.checked_add(hex.y >> 1)?, hex.y),
            Topology::IsoHex => (hex.x >> 1, hex.y.checked_mul(2)?.checked_add(hex.x)?),
            _ => return None,
        };
        self.normalize(Pos::new(x, y))
    }
}
