//! Whole fields: on open maps, around obstacles, and over terrain.

use std::hint::black_box;

use anyhow::{Result, bail};
use gradients::{Corners, Field, Options, Pos, Tiles, Topology, Wrap};

use crate::maps::{self, Map};
use crate::peers::{Bracket, Moves, Pathfinding, Peer, Petgraph, Scalar};
use crate::report::Row;
use crate::timing::{Work, race};
use crate::vectors::forced;

pub(super) fn open(_: &[Map]) -> Result<Vec<Row>> {
    beside_scalar("open", &open_maps()?, Corners::Cut)
}

pub(super) fn obstacles(maps: &[Map]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for map in maps {
        let moves = Moves::new(map, None, (1, 1));
        let peers: &mut [&mut dyn Peer] = &mut [
            &mut Scalar::new(map, Corners::Cut),
            &mut Bracket::new(&moves),
            &mut Pathfinding::new(&moves),
        ];
        rows.extend(cases("obstacles", map, &mut field_on(map, Options::new())?, peers)?);
    }
    Ok(rows)
}

/// Steps that cut no corner.
pub(super) fn corners(maps: &[Map]) -> Result<Vec<Row>> {
    beside_scalar("corners", maps, Corners::BothOpen)
}

/// The obstacles of each map, on each topology with staggered rows.
pub(super) fn hex(maps: &[Map]) -> Result<Vec<Row>> {
    let topologies = [Topology::Hex, Topology::Iso, Topology::IsoHex];
    let recast = maps.iter().flat_map(|map| topologies.map(|topology| map.recast(topology)));
    beside_scalar("hex", &recast.collect::<Result<Vec<_>>>()?, Corners::Cut)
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
            rows.extend(cases("weighted", &map, &mut field_on(&map, options)?, peers)?);
        }
    }
    Ok(rows)
}

/// Each instruction set that the CPU has, beside the scalar search alone.
pub(super) fn kernels(maps: &[Map]) -> Result<Vec<Row>> {
    let (mut rows, open) = (Vec::new(), open_maps()?);
    for (kind, maps) in [("open", &open[..]), ("obstacles", maps)] {
        for map in maps {
            let (field, mut scalar) =
                (field_on(map, Options::new())?, Scalar::new(map, Corners::Cut));
            for (kernel, mut field) in field.for_each_kernel() {
                let group = format!("{kind}-{kernel}");
                rows.extend(cases(&group, map, &mut field, &mut [&mut scalar])?);
            }
        }
    }
    Ok(rows)
}

/// Mazes with the narrowest corridors, where a front is too thin for vectors.
pub(super) fn corridors(_: &[Map]) -> Result<Vec<Row>> {
    let mazes = [maps::maze(512, 1)?, maps::maze(512, 2)?, maps::maze(512, 4)?];
    beside_scalar("corridors", &mazes, Corners::Cut)
}

/// An open map and a wooded one, each at two sizes, and the time merely to fill a field of that size.
pub(super) fn scaling(_: &[Map]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for side in [512, 4096] {
        for map in [maps::open(side, Wrap::None)?, maps::blobs(side, Wrap::None, 40)?] {
            rows.extend(cases("scaling", &map, &mut field_on(&map, Options::new())?, &mut [])?);
        }
        let mut cells = vec![0_u16; (side * side) as usize];
        let fill = &mut || black_box(&mut cells).fill(u16::MAX);
        rows.push(race("scaling", &format!("{side}x{side}, only filled"), fill, &mut []));
    }
    Ok(rows)
}

/// The same small range on maps of two sizes.
pub(super) fn limit(_: &[Map]) -> Result<Vec<Row>> {
    let row = |side: u32| {
        let map = maps::open(side, Wrap::Both)?;
        let mut field = field_on(&map, Options::new().limit(10))?;
        contest("limit", &map.name, &mut field, &[Pos::new(100, 100)], &mut [])
    };
    [512, 4096].into_iter().map(row).collect()
}

pub(super) fn open_maps() -> Result<Vec<Map>> {
    let both = |side| [Wrap::None, Wrap::Both].map(|wrap| maps::open(side, wrap));
    [128, 256, 512, 1024].into_iter().flat_map(both).collect()
}

pub(super) fn field_on(map: &Map, options: Options) -> Result<Field> {
    Ok(forced(Field::compute(map.grid(), Tiles::default(), options.obstacles(&map.obstacles))?))
}

fn beside_scalar(group: &str, maps: &[Map], corners: Corners) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for map in maps {
        let mut field = field_on(map, Options::new().corners(corners))?;
        rows.extend(cases(group, map, &mut field, &mut [&mut Scalar::new(map, corners)])?);
    }
    Ok(rows)
}

/// The rows of one map: from 1 source and from 64.
fn cases(
    group: &str,
    map: &Map,
    field: &mut Field,
    peers: &mut [&mut dyn Peer],
) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (count, sources) in [(1, "1 source"), (64, "64 sources")] {
        let case = format!("{}, {sources}", map.name);
        rows.push(contest(group, &case, field, &map.sources(count), peers)?);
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
        if let Err(reason) = peer.prepare(tiles, farthest) {
            eprintln!("{case}: {} is left out, as {reason}", peer.name());
            continue;
        }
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
