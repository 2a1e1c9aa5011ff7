//! The conversions beside the neighbours, distances and coordinates of `hexx` itself.

use std::collections::BTreeSet;

use grid::{Grid, Hex, Layout, Pos, Stagger, Tiling, Topology, Wrap};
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

#[test]
fn each_layout_has_the_neighbours_of_its_offset_coordinates() {
    let layouts = [
        (Stagger::OddRows, OffsetHexMode::Odd, HexOrientation::Pointy),
        (Stagger::EvenRows, OffsetHexMode::Even, HexOrientation::Pointy),
        (Stagger::OddColumns, OffsetHexMode::Odd, HexOrientation::Flat),
        (Stagger::EvenColumns, OffsetHexMode::Even, HexOrientation::Flat),
    ];
    for (stagger, mode, orientation) in layouts {
        for wrap in [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both] {
            let layout = Layout::new(6, 8, Tiling::hex(stagger), wrap).unwrap();
            let own = Grid::new(6, 8, Topology::Square4, wrap).unwrap();
            let layer = layout.layer(&own.tiles().collect::<Vec<_>>()).unwrap();
            for tile @ Pos { x, y } in own.tiles() {
                let pos = layout.pos(x, y);
                assert_eq!((layout.column_row(pos), layer.get(pos)), ((x, y), Some(&tile)));
                let theirs =
                    Hex::from_offset_coordinates([x, y], mode, orientation).all_neighbors();
                let theirs = theirs.map(|hex| hex.to_offset_coordinates(mode, orientation));
                let theirs = theirs.into_iter().filter_map(|[x, y]| own.normalize(Pos::new(x, y)));
                let ours = layout.grid().neighbours(pos).map(|next| layout.column_row(next).into());
                assert_eq!(theirs.collect::<BTreeSet<_>>(), ours.collect(), "{stagger:?} {wrap:?}");
            }
        }
    }
    assert!(Layout::new(5, 8, Tiling::hex(Stagger::EvenColumns), Wrap::X).is_err());
}

#[test]
fn lines_agree_where_they_meet_no_tie() {
    for grid in grids(Wrap::None) {
        for (one, other) in grid.tiles().flat_map(|one| grid.tiles().map(move |to| (one, to))) {
            let [from, to] = [one, other].map(|pos| grid.to_hex(pos).unwrap());
            let ours = grid.line(one, other).map(|pos| grid.to_hex(pos).unwrap());
            assert!(grid.distance(one, other).is_multiple_of(2) || ours.eq(from.line_to(to)));
        }
    }
}
