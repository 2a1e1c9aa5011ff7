//! The map format of the Moving AI pathfinding benchmarks.

use alloc::string::String;

use crate::{Grid, GridError, Layer, Pos, TileSet, Topology, Wrap};

/// Why a Moving AI map was refused. Lines are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovingAiError {
    /// A header line is missing or is not what the format has there.
    #[error("a Moving AI map's header needs the line `{0}`")]
    Header(&'static str),
    /// The header names this type, which is not known.
    #[error("the map's type is {0:?}, and only `octile` and `octile-corner` are read")]
    Type(String),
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
    /// A map of the type `octile-corner` has not twice as many rows as the header says.
    #[error(
        "this `octile-corner` map needs {expected} rows of heights and then {expected} of terrain, but has {found} in all"
    )]
    CornerRows {
        /// The header's height.
        expected: u32,
        /// Rows in the file.
        found: usize,
    },
    /// A character stands for no terrain.
    #[error("line {line} has the tile {found:?}, which is none of . G S E @ O T W")]
    Tile {
        /// The row's line.
        line: usize,
        /// The character.
        found: char,
    },
    /// A character stands for no height.
    #[error("line {line} of this `octile-corner` map has the height {found:?}, which is no digit")]
    Level {
        /// The row's line.
        line: usize,
        /// The character.
        found: char,
    },
    /// Only the obstacles were asked for, and the map has cliffs too.
    #[error("an `octile-corner` map has cliffs between its tiles; read it as a `MovingAiMap`")]
    Cliffs,
}

/// A Moving AI `.map` file, on a flat grid of 8 neighbours.
///
/// Ground (`.`, `G`), swamp (`S`) and a warehouse's stations (`E`) are land. Void (`@`, `O`) and
/// trees (`T`) are walls. Water (`W`) can be crossed, but no step leads between it and land. Small
/// letters count as capitals.
///
/// A map of the type `octile-corner` gives the height of every corner, and then the terrain of the
/// tile below and right of each, so it has a row and a column of tiles fewer than its header says. A
/// tile is level with its top left corner unless its letter is small, which makes it a ramp.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MovingAiMap {
    walls: TileSet,
    water: TileSet,
    /// For each tile: at its top left, top right, bottom left and bottom right.
    heights: Option<Layer<[u8; 4]>>,
}

/// A line's number and text.
type Row<'a> = (usize, &'a str);

impl MovingAiMap {
    /// Reads the text of a file.
    ///
    /// # Errors
    /// If the header is missing, or the rows disagree with it or hold other characters.
    pub fn parse(text: &str) -> Result<Self, MovingAiError> {
        let line_end = if text.trim().contains('\n') { '\n' } else { '\r' };
        let lines = text.trim_start_matches('\u{feff}').split(line_end).map(str::trim);
        let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
        let mut header = |key| Some(lines.next()?.1.strip_prefix(key)?.trim());
        let has_heights = match header("type").ok_or(MovingAiError::Header("type octile"))? {
            "octile" => false,
            "octile-corner" => true,
            other => return Err(MovingAiError::Type(other.chars().take(40).collect())),
        };
        let height = header("height").and_then(|number| number.parse().ok());
        let height = height.ok_or(MovingAiError::Header("height <rows>"))?;
        let width = header("width").and_then(|number| number.parse().ok());
        let width = width.ok_or(MovingAiError::Header("width <columns>"))?;
        header("map").ok_or(MovingAiError::Header("map"))?;

        let stated = Grid::new(width, height, Topology::Square8, Wrap::None)?;
        let (expected, found) = (height, lines.clone().count());
        if found != (height as usize) << u8::from(has_heights) {
            return Err(if has_heights {
                MovingAiError::CornerRows { expected, found }
            } else {
                MovingAiError::Height { expected, found }
            });
        }
        let mut widths = lines.clone().map(|(line, row)| (line, row.chars().count()));
        if let Some((line, found)) = widths.find(|&(_, found)| found != width as usize) {
            return Err(MovingAiError::Width { line, expected: width, found });
        }
        if has_heights { Self::with_heights(stated, lines) } else { Self::level(stated, lines) }
    }

    /// The tiles that nothing can cross.
    pub const fn walls(&self) -> &TileSet {
        &self.walls
    }

    /// The tiles of water.
    pub const fn water(&self) -> &TileSet {
        &self.water
    }

    /// What stops a unit on land: walls and water.
    pub fn obstacles(&self) -> TileSet {
        let mut obstacles = self.walls.clone();
        obstacles.union_with(&self.water);
        obstacles
    }

    /// Whether it is of the type `octile-corner`, and so may have cliffs.
    pub const fn has_heights(&self) -> bool {
        self.heights.is_some()
    }

    /// Whether two tiles that share an edge differ in height along it, so that no step crosses it.
    /// This is for [`Movement::edges`](crate::Movement::edges).
    pub fn is_cliff(&self, one: Pos, other: Pos) -> bool {
        let heights = |pos| self.heights.as_ref()?.get(pos);
        let (first, second) =
            if (one.x, one.y) < (other.x, other.y) { (one, other) } else { (other, one) };
        heights(first).zip(heights(second)).is_some_and(|(a, b)| {
            if first.y == second.y { [a[1], a[3]] != [b[0], b[2]] } else { a[2..] != b[..2] }
        })
    }

    fn level<'a>(grid: Grid, rows: impl Iterator<Item = Row<'a>>) -> Result<Self, MovingAiError> {
        let (mut walls, mut water) = (TileSet::new(grid), TileSet::new(grid));
        for (pos, line, found) in characters(rows) {
            match found.to_ascii_uppercase() {
                '.' | 'G' | 'S' | 'E' => {}
                '@' | 'O' | 'T' => _ = walls.insert(pos),
                'W' => _ = water.insert(pos),
                _ => return Err(MovingAiError::Tile { line, found }),
            }
        }
        Ok(Self { walls, water, heights: None })
    }

    fn with_heights<'a>(
        corners: Grid,
        mut rows: impl Iterator<Item = Row<'a>> + Clone,
    ) -> Result<Self, MovingAiError> {
        let grid =
            Grid::new(corners.width - 1, corners.height - 1, corners.topology, corners.wrap)?;
        let levels =
            characters(rows.by_ref().take(corners.height as usize)).map(|(_, line, found)| {
                found
                    .to_digit(10)
                    .map(|level| level as u8)
                    .ok_or(MovingAiError::Level { line, found })
            });
        let levels = Layer::from_vec(corners, levels.collect::<Result<_, _>>()?)?;

        let mut heights = Layer::filled(grid, [0; 4]);
        for (pos, _, letter) in characters(rows.clone()) {
            let Some(tile) = heights.get_mut(pos) else { continue };
            let slope = i32::from(letter.is_ascii_lowercase());
            let corners = [(0, 0), (slope, 0), (0, slope), (slope, slope)];
            *tile = corners.map(|(dx, dy)| levels.get(pos.offset(dx, dy)).copied().unwrap_or(0));
        }
        Ok(Self { heights: Some(heights), ..Self::level(grid, rows)? })
    }
}

/// Each character with its position and line.
fn characters<'a>(rows: impl Iterator<Item = Row<'a>>) -> impl Iterator<Item = (Pos, usize, char)> {
    (0..).zip(rows).flat_map(|(y, (line, row))| {
        (0..).zip(row.chars()).map(move |(x, character)| (Pos::new(x, y), line, character))
    })
}

impl TileSet {
    /// Reads the [obstacles](MovingAiMap::obstacles) of a Moving AI `.map` file for units on land.
    ///
    /// # Errors
    /// As [`MovingAiMap::parse`], and if the map has heights, which a set cannot hold.
    pub fn from_moving_ai(text: &str) -> Result<Self, MovingAiError> {
        let map = MovingAiMap::parse(text)?;
        if map.has_heights() { Err(MovingAiError::Cliffs) } else { Ok(map.obstacles()) }
    }
}
