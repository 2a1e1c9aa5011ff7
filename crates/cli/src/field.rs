//! The `field` command.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use glob2::{Game, Ground, ReadError};
use gradients::{Field, Options, Pos, Rect, TileSet};
use serde::{Serialize, Serializer};

use crate::input::{self, InFile};
use crate::output::{self, Format};

/// The longest side of a field that is printed for a person.
const PRINTED_SIDE: u32 = 32;

/// From a source to the farthest tile.
const RAMP: [[u8; 3]; 4] = [[255, 246, 190], [250, 150, 80], [190, 60, 120], [70, 35, 130]];
const SOURCE: [u8; 3] = [0, 170, 255];
const OBSTACLE: [u8; 3] = [14, 16, 22];
const CUT_OFF: [u8; 3] = [96, 102, 112];

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A Moving AI map, or a Globulation 2 map or saved game
    map: PathBuf,
    /// A source: its column and row, from 0. Repeat for several
    #[arg(long, value_name = "X,Y", required = true, allow_hyphen_values = true, value_parser = position)]
    from: Vec<Pos>,
    /// On a Globulation 2 map, cross water too
    #[arg(long)]
    swim: bool,
    /// Draw the field, a pixel for each tile
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

#[derive(Serialize)]
struct Measured {
    width: u32,
    height: u32,
    #[serde(serialize_with = "row_by_row")]
    distances: Field,
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        output::check([&self.map], &self.png)?;
        let obstacles = input::load(&self.map, |bytes| self.obstacles(bytes))?;
        self.check_sources(&obstacles).in_file(&self.map)?;
        let grid = obstacles.grid();
        let field = Field::compute(grid, &self.from[..], Options::new().obstacles(&obstacles));
        let field = field.in_file(&self.map)?;
        if let Some(path) = &self.png {
            output::write(path, png(&field, &obstacles)?)?;
        }
        format.print(&Measured { width: grid.width(), height: grid.height(), distances: field })
    }

    fn obstacles(&self, bytes: &[u8]) -> Result<TileSet> {
        match Game::parse(bytes) {
            Ok(game) => Ok(self.in_the_way(&game)),
            Err(ReadError::Foreign) => TileSet::from_moving_ai(&input::text(bytes)?)
                .context("neither a Globulation 2 file nor a valid Moving AI map"),
            Err(damaged) => bail!(damaged),
        }
    }

    /// What stops a ground unit, other units aside.
    fn in_the_way(&self, game: &Game) -> TileSet {
        let too_deep = |ground| ground == Ground::Water && !self.swim;
        let mut obstacles =
            game.cells.select(|cell| cell.resource.is_some() || too_deep(cell.ground));
        let buildings = game.teams.iter().flat_map(|team| &team.buildings);
        for building in buildings.filter(|building| !building.model.kind().is_flag()) {
            obstacles.insert_rect(Rect::square(building.pos, building.model.rules().side.into()));
        }
        obstacles
    }

    fn check_sources(&self, obstacles: &TileSet) -> Result<()> {
        let grid = obstacles.grid();
        for &source in &self.from {
            let (width, height) = (grid.width(), grid.height());
            ensure!(
                grid.normalize(source) == Some(source),
                "{source} is off this {width}x{height} map"
            );
            if obstacles.contains(source) {
                output::note(format_args!("warning: the source {source} is on an obstacle"));
            }
        }
        Ok(())
    }
}

pub(crate) fn position(text: &str) -> Result<Pos, &'static str> {
    let number = |part: &str| part.trim().parse().ok();
    let pos = text.split_once(',').and_then(|(x, y)| Some(Pos::new(number(x)?, number(y)?)));
    pos.ok_or("a position is two whole numbers, such as 12,40")
}

fn farthest(field: &Field) -> u32 {
    field.distances().iter().flatten().max().unwrap_or(0)
}

fn row_by_row<S: Serializer>(field: &Field, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(field.distances().iter())
}

fn png(field: &Field, obstacles: &TileSet) -> Result<Vec<u8>> {
    let (grid, farthest) = (field.grid(), farthest(field));
    let pixels = grid.tiles().flat_map(|pos| match field.get(pos) {
        Some(0) => SOURCE,
        Some(distance) => shade(f64::from(distance) / f64::from(farthest)),
        None if obstacles.contains(pos) => OBSTACLE,
        None => CUT_OFF,
    });
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, grid.width(), grid.height());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels.collect::<Vec<_>>())?;
    writer.finish()?;
    Ok(file)
}

/// The colour that is `share` of the way along the ramp.
fn shade(share: f64) -> [u8; 3] {
    let place = share * (RAMP.len() - 1) as f64;
    let stop = (place as usize).min(RAMP.len() - 2);
    std::array::from_fn(|channel| {
        let [from, to] = [stop, stop + 1].map(|stop| f64::from(RAMP[stop][channel]));
        (from + (to - from) * (place - stop as f64)) as u8
    })
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, distances: field } = self;
        let (reached, farthest) = (field.distances().iter().flatten().count(), farthest(field));
        writeln!(f, "{width}x{height}: {reached} tiles reached, the farthest in {farthest} steps")?;
        if *width.max(height) <= PRINTED_SIDE {
            write!(f, "{field}")?;
        }
        Ok(())
    }
}
