//! The `sight` command.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use sight::{Eye, Gaps, Layer, Pos, Sight, View};

use crate::input::InFile;
use crate::map::tiled::Names;
use crate::map::{self, Kind, Map, position};
use crate::output::{self, Format};
use crate::picture::{self, CUT_OFF, Colour, OBSTACLE, START};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A Tiled or Moving AI map, or a Globulation 2 map or saved game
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
    #[command(flatten)]
    names: Names,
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
    /// Of a small map.
    #[serde(skip)]
    picture: Option<Layer<char>>,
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
        let map = map::load_for_sight(&self.path, &self.names)?;
        let (frame, view) = (map.frame, self.look(&map).in_file(&self.path)?);
        let mark = |pos| match (view.contains(pos), map.opaque.contains(pos)) {
            _ if frame.own(pos) == self.from => EYE,
            (true, false) => FLOOR,
            (true, true) => WALL,
            (false, false) => HIDDEN_FLOOR,
            (false, true) => HIDDEN_WALL,
        };
        let drawn = self.png.as_ref().map(|path| picture::write(path, frame, |pos| mark(pos).1));
        let tiles = frame.tiles().filter(|&pos| view.contains(pos)).map(|pos| frame.pair(pos));
        let picture = frame.fits_a_terminal().then(|| frame.arrange(|pos| mark(pos).0));
        format.print_after(drawn, &Seen { tiles: tiles.collect(), from: self.from, picture })
    }

    fn look(&self, map: &Map) -> Result<View> {
        let gaps = match (self.gaps, map.kind) {
            (Some(GapRule::Shut), _) | (None, Kind::MovingAi) => Gaps::Shut,
            (Some(GapRule::Open), _) | (None, Kind::Glob2 | Kind::Tiled) => Gaps::Open,
        };
        let eye = Eye::new(map.frame.locate(self.from)?, self.radius);
        let eye =
            self.facing.map_or(eye, |facing| eye.cone(map.frame.layout.facing(facing), self.cone));
        Ok(View::new(map.grid(), Sight::new().opaque(&map.opaque).gaps(gaps), eye)?)
    }
}

impl fmt::Display for Seen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "from {}: tiles {}", self.from, self.tiles.len())?;
        self.picture.as_ref().map_or(Ok(()), |picture| write!(f, "{picture}"))
    }
}
