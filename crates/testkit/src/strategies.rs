use std::ops::RangeInclusive;

use context::world::{Grid, Topology, Wrap};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// `cases` cases, the same on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    ProptestConfig { cases, rng_seed, failure_persistence, ..ProptestConfig::default() }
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
