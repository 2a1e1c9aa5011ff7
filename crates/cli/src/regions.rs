//! The `regions` command.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use regions::{Detail, Pos, Regions, TileSet};
use serde::Serialize;

use crate::input::InFile;
use crate::map::{Frame, Map, MapFile, Medium};
use crate::output::{self, Format};
use crate::picture::{self, CUT_OFF, Colour, OBSTACLE};
use crate::steps::CornerRule;
use crate::table::Table;

/// The most rows of a table that are printed for a person.
const PRINTED_ROWS: usize = 20;

const GROUNDS: [Colour; 8] = [
    [86, 140, 200],
    [222, 170, 80],
    [96, 170, 110],
    [160, 120, 196],
    [80, 184, 184],
    [200, 132, 150],
    [160, 170, 80],
    [170, 130, 96],
];
const BORDER: Colour = [255, 255, 255];
const PASS: Colour = [255, 20, 40];

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapFile,
    /// When a diagonal step is allowed [default: both-open on a Moving AI map, else cut]
    #[arg(long, value_name = "RULE")]
    corners: Option<CornerRule>,
    /// A gap is a pass if it narrows to under this share of the ground on either side [default: 70]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u32).range(1..=100))]
    narrowing: Option<u32>,
    /// Merge a region of fewer tiles with one that can be walked to
    #[arg(long, value_name = "N", default_value_t = 0)]
    fewest_tiles: u32,
    /// Draw the regions and passes, a pixel for each tile
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

#[derive(Serialize)]
struct Divided<'a> {
    regions: Vec<Region>,
    passes: Vec<Pass>,
    #[serde(skip)]
    map: &'a Regions,
    #[serde(skip)]
    frame: Frame,
}

#[derive(Serialize)]
struct Region {
    tiles: usize,
    centre: [i32; 2],
}

#[derive(Serialize)]
struct Pass {
    at: [i32; 2],
    width: u32,
    between: [usize; 2],
}

impl Args {
    pub(crate) fn run(self, format: Format) -> Result<()> {
        output::check([&self.map.path], &self.png)?;
        let map = self.map.load()?;
        let corners = self.corners.map_or(map.corners(), Into::into);
        let movement = map.movement(Medium::Land).corners(corners);
        let detail = Detail::new().fewest_tiles(self.fewest_tiles);
        let detail = self.narrowing.map_or(detail, |percent| detail.narrowing(percent));
        let found = Regions::with_detail(map.grid(), movement, detail).in_file(&self.map.path)?;
        let drawn = self.png.as_ref().map(|path| draw(path, &found, &map));
        format.print_after(drawn, &Divided::of(&found, map.frame))
    }
}

impl<'a> Divided<'a> {
    fn of(map: &'a Regions, frame: Frame) -> Self {
        let pair = |pos| frame.pair(pos);
        let regions =
            map.regions().iter().map(|r| Region { tiles: r.tiles, centre: pair(r.centre) });
        let passes = map.passes().iter().map(|p| Pass {
            at: pair(p.at),
            width: p.width,
            between: p.between,
        });
        Self { regions: regions.collect(), passes: passes.collect(), map, frame }
    }
}

fn draw(path: &Path, found: &Regions, map: &Map) -> Result<()> {
    let (grid, colours) = (found.grid(), colours(found));
    let mut middles = TileSet::new(grid);
    found.passes().iter().for_each(|pass| middles.insert_rect(picture::spot(grid, pass.at)));
    let borders = |pos: Pos, own| {
        let mut sides = grid.topology().offsets(pos.y).iter().take(4);
        sides.any(|&(dx, dy)| found.region_at(pos.offset(dx, dy)) > own)
    };
    picture::write(path, map.frame, |pos| match found.region_at(pos) {
        Some(_) if middles.contains(pos) => PASS,
        own @ Some(_) if borders(pos, own) => BORDER,
        Some(region) => colours[region],
        None if map.obstacles.contains(pos) => OBSTACLE,
        None => CUT_OFF,
    })
}

/// A colour for each region, unlike those beyond its passes as far as the colours go.
fn colours(found: &Regions) -> Vec<Colour> {
    let mut earlier = vec![Vec::new(); found.regions().len()];
    for [one, other] in found.passes().iter().map(|pass| pass.between) {
        earlier[one.max(other)].push(one.min(other));
    }
    let mut colours = Vec::new();
    for (region, neighbours) in earlier.iter().enumerate() {
        let in_turn = |turn: usize| GROUNDS[(region + turn) % GROUNDS.len()];
        let is_free = |colour: &Colour| neighbours.iter().all(|&other| colours[other] != *colour);
        colours.push((0..GROUNDS.len()).map(in_turn).find(is_free).unwrap_or(in_turn(0)));
    }
    colours
}

/// A table of the first of `rows`, each under its number.
fn list<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    headings: &[&str],
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> fmt::Result {
    let (mut table, count) = (Table::new(headings), rows.len());
    rows.take(PRINTED_ROWS).enumerate().for_each(|(number, row)| table.row(number, row));
    if count > 0 {
        write!(f, "\n{table}")?;
    }
    if count > PRINTED_ROWS {
        writeln!(f, "and {} more; --json lists all", count - PRINTED_ROWS)?;
    }
    Ok(())
}

impl fmt::Display for Divided<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (frame, regions, passes) = (self.frame, self.map.regions(), self.map.passes());
        let (width, height) = frame.size();
        writeln!(f, "{width}x{height}: regions {}, passes {}", regions.len(), passes.len())?;
        if frame.fits_a_terminal() {
            let letter = |region| char::from(b'a' + (region % 26) as u8);
            write!(f, "{}", frame.arrange(|pos| self.map.region_at(pos).map_or('#', letter)))?;
        }
        let rows = regions
            .iter()
            .map(|region| [region.tiles.to_string(), frame.own(region.centre).to_string()]);
        list(f, &["region", "tiles", "centre"], rows)?;
        let rows = passes.iter().map(|pass| {
            let [one, other] = pass.between;
            [frame.own(pass.at).to_string(), pass.width.to_string(), format!("{one} and {other}")]
        });
        list(f, &["pass", "at", "width", "between"], rows)
    }
}
