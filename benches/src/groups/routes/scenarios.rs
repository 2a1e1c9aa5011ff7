//! The trips to time on a map.

use std::path::Path;

use anyhow::{Context, Result, bail};
use routes::{Corners, Finder, Movement, Pos, Trip};

use crate::maps::{Dice, Map};

/// Trips of up to so many tiles are short: the first ten buckets of a scenario file.
const SHORT: f64 = 40.0;
/// How many short trips are timed on a map, and how many long ones, evenly spread over the lengths.
const SAMPLES: [usize; 2] = [100, 40];
/// The costs of a straight and a diagonal step: the square root of 2 to seven digits.
pub(super) const FINE_STEPS: (u16, u16) = (2378, 3363);

/// A trip, and its length where diagonals cut no corner.
#[derive(Clone, Copy, Debug)]
pub struct Scenario {
    /// Where it begins.
    pub start: Pos,
    /// Where it ends.
    pub goal: Pos,
    /// In tiles.
    pub length: f64,
}

impl Scenario {
    /// The trip, as we take it.
    pub const fn trip(&self) -> Trip<'static> {
        Trip::new(self.start, self.goal)
    }
}

/// The short and the long trips of `map`, by name: from its scenario file in
/// `$MARGRAVE_DATA/movingai`, or else seeded ones.
pub fn scenarios(map: &Map) -> Result<Vec<(&'static str, Vec<Scenario>)>> {
    let mut all = published(map)?.map_or_else(|| seeded(map), Ok)?;
    all.sort_by(|one, other| one.length.total_cmp(&other.length));
    let (short, long) = all.split_at(all.partition_point(|trip| trip.length <= SHORT));
    let sample = |trips: &[Scenario], most: usize| {
        let count = most.min(trips.len());
        (0..count).map(|at| trips[(2 * at + 1) * trips.len() / (2 * count)]).collect::<Vec<_>>()
    };
    let kinds = [("short", sample(short, SAMPLES[0])), ("long", sample(long, SAMPLES[1]))];
    Ok(kinds.into_iter().filter(|(_, trips)| !trips.is_empty()).collect())
}

/// The rules of the Moving AI benchmarks.
pub(super) fn published_rules(map: &Map) -> Movement<'_> {
    let movement = Movement::new().obstacles(&map.obstacles).corners(Corners::BothOpen);
    movement.step_costs(FINE_STEPS.0, FINE_STEPS.1)
}

fn published(map: &Map) -> Result<Option<Vec<Scenario>>> {
    let Some(data) = std::env::var_os("MARGRAVE_DATA") else { return Ok(None) };
    let file = |ending| Path::new(&data).join(format!("movingai/{}.map.{ending}", map.name));
    let Some(path) = ["scen", "scen.xz"].map(file).into_iter().find(|path| path.exists()) else {
        return Ok(None);
    };
    let read = || {
        let text = std::io::read_to_string(niffler::from_path(&path)?.0)?;
        text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(parse).collect()
    };
    let all: Result<Vec<_>> = read();
    let mut all = all.with_context(|| format!("cannot use {}", path.display()))?;
    all.retain(|trip| !map.obstacles.contains(trip.start) && !map.obstacles.contains(trip.goal));
    Ok(Some(all))
}

fn parse(line: &str) -> Result<Scenario> {
    let [.., x, y, to_x, to_y, length] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        bail!("`{line}` is not a scenario");
    };
    let (start, goal) = (Pos::new(x.parse()?, y.parse()?), Pos::new(to_x.parse()?, to_y.parse()?));
    Ok(Scenario { start, goal, length: length.parse()? })
}

/// Trips between random tiles of the largest region, and from those to tiles near them.
fn seeded(map: &Map) -> Result<Vec<Scenario>> {
    let (places, mut dice) = (map.sources(1000), Dice::new(5));
    let mut finder = Finder::new(map.grid(), published_rules(map))?;
    let mut all = Vec::new();
    for (at, &start) in places.iter().enumerate() {
        let [dx, dy] = [(); 2].map(|()| dice.below(49) as i32 - 24);
        let goal = if at % 4 == 1 { places[at - 1] } else { start.offset(dx, dy) };
        if map.grid().normalize(goal).is_some()
            && !map.obstacles.contains(goal)
            && let Some(route) = finder.find(Trip::new(start, goal))?
            && let length = f64::from(route.cost()) / f64::from(FINE_STEPS.0)
            && (at % 4 == 1 || length <= SHORT)
        {
            all.push(Scenario { start, goal, length });
        }
    }
    Ok(all)
}
