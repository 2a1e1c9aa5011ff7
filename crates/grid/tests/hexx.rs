//! The conversions beside the neighbours, distances and coordinates of `hexx` itself.

use std::collections::BTreeSet;

use grid::{Grid, Hex, Pos, Topology, Wrap};
use hexx::{DoubledHexMode, HexOrientation, OffsetHexMode};

fn grids(wrap: Wrap) -> [Grid; 2] {
    [Topology::Hex, Topology::IsoHex].map(|topology| Grid::new(7, 10, topology, wrap).unwrap())
}

#[test]
fn neighbours_agree_also_across_seams() {
    for grid in [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both].into_iter().flat_map(grids) {
        for pos in grid.tiles() {
            let hex = grid.to_hex(pos).unwrap();
            assert_eq!(grid.from_hex(hex), Some(pos));
            let theirs = hex.all_neighbors().into_iter().filter_map(|next| grid.from_hex(next));
            assert_eq!(theirs.collect::<BTreeSet<_>>(), grid.neighbours(pos).collect());
        }
    }
}

#[test]
fn distances_agree() {
    for grid in grids(Wrap::None) {
        for (one, other) in grid.tiles().flat_map(|one| grid.tiles().map(move |to| (one, to))) {
            let [from, to] = [one, other].map(|pos| grid.to_hex(pos).unwrap());
            assert_eq!(from.unsigned_distance_to(to), grid.distance(one, other));
        }
    }
}

#[test]
fn positions_are_the_documented_coordinates() {
    let [pointy, flat] = grids(Wrap::None);
    for pos @ Pos { x, y } in pointy.tiles() {
        let offset =
            Hex::from_offset_coordinates([x, y], OffsetHexMode::Odd, HexOrientation::Pointy);
        let doubled =
            Hex::from_doubled_coordinates([2 * x + y % 2, y], DoubledHexMode::DoubledHeight);
        assert_eq!([pointy.to_hex(pos), flat.to_hex(pos)], [Some(offset), Some(doubled)]);
    }
}

#[test]
fn what_is_no_hex_of_the_map_is_none() {
    let squares = Grid::new(7, 10, Topology::Square8, Wrap::None).unwrap();
    assert_eq!((squares.to_hex(Pos::new(0, 0)), squares.from_hex(Hex::ZERO)), (None, None));
    for grid in grids(Wrap::None) {
        assert_eq!(grid.to_hex(Pos::new(7, 0)), None);
        assert_eq!(grid.from_hex(Hex::new(i32::MAX, i32::MAX)), None);
    }
}
