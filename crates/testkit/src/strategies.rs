use std::env;
use std::ops::RangeInclusive;

use context::world::{Grid, Topology, Wrap};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// `cases` cases, or as many as `PROPTEST_CASES` says, the same on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let defaults = ProptestConfig::default();
    ProptestConfig {
        cases: if env::var_os("PROPTEST_CASES").is_some() { defaults.cases } else { cases },
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        // The default grows with the cases, and is too little for a map.
        max_shrink_iters: 20_000,
        ..defaults
    }
}

/// Every topology. They shrink to squares.
pub fn topologies() -> impl Strategy<Value = Topology> {
    use Topology::{Hex, Iso, IsoHex, Square4, Square8};
    select(&[Square4, Square8, Hex, Iso, IsoHex][..])
}

/// Grids of every topology and wrap. They shrink to small, flat and square. A staggered one that
/// wraps in y gets one more row where its height would be odd.
pub fn grids(sides: RangeInclusive<u32>) -> impl Strategy<Value = Grid> {
    let wraps = select(&[Wrap::None, Wrap::X, Wrap::Y, Wrap::Both][..]);
    (sides.clone(), sides, topologies(), wraps).prop_map(|(width, height, topology, wrap)| {
        let extra_row = if topology.is_staggered() && wrap.y() { height % 2 } else { 0 };
        Grid::new(width, height + extra_row, topology, wrap).expect("the sides suit a grid")
    })
}
