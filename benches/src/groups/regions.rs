//! The whole analysis of a map into regions and passes, beside one flood of it.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use gradients::Corners;
use regions::{Movement, Regions};

use crate::maps::Map;
use crate::peers::{Peer, Scalar};
use crate::report::Row;
use crate::timing::race;

/// The regions of `map`, for a unit that steps as `scalar` does.
pub fn analyse(map: &Map) -> Result<Regions> {
    Ok(Regions::new(map.grid(), Movement::new().obstacles(&map.obstacles))?)
}

pub(super) fn rows(maps: &[Map]) -> Result<Vec<Row>> {
    let row = |map: &Map| {
        let mut scalar = Scalar::new(map, Corners::Cut);
        let source = map.grid().index(map.sources(1)[0]).context("no source")?;
        scalar.run(&[source]);
        check(&analyse(map)?, &scalar, source).with_context(|| map.name.clone())?;
        let ours = &mut || _ = black_box(analyse(black_box(map)));
        let flood = &mut || scalar.run(black_box(&[source]));
        Ok(race("regions", &map.name, ours, &mut [("scalar", flood)]))
    };
    maps.iter().map(row).collect()
}

/// Passes must lead from `source` to just the tiles that the flood has reached.
fn check(regions: &Regions, flood: &Scalar, source: usize) -> Result<()> {
    let grid = regions.grid();
    let mut reached = vec![false; regions.regions().len()];
    let mut pending = Vec::from_iter(regions.region_at(grid.pos(source)));
    while let Some(region) = pending.pop() {
        if !std::mem::replace(&mut reached[region], true) {
            let passes = regions.passes().iter().filter(|pass| pass.between.contains(&region));
            pending.extend(passes.flat_map(|pass| pass.between));
        }
    }
    for (tile, pos) in grid.tiles().enumerate() {
        let ours = regions.region_at(pos).is_some_and(|region| reached[region]);
        ensure!(ours == flood.distance(tile).is_some(), "scalar and we differ at {pos}");
    }
    Ok(())
}
