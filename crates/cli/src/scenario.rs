//! Moving AI scenarios: a version line, and then a trip on each line.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gradients::{Corners, Field, Options, Pos};

use crate::map::Map;

/// So many trips of the right length show that a map has only been renamed.
const PROOFS: usize = 10;

pub(crate) struct Scenario(Vec<Line>);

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
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let line_end = if text.trim().contains('\n') { '\n' } else { '\r' };
        let mut lines = (1..).zip(text.split(line_end)).filter(|(_, it)| !it.trim().is_empty());
        let version = lines.next().and_then(|(_, line)| line.split_whitespace().next());
        ensure!(version == Some("version"), "not a Moving AI scenario, which begins `version 1`");
        let parse =
            |(number, line)| Line::parse(number, line).with_context(|| format!("line {number}"));
        lines.map(parse).collect::<Result<_>>().map(Self)
    }

    pub(crate) const fn len(&self) -> usize {
        self.0.len()
    }

    /// The name, width and height of each map that it is for.
    pub(crate) fn maps(&self) -> BTreeSet<(&str, [i32; 2])> {
        self.0.iter().map(|line| (&*line.map, line.size)).collect()
    }

    /// The first `count` starts and goals on the grid, if they suit the map in the file `name`.
    pub(crate) fn trips(&self, count: usize, map: &Map, name: &Path) -> Result<Vec<(Pos, Pos)>> {
        let Some(lines) = self.0.get(..count) else {
            bail!("--agents asks for {count} units, and the scenario has {}", self.0.len());
        };
        // A map may have been renamed, but then all of its scenario still suits it.
        let strays = self.0[count..].iter().filter(|line| !line.is_for(name));
        for line in lines.iter().chain(strays) {
            let suits = line.ends(map).with_context(|| format!("line {}", line.number));
            if line.is_for(name) {
                suits?;
            } else {
                suits
                    .with_context(|| format!("the scenario is for another map, {:?}", line.map))?;
            }
        }
        if let Some(line) = lines.iter().find(|line| !line.is_for(name)) {
            ensure!(
                self.was_measured_on(map),
                "the scenario is for another map, {:?}; if this is that map, give the file that name",
                line.map
            );
        }
        lines.iter().map(|line| line.ends(map)).collect()
    }

    /// Whether a sample of the stated lengths are those of this map.
    fn was_measured_on(&self, map: &Map) -> bool {
        const STEP: u16 = 70;
        let walk = |line: &Line| {
            let (start, goal) = line.ends(map).ok()?;
            let octile =
                map.movement(map.medium(start)).step_costs(STEP, 99).corners(Corners::BothOpen);
            Field::compute(map.grid(), goal, Options::towards(octile)).ok()?.get(start)
        };
        let is_true = |line: &Line| {
            walk(line).zip(line.length).is_some_and(|(walked, stated)| {
                (f64::from(walked) / f64::from(STEP) - stated).abs() <= 0.01 + stated / 5000.0
            })
        };
        let stride = self.0.len() / PROOFS;
        stride > 0 && self.0.iter().step_by(stride).all(is_true)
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

    /// The start and the goal on the grid, if they suit `map`.
    fn ends(&self, map: &Map) -> Result<(Pos, Pos)> {
        let ((columns, rows), [width, height]) = (map.frame.size(), self.size);
        ensure!(
            self.size == [columns as i32, rows as i32],
            "it is for a map of {width}x{height}, and this one is {columns}x{rows}"
        );
        let end = |end, own| {
            let pos = map
                .frame
                .locate(own)
                .ok()
                .with_context(|| format!("the {end} {own} is off the map"))?;
            ensure!(!map.is_wall(pos), "the {end} {own} is in a wall");
            Ok(pos)
        };
        Ok((end("start", self.start)?, end("goal", self.goal)?))
    }
}

const FIELDS: &str = "a line has 9 fields, parted by tabs or spaces: bucket, map, width, height, \
                      start x and y, goal x and y, and length";
