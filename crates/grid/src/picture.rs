//! Small maps as text, for tests and examples.

use alloc::{string::ToString, vec::Vec};
use core::fmt;

use crate::{Grid, GridError, Layer, TileSet, Topology, Wrap};

impl Layer<char> {
    /// Reads a picture: a line for each row and a character for each tile. White space and blank
    /// lines are skipped, so a picture may be indented, and hex rows may be drawn staggered.
    ///
    /// # Errors
    /// If there are no tiles, the rows differ in length, or [`Grid::new`] refuses the shape.
    pub fn parse(picture: &str, topology: Topology, wrap: Wrap) -> Result<Self, GridError> {
        let mut tiles = Vec::new();
        let (mut width, mut rows) = (0, 0);
        for line in picture.lines().filter(|line| !line.trim().is_empty()) {
            tiles.extend(line.chars().filter(|c| !c.is_whitespace()));
            let found = tiles.len() - rows * width;
            if rows > 0 && found != width {
                return Err(GridError::RaggedRow { row: rows, expected: width, found });
            }
            (width, rows) = (found, rows + 1);
        }
        Self::from_vec(Grid::new(width as u32, rows as u32, topology, wrap)?, tiles)
    }
}

/// Prints a line for each row. If any value is wider than one character, columns are aligned and
/// spaced.
impl<T: fmt::Display> fmt::Display for Layer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.map(ToString::to_string);
        let width = cells.as_slice().iter().map(|cell| cell.chars().count()).max().unwrap_or(1);
        let gap = if width > 1 { " " } else { "" };
        for row in cells.as_slice().chunks(self.grid().width() as usize) {
            for (column, cell) in row.iter().enumerate() {
                write!(f, "{}{cell:>width$}", if column > 0 { gap } else { "" })?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// Prints members as `#` and other tiles as `.`.
impl fmt::Display for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Layer::from_fn(self.grid(), |pos| if self.contains(pos) { '#' } else { '.' }).fmt(f)
    }
}
