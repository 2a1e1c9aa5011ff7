//! Ticks of a crowd, and who goes where.

use std::collections::BTreeMap;
use std::hint::black_box;

use anyhow::{Result, ensure};
use crowds::{Crowd, Goal, Job, Movement, Pos, TileSet, Topology, Unit, Wrap};
use pathfinding::prelude::{Matrix, dijkstra_all, kuhn_munkres_min};

use crate::maps::{self, Map};
use crate::report::Row;
use crate::timing::{microseconds, race};

/// The ticks of a march. Most units are still under way at its end.
const TICKS: usize = 100;
/// Each tick keeps its best time of so many marches, which are all alike.
const MARCHES: usize = 5;

/// Units that are strewn over a map, and sent in groups to places on it.
#[derive(Clone, Debug)]
pub struct March {
    crowd: Crowd,
    units: Vec<Unit>,
}

impl March {
    /// `units` units in `groups` groups, before the first tick.
    pub fn new(map: &Map, units: usize, groups: usize) -> Result<Self> {
        let places = distinct(map, groups)?;
        let starts = (0..).zip(distinct(map, units)?).zip(places.iter().cycle());
        let units =
            starts.map(|((id, start), &place)| Unit::new(id, start).going(Goal::around(place)));
        let crowd = Crowd::new(map.grid(), Movement::new().obstacles(&map.obstacles))?;
        Ok(Self { crowd, units: units.collect() })
    }

    /// Plays one tick.
    pub fn tick(&mut self) -> Result<()> {
        let steps = self.crowd.tick(&self.units)?;
        self.units
            .iter_mut()
            .zip(steps)
            .for_each(|(unit, step)| unit.pos = step.to.unwrap_or(unit.pos));
        Ok(())
    }

    /// The microseconds of each tick, for so many `copies` that take turns. The crowd itself refuses a
    /// tick after a collision.
    fn times(&self, copies: usize) -> Result<Vec<f64>> {
        let mut best = vec![f64::INFINITY; TICKS];
        for _ in 0..MARCHES {
            let (mut marches, mut outcome) = (vec![self.clone(); copies], Ok(()));
            for best in &mut best {
                *best = best
                    .min(microseconds(|| outcome = marches.iter_mut().try_for_each(Self::tick)));
                std::mem::replace(&mut outcome, Ok(()))?;
            }
        }
        Ok(best)
    }
}

/// The map of the marches, with so many tiles a side.
pub fn woods(side: u32) -> Result<Map> {
    maps::blobs(side, Wrap::None, 20)
}

/// `count` different open tiles that are joined.
pub fn distinct(map: &Map, count: usize) -> Result<Vec<Pos>> {
    let mut taken = TileSet::new(map.grid());
    let tiles = map.sources(3 * count).into_iter().filter(|&pos| taken.insert(pos));
    let tiles: Vec<_> = tiles.take(count).collect();
    ensure!(tiles.len() == count, "{} has too little room for {count} units", map.name);
    Ok(tiles)
}

/// No Rust library does this, so these rows have no peer.
pub(super) fn ticks(_: &[Map]) -> Result<Vec<Row>> {
    let (small, large) = (woods(256)?, woods(810)?);
    let (square, hex) = (small.recast(Topology::Square4)?, small.recast(Topology::Hex)?);
    let cases = [
        (&small, 200, 20, 1),
        (&small, 2000, 20, 1),
        (&small, 20_000, 20, 1),
        (&large, 20_000, 20, 1),
        // As many units and tiles as that, and so as much for the caches to hold.
        (&small, 2000, 20, 10),
        (&square, 2000, 20, 1),
        (&hex, 2000, 20, 1),
        (&small, 1000, 1000, 1),
    ];
    let mut rows = Vec::new();
    for (map, units, groups, copies) in cases {
        let times = March::new(map, units, groups)?.times(copies)?;
        let (mean, worst) =
            (times.iter().sum::<f64>() / TICKS as f64, times.into_iter().fold(0.0, f64::max));
        rows.extend([("mean", mean), ("worst", worst)].map(|(which, ours_us)| Row {
            group: "crowds".into(),
            case: format!("{copies} x {}, {units} units, {groups} goals, {which} tick", map.name),
            ours_us,
            peers_us: BTreeMap::new(),
        }));
    }
    Ok(rows)
}

/// Units and places, beside `pathfinding`'s floods and its Hungarian method.
pub(super) fn assignment(_: &[Map]) -> Result<Vec<Row>> {
    let map = woods(128)?;
    let crowd = Crowd::new(map.grid(), Movement::new().obstacles(&map.obstacles))?;
    let row = |(count, places): (usize, usize)| {
        let tiles = distinct(&map, count + places)?;
        let (starts, places) = tiles.split_at(count);
        let units: Vec<_> = (0..).zip(starts).map(|(id, &start)| Unit::new(id, start)).collect();
        let jobs: Vec<_> = places.iter().copied().map(Job::new).collect();
        let (walks, assigned) = (walks(&map, starts, places)?, crowd.assign(&units, &jobs)?);
        let cost = assigned.iter().enumerate().map(|(unit, &job)| Some(walks[(unit, job?)]));
        ensure!(
            cost.sum::<Option<i64>>() == Some(kuhn_munkres_min(&walks).0),
            "pathfinding and we differ"
        );
        let ours = &mut || _ = black_box(crowd.assign(&units, &jobs));
        let peer = &mut || {
            _ = black_box(self::walks(&map, starts, places).map(|it| kuhn_munkres_min(&it)));
        };
        let case = format!("{count} units, {} places", places.len());
        Ok(race("assignment", &case, ours, &mut [("pathfinding", peer)]))
    };
    [(10, 10), (100, 100), (50, 1000), (500, 500)].into_iter().map(row).collect()
}

fn walks(map: &Map, starts: &[Pos], places: &[Pos]) -> Result<Matrix<i64>> {
    let steps = |&pos: &Pos| {
        map.grid().neighbours(pos).filter(|&to| !map.obstacles.contains(to)).map(|to| (to, 1))
    };
    let row = |start| {
        let reached = dijkstra_all(start, steps);
        places.iter().map(move |place| reached[place].1)
    };
    Ok(Matrix::from_rows(starts.iter().map(row))?)
}
