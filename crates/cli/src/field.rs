//! The `field` command.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gradients::{Field, Options, Pos};
use serde::{Serialize, Serializer};

use crate::input::InFile;
use crate::map::{Frame, Kind, Map, MapFile, Medium, position};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[i32; 2]>,
    distances: Distances,
    #[serde(skip)]
    counts_steps: bool,
}

struct Distances {
    frame: Frame,
    /// One for each medium that has a source.
    fields: Vec<Field>,
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        output::check([&self.map.path], &self.png)?;
        let map = self.map.load()?;
        let distances = self.measure(&map).in_file(&self.map.path)?;
        let drawn = self.png.as_ref().map(|path| draw(path, &distances, &map));
        let ((width, height), Pos { x, y }) = (map.frame.size(), map.frame.origin);
        let origin = (map.kind == Kind::Tiled).then_some([x, y]);
        let counts_steps = self.step_costs == StepCosts::EVEN && !map.has_costs();
        format.print_after(drawn, &Measured { width, height, origin, distances, counts_steps })
    }

    fn measure(&self, map: &Map) -> Result<Distances> {
        let sources: Vec<_> =
            self.from.iter().map(|&own| map.frame.locate(own)).collect::<Result<_>>()?;
        for (own, _) in self.from.iter().zip(&sources).filter(|&(_, &source)| map.is_wall(source)) {
            output::note(format_args!("warning: the source {own} is on an obstacle"));
        }
        let mut fields = Vec::new();
        for medium in [Medium::Land, Medium::Water] {
            let sources: Vec<_> =
                sources.iter().copied().filter(|&it| map.medium(it) == medium).collect();
            if sources.is_empty() {
                continue;
            }
            let options = Options::away(map.movement(medium))
                .step_costs(self.step_costs.straight, self.step_costs.diagonal)
                .corners(self.corners.into());
            match Field::compute(map.grid(), &sources, options) {
                Err(gradients::Error::Overflow) => bail!(OVERFLOW),
                field => fields.push(field?),
            }
        }
        Ok(Distances { frame: map.frame, fields })
    }
}

impl Distances {
    fn get(&self, pos: Pos) -> Option<u32> {
        self.fields.iter().find_map(|field| field.get(pos))
    }

    /// By the file's rows.
    fn iter(&self) -> impl Iterator<Item = Option<u32>> {
        self.frame.tiles().map(|pos| self.get(pos))
    }

    fn farthest(&self) -> u32 {
        self.iter().flatten().max().unwrap_or(0)
    }
}

impl Serialize for Distances {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

fn draw(path: &Path, distances: &Distances, map: &Map) -> Result<()> {
    let farthest = distances.farthest();
    picture::write(path, map.frame, |pos| match distances.get(pos) {
        Some(0) => START,
        Some(distance) => shade(f64::from(distance) / f64::from(farthest)),
        None if map.is_wall(pos) => OBSTACLE,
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
        let Self { width, height, distances, counts_steps, .. } = self;
        let (reached, farthest) = (distances.iter().flatten().count(), distances.farthest());
        write!(f, "{width}x{height}: {reached} tiles reached, the farthest ")?;
        if *counts_steps {
            writeln!(f, "in {farthest} steps")?;
        } else {
            writeln!(f, "at a cost of {farthest}")?;
        }
        if distances.frame.fits_a_terminal() {
            let text = |pos| distances.get(pos).map_or_else(|| ".".into(), |it| it.to_string());
            write!(f, "{}", distances.frame.arrange(text))?;
        }
        Ok(())
    }
}
