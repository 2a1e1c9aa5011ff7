use crate::{Grid, Pos};

/// Why a grid, layer or picture was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A side is zero, or there are more than [`Grid::MAX_TILES`] tiles.
    #[error("a {width}x{height} map must have between 1 and {} tiles", Grid::MAX_TILES)]
    Size {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// Staggered rows only meet across the top and bottom seam in pairs.
    #[error("an isometric or hex map that wraps in y needs an even height, not {0}")]
    OddHeight(u32),
    /// Staggered columns only meet across the left and right seam in pairs.
    #[error("a map of staggered columns that wraps in x needs an even width, not {0}")]
    OddWidth(u32),
    /// The data does not have one value for each tile.
    #[error("the map has {expected} tiles, but {found} values were given")]
    Length {
        /// Tiles in the grid.
        expected: usize,
        /// Values given.
        found: usize,
    },
    /// The data belongs to a map of another size.
    #[error("the map is {}x{}, but the tiles given are of one of {}x{}",
        expected.width(), expected.height(), found.width(), found.height())]
    OtherSize {
        /// The map.
        expected: Grid,
        /// The map of the data.
        found: Grid,
    },
    /// A position lies past an edge that does not wrap.
    #[error("{0} is off the map")]
    OffMap(Pos),
    /// A picture's rows differ in length.
    #[error("row {row} has {found} tiles, but row 0 has {expected}")]
    RaggedRow {
        /// The row, counted from 0.
        row: usize,
        /// Tiles in the first row.
        expected: usize,
        /// Tiles in this row.
        found: usize,
    },
}
