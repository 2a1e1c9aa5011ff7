//! The maps that the searches are tried on.

use proptest::prelude::*;
use proptest::sample::select;
use routes::{Grid, Pos, Rect, Topology, Wrap};
use testkit::{Edit, Ground, grids, grounds};

/// Makes `edit`, and returns the area to tell a finder of. It sees a new unit size by itself.
pub(crate) fn apply(ground: &mut Ground, edit: Edit) -> Rect {
    let area = ground.apply(edit);
    if matches!(edit, Edit::Resize(_)) { Rect::square(Pos::default(), 0) } else { area }
}

/// Every topology and wrap, with every kind of cost.
pub(crate) fn any_world() -> impl Strategy<Value = Ground> {
    grounds(grids(1..=17))
}

/// The same, across more than one page of a search and one block of a finder's islands.
pub(crate) fn wide_world() -> impl Strategy<Value = Ground> {
    let sides = select(&[(67, 6), (5, 36), (20, 20), (64, 4)]);
    grounds((grids(2..=2), sides).prop_map(|(kind, (width, height))| {
        Grid::new(width, height, kind.topology(), kind.wrap()).unwrap()
    }))
}

/// Squares and hexes without links, on which trips are long enough to cross a prepared finder's cells.
pub(crate) fn large_world() -> impl Strategy<Value = Ground> {
    let sides = select(&[(61, 16), (17, 62), (60, 18), (46, 32)]);
    let topologies =
        select(&[Topology::Square4, Topology::Square8, Topology::Square8, Topology::Hex]);
    let grids = (grids(2..=2), topologies, sides).prop_map(|(kind, topology, (width, height))| {
        Grid::new(width, height, topology, kind.wrap()).unwrap()
    });
    (grounds(grids), select(&[1, 1, 3000])).prop_map(|(mut ground, scale)| {
        ground.links.clear();
        ground.step_costs = (ground.step_costs.0 * scale, ground.step_costs.1 * scale);
        ground
    })
}

/// Flat maps of squares with even costs, some of them longer than a word of bits.
pub(crate) fn even_world() -> impl Strategy<Value = Ground> {
    let sides = prop_oneof![(1..26_u32, 1..26_u32), Just((70, 5)), Just((5, 70))];
    let shapes = (sides, select(&[Topology::Square4, Topology::Square8, Topology::Square8]));
    let grids = shapes.prop_map(|((width, height), topology)| {
        Grid::new(width, height, topology, Wrap::None).unwrap()
    });
    let step_costs = select(&[(1, 1), (10, 14), (2, 3), (985, 1393)]);
    (grounds(grids), step_costs).prop_map(|(mut ground, step_costs)| {
        (ground.costs, ground.step_costs) = (None, step_costs);
        ground.tolls.clear();
        ground
    })
}
