//! The `sight` command.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use sight::{Eye, Gaps, Layer, Pos, Sight, View};

use crate::input::InFile;
use crate::map::{self, Kind, Map, MapFile, position};
use crate::output::{self, Format};
use crate::picture::{self, CUT_OFF, Colour, OBSTACLE, START};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A Moving AI map, or a Globulation 2 map or saved game
    #[arg(value_name = "MAP")]
    path: PathBuf,
    /// Where to look from: a column and a row, from 0
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = position)]
    from: Pos,
    /// How far to look, in tiles from centre to centre
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    radius: u32,
    /// Look only this way: degrees clockwise from the right
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true)]
    facing: Option<i32>,
    /// The width of the cone around --facing
    #[arg(long, value_name = "DEGREES", default_value_t = 90, requires = "facing")]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=360))]
    cone: u32,
    /// Whether sight slips between obstacles that touch at a corner [default: shut on a Moving AI
    /// map, else open]
    #[arg(long, value_name = "RULE")]
    gaps: Option<GapRule>,
    /// Draw what is seen, a pixel for each tile
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum GapRule {
    /// It does
    Open,
    /// A diagonal wall is tight
    Shut,
}

#[derive(Serialize)]
struct Seen {
    tiles: Vec<[i32; 2]>,
    #[serde(skip)]
    from: Pos,
    #[serde(skip)]
    marks: Layer<Mark>,
}

/// How a tile is printed and drawn.
type Mark = (char, Colour);

const EYE: Mark = ('@', START);
const FLOOR: Mark = ('.', [250, 232, 160]);
const WALL: Mark = ('#', [176, 96, 40]);
const HIDDEN_FLOOR: Mark = ('~', CUT_OFF);
const HIDDEN_WALL: Mark = ('~', OBSTACLE);

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        output::check([&self.path], &self.png)?;
        let map = MapFile::load_for_sight(&self.path)?;
        let (grid, view) = (map.grid(), self.look(&map).in_file(&self.path)?);
        let marks =
            Layer::from_fn(grid, |pos| match (view.contains(pos), map.obstacles.contains(pos)) {
                _ if pos == self.from => EYE,
                (true, false) => FLOOR,
                (true, true) => WALL,
                (false, false) => HIDDEN_FLOOR,
                (false, true) => HIDDEN_WALL,
            });
        let colour = |pos| marks.get(pos).map_or(OBSTACLE, |mark| mark.1);
        let drawn = self.png.as_ref().map(|path| picture::write(path, grid, colour));
        let tiles = grid.tiles().filter(|&pos| view.contains(pos)).map(|Pos { x, y }| [x, y]);
        format.print_after(drawn, &Seen { tiles: tiles.collect(), from: self.from, marks })
    }

    fn look(&self, map: &Map) -> Result<View> {
        map.check(self.from)?;
        let gaps = match (self.gaps, map.kind) {
            (Some(GapRule::Shut), _) | (None, Kind::MovingAi) => Gaps::Shut,
            (Some(GapRule::Open), _) | (None, Kind::Glob2) => Gaps::Open,
        };
        let eye = Eye::new(self.from, self.radius);
        let eye = self.facing.map_or(eye, |facing| eye.cone(facing, self.cone));
        Ok(View::new(map.grid(), Sight::new().opaque(&map.obstacles).gaps(gaps), eye)?)
    }
}

impl fmt::Display for Seen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "from {}: tiles {}", self.from, self.tiles.len())?;
        if map::fits_a_terminal(self.marks.grid()) {
            write!(f, "{}", self.marks.map(|mark| mark.0))?;
        }
        Ok(())
    }
}
