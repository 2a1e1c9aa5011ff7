//! Moving AI scenarios: a version line, and then a trip on each line.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use crowds::{Corners, Grid, Movement, Pos, TileSet, Topology, Wrap};
use gradients::{Field, Options};

/// So many trips of the right length show that a map has only been renamed.
const PROOFS: usize = 10;

pub(super) struct Scenario(Vec<Line>);

struct Line {
    /// Counted from 1.
    number: usize,
    map: String,
    size: [i32; 2],
    start: Pos,
    goal: Pos,
    /// Of the shortest way with diagonal steps, if it is stated.
    length: Option<f64>,
}

impl Scenario {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let line_end = if text.trim().contains('\n') { '\n' } else { '\r' };
        let mut lines = (1..).zip(text.split(line_end)).filter(|(_, it)| !it.trim().is_empty());
        let version = lines.next().and_then(|(_, line)| line.split_whitespace().next());
        ensure!(version == Some("version"), "not a Moving AI scenario, which begins `version 1`");
        let parse =
            |(number, line)| Line::parse(number, line).with_context(|| format!("line {number}"));
        lines.map(parse).collect::<Result<_>>().map(Self)
    }

    /// The first `count` starts and goals, if they suit the map in the file `name`.
    pub(super) fn trips(
        &self,
        count: usize,
        walls: &TileSet,
        name: &Path,
    ) -> Result<Vec<(Pos, Pos)>> {
        let Some(lines) = self.0.get(..count) else {
            bail!("--agents asks for {count} units, and the scenario has {}", self.0.len());
        };
        // A map may have been renamed, but then all of its scenario still suits it.
        let strays = self.0[count..].iter().filter(|line| !line.is_for(name));
        for line in lines.iter().chain(strays) {
            let suits = line.check(walls).with_context(|| format!("line {}", line.number));
            if line.is_for(name) {
                suits?;
            } else {
                suits
                    .with_context(|| format!("the scenario is for another map, {:?}", line.map))?;
            }
        }
        if let Some(line) = lines.iter().find(|line| !line.is_for(name)) {
            ensure!(
                self.was_measured_on(walls)?,
                "the scenario is for another map, {:?}; if this is that map, give the file that name",
                line.map
            );
        }
        Ok(lines.iter().map(|line| (line.start, line.goal)).collect())
    }

    /// Whether a sample of the stated lengths are those of this map.
    fn was_measured_on(&self, walls: &TileSet) -> Result<bool> {
        const STEP: u16 = 70;
        let old = walls.grid();
        let grid = Grid::new(old.width(), old.height(), Topology::Square8, Wrap::None)?;
        let walls = TileSet::from_tiles(grid, walls.iter());
        let octile = Movement::new().step_costs(STEP, 99).corners(Corners::BothOpen);
        let is_true = |line: &Line| {
            let field = Field::compute(grid, line.goal, Options::towards(octile.obstacles(&walls)));
            let walked = field.ok().and_then(|field| field.get(line.start));
            walked.zip(line.length).is_some_and(|(walked, stated)| {
                (f64::from(walked) / f64::from(STEP) - stated).abs() <= 0.01 + stated / 5000.0
            })
        };
        let stride = self.0.len() / PROOFS;
        Ok(stride > 0 && self.0.iter().step_by(stride).all(is_true))
    }
}

impl Line {
    fn parse(number: usize, line: &str) -> Result<Self> {
        let fields: Vec<_> = line.split_whitespace().collect();
        let [_bucket, map @ .., width, height, x, y, goal_x, goal_y, length] = &fields[..] else {
            bail!(FIELDS);
        };
        ensure!(!map.is_empty(), FIELDS);
        let whole = |field: &str| {
            field.parse().ok().with_context(|| format!("{field:?} is not a whole number; {FIELDS}"))
        };
        Ok(Self {
            number,
            map: map.join(" "),
            size: [whole(width)?, whole(height)?],
            start: Pos::new(whole(x)?, whole(y)?),
            goal: Pos::new(whole(goal_x)?, whole(goal_y)?),
            length: length.parse().ok(),
        })
    }

    /// Whether it names the map in the file `name`, which may be packed.
    fn is_for(&self, name: &Path) -> bool {
        let own = self.map.rsplit(['/', '\\']).next().map(Path::new);
        let names = own.and_then(Path::file_prefix).zip(name.file_prefix());
        names.is_some_and(|(own, name)| own.eq_ignore_ascii_case(name))
    }

    fn check(&self, walls: &TileSet) -> Result<()> {
        let (grid, [width, height]) = (walls.grid(), self.size);
        let (columns, rows) = (grid.width() as i32, grid.height() as i32);
        ensure!(
            self.size == [columns, rows],
            "it is for a map of {width}x{height}, and this one is {columns}x{rows}"
        );
        for (end, pos) in [("start", self.start), ("goal", self.goal)] {
            ensure!(grid.normalize(pos) == Some(pos), "the {end} {pos} is off the map");
            ensure!(!walls.contains(pos), "the {end} {pos} is in a wall");
        }
        Ok(())
    }
}

const FIELDS: &str = "a line has 9 fields, parted by tabs or spaces: bucket, map, width, height, \
                      start x and y, goal x and y, and length";
