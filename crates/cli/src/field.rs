//! The `field` command.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gradients::{Field, Options, Pos, TileSet};
use serde::{Serialize, Serializer};

use crate::input::InFile;
use crate::map::{self, Map, MapFile, position};
use crate::output::{self, Format};
use crate::picture::{self, CUT_OFF, Colour, OBSTACLE, START};
use crate::steps::{CornerRule, OVERFLOW, StepCosts};

/// From a source to the farthest tile.
const RAMP: [Colour; 4] = [[255, 246, 190], [250, 150, 80], [190, 60, 120], [70, 35, 130]];

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapFile,
    /// A source: its column and row, from 0. Repeat for several
    #[arg(long, value_name = "X,Y", required = true, allow_hyphen_values = true, value_parser = position)]
    from: Vec<Pos>,
    /// What a step costs across an edge and across a corner
    #[arg(
        long,
        value_name = "STRAIGHT,DIAGONAL",
        default_value = "1,1",
        allow_hyphen_values = true
    )]
    step_costs: StepCosts,
    /// When a diagonal step is allowed
    #[arg(long, value_name = "RULE", default_value = "cut")]
    corners: CornerRule,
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
    #[serde(skip)]
    step_costs: StepCosts,
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        output::check([&self.map.path], &self.png)?;
        let map = self.map.load()?;
        let distances = self.measure(&map).in_file(&self.map.path)?;
        let drawn = self.png.as_ref().map(|path| draw(path, &distances, &map.obstacles));
        let (width, height) = (map.grid().width(), map.grid().height());
        format
            .print_after(drawn, &Measured { width, height, distances, step_costs: self.step_costs })
    }

    fn measure(&self, map: &Map) -> Result<Field> {
        for &source in &self.from {
            map.check(source)?;
            if map.obstacles.contains(source) {
                output::note(format_args!("warning: the source {source} is on an obstacle"));
            }
        }
        let options = Options::new()
            .obstacles(&map.obstacles)
            .step_costs(self.step_costs.straight, self.step_costs.diagonal)
            .corners(self.corners.into());
        match Field::compute(map.grid(), &self.from[..], options) {
            Err(gradients::Error::Overflow) => bail!(OVERFLOW),
            field => Ok(field?),
        }
    }
}

fn farthest(field: &Field) -> u32 {
    field.distances().iter().flatten().max().unwrap_or(0)
}

fn row_by_row<S: Serializer>(field: &Field, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(field.distances().iter())
}

fn draw(path: &Path, field: &Field, obstacles: &TileSet) -> Result<()> {
    let farthest = farthest(field);
    picture::write(path, field.grid(), |pos| match field.get(pos) {
        Some(0) => START,
        Some(distance) => shade(f64::from(distance) / f64::from(farthest)),
        None if obstacles.contains(pos) => OBSTACLE,
        None => CUT_OFF,
    })
}

/// The colour that is `share` of the way along the ramp.
fn shade(share: f64) -> Colour {
    let place = share * (RAMP.len() - 1) as f64;
    let stop = (place as usize).min(RAMP.len() - 2);
    std::array::from_fn(|channel| {
        let [from, to] = [stop, stop + 1].map(|stop| f64::from(RAMP[stop][channel]));
        (from + (to - from) * (place - stop as f64)) as u8
    })
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, distances: field, step_costs } = self;
        let (reached, farthest) = (field.distances().iter().flatten().count(), farthest(field));
        write!(f, "{width}x{height}: {reached} tiles reached, the farthest ")?;
        match *step_costs {
            StepCosts::EVEN => writeln!(f, "in {farthest} steps")?,
            _ => writeln!(f, "at a cost of {farthest}")?,
        }
        if map::fits_a_terminal(field.grid()) {
            write!(f, "{field}")?;
        }
        Ok(())
    }
}
