//! The map format of the Moving AI pathfinding benchmarks.

use crate::{Grid, GridError, Pos, TileSet, Topology, Wrap};

/// Why a Moving AI map was refused. Lines are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovingAiError {
    /// A header line is missing or is not what the format has there.
    #[error("a Moving AI map's header needs the line `{0}`")]
    Header(&'static str),
    /// The header gives a size that no grid can have.
    #[error(transparent)]
    Size(#[from] GridError),
    /// A row is not as long as the header says.
    #[error("line {line} has {found} tiles, but the header gives a width of {expected}")]
    Width {
        /// The row's line.
        line: usize,
        /// The header's width.
        expected: u32,
        /// Tiles in the row.
        found: usize,
    },
    /// There are not as many rows as the header says.
    #[error("the map has {found} rows, but the header gives a height of {expected}")]
    Height {
        /// The header's height.
        expected: u32,
        /// Rows in the file.
        found: usize,
    },
    /// A character stands for no terrain.
    #[error("line {line} has the tile {found:?}, which is none of . G S @ O T W")]
    Tile {
        /// The row's line.
        line: usize,
        /// The character.
        found: char,
    },
}

impl TileSet {
    /// Reads the obstacles of a Moving AI `.map` file, on a flat grid of 8 neighbours. Ground (`.`,
    /// `G`) and swamp (`S`) are open; void (`@`, `O`), trees (`T`) and water (`W`) are obstacles.
    ///
    /// # Errors
    /// If the header is missing, or the rows disagree with it or hold other characters.
    pub fn from_moving_ai(text: &str) -> Result<Self, MovingAiError> {
        let line_end = if text.trim().contains('\n') { '\n' } else { '\r' };
        let lines = text.trim_start_matches('\u{feff}').split(line_end).map(str::trim);
        let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
        let mut header = |key| Some(lines.next()?.1.strip_prefix(key)?.trim());
        header("type").ok_or(MovingAiError::Header("type octile"))?;
        let height = header("height").and_then(|number| number.parse().ok());
        let height = height.ok_or(MovingAiError::Header("height <rows>"))?;
        let width = header("width").and_then(|number| number.parse().ok());
        let width = width.ok_or(MovingAiError::Header("width <columns>"))?;
        header("map").ok_or(MovingAiError::Header("map"))?;

        let grid = Grid::new(width, height, Topology::Square8, Wrap::None)?;
        let found = lines.clone().count();
        if found != height as usize {
            return Err(MovingAiError::Height { expected: height, found });
        }
        let mut obstacles = Self::new(grid);
        for (y, (line, row)) in (0..).zip(lines) {
            let found = row.chars().count();
            if found != width as usize {
                return Err(MovingAiError::Width { line, expected: width, found });
            }
            for (x, tile) in (0..).zip(row.chars()) {
                match tile {
                    '.' | 'G' | 'S' => {}
                    '@' | 'O' | 'T' | 'W' => _ = obstacles.insert(Pos::new(x, y)),
                    found => return Err(MovingAiError::Tile { line, found }),
                }
            }
        }
        Ok(obstacles)
    }
}
