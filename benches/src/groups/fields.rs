//! Whole fields: on open maps, around obstacles, and over terrain.

use std::hint::black_box;

use anyhow::{Result, bail};
use gradients::{Field, Options, Pos, Wrap};

use crate::maps::{self, Map};
use crate::peers::{Bracket, Moves, Pathfinding, Peer, Petgraph, Scalar};
use crate::report::Row;
use crate::timing::{Work, race};

pub(super) fn open(_: &[Map]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for side in [128, 256, 512, 1024] {
        for wrap in [Wrap::None, Wrap::Both] {
            let map = maps::open(side, wrap)?;
            rows.extend(cases("open", &map, Options::new(), &mut [&mut Scalar::new(&map)])?);
        }
    }
    Ok(rows)
}

pub(super) fn obstacles(maps: &[Map]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for map in maps {
        let moves = Moves::new(map, None, (1, 1));
        let peers: &mut [&mut dyn Peer] =
            &mut [&mut Scalar::new(map), &mut Bracket::new(&moves), &mut Pathfinding::new(&moves)];
        rows.extend(cases("obstacles", map, Options::new(), peers)?);
    }
    Ok(rows)
}

/// Each map with dearer diagonals alone, and with terrain costs too.
pub(super) fn weighted(maps: &[Map]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for map in maps {
        let (costs, octile) = (map.terrain(), Options::new().step_costs(10, 14));
        for (kind, terrain) in [("octile", None), ("terrain", Some(&costs))] {
            let moves = Moves::new(map, terrain, (10, 14));
            let options = terrain.map_or(octile, |costs| octile.terrain(costs));
            let peers: &mut [&mut dyn Peer] = &mut [
                &mut Bracket::new(&moves),
                &mut Pathfinding::new(&moves),
                &mut Petgraph::new(&moves),
            ];
            let map = Map { name: format!("{} {kind}", map.name), ..map.clone() };
            rows.extend(cases("weighted", &map, options, peers)?);
        }
    }
    Ok(rows)
}

/// The rows of one map: from 1 source and from 64.
fn cases(
    group: &str,
    map: &Map,
    options: Options,
    peers: &mut [&mut dyn Peer],
) -> Result<Vec<Row>> {
    let mut field = Field::compute(map.grid(), Pos::default(), options.obstacles(&map.obstacles))?;
    let mut rows = Vec::new();
    for (count, sources) in [(1, "1 source"), (64, "64 sources")] {
        let case = format!("{}, {sources}", map.name);
        rows.push(contest(group, &case, &mut field, &map.sources(count), peers)?);
    }
    Ok(rows)
}

/// Checks and times a fresh field from `sources`.
pub(super) fn contest(
    group: &str,
    case: &str,
    field: &mut Field,
    sources: &[Pos],
    peers: &mut [&mut dyn Peer],
) -> Result<Row> {
    let grid = field.grid();
    let tiles: &[usize] = &sources.iter().filter_map(|&pos| grid.index(pos)).collect::<Vec<_>>();
    field.recompute(sources)?;
    let farthest = field.distances().iter().flatten().max().unwrap_or(0);
    let mut runs = Vec::new();
    for peer in peers {
        if farthest > peer.range() {
            eprintln!("{case}: {} cannot hold a distance of {farthest}", peer.name());
            continue;
        }
        peer.prepare(tiles);
        peer.run(tiles);
        let differs = |&tile: &usize| peer.distance(tile) != field.distances().get(tile);
        if let Some(tile) = (0..grid.area()).find(differs) {
            bail!("{case}: {} and we differ at {}", peer.name(), grid.pos(tile));
        }
        runs.push((peer.name(), move || peer.run(black_box(tiles))));
    }
    let mut peers: Vec<(_, Work)> = runs.iter_mut().map(|(name, run)| (*name, run as _)).collect();
    Ok(race(group, case, &mut || _ = black_box(field.recompute(black_box(sources))), &mut peers))
}
