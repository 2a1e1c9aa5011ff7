//! Closed forms against searches and tile-by-tile scans.

use std::collections::BTreeSet;

use grid::{Grid, GridError, Layer, Pos, Rect, TileSet, Topology, Wrap};
use proptest::prelude::*;
use testkit::{grids, oracle, seeded};

fn search(grid: Grid, start: Pos) -> Layer<Option<u32>> {
    let steps = oracle::relax([(start, 0)], |pos| grid.neighbours(pos).map(|next| (next, 1)));
    Layer::from_fn(grid, |pos| steps.get(&pos).map(|&steps| steps as u32))
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn distance_equals_a_search(grid in grids(2..=11), start in 0..200usize) {
        let start = grid.pos(start % grid.area());
        prop_assert_eq!(search(grid, start), Layer::from_fn(grid, |pos| Some(grid.distance(start, pos))));
    }

    #[test]
    fn rings_and_ranges_hold_the_tiles_at_their_distance(
        grid in grids(1..=11), centre in 0..200usize, radius in prop_oneof![4 => 0..14_u32, 1 => any::<u32>()],
    ) {
        let centre = grid.pos(centre % grid.area());
        let sorted = |tiles: &mut dyn Iterator<Item = Pos>| {
            let mut tiles: Vec<_> = tiles.collect();
            tiles.sort_unstable();
            tiles
        };
        let steps = |&tile: &Pos| grid.distance(centre, tile);
        let ring = sorted(&mut grid.tiles().filter(|tile| steps(tile) == radius));
        let range = sorted(&mut grid.tiles().filter(|tile| steps(tile) <= radius));
        prop_assert_eq!(sorted(&mut grid.ring(centre, radius)), ring);
        prop_assert_eq!(sorted(&mut grid.range(centre, radius)), range);
    }

    #[test]
    fn a_line_is_a_shortest_walk_and_the_same_both_ways(grid in grids(2..=11), ends: [u8; 2]) {
        let [from, to] = ends.map(|end| grid.pos(usize::from(end) % grid.area()));
        let line: Vec<_> = grid.line(from, to).collect();
        prop_assert_eq!((line[0], line.last(), line.len() as u32), (from, Some(&to), grid.distance(from, to) + 1));
        prop_assert!(line.windows(2).all(|step| grid.neighbours(step[0]).any(|next| next == step[1])));
        prop_assert!(grid.line(to, from).eq(line.into_iter().rev()));
    }

    #[test]
    fn touching_is_mutual(grid in grids(2..=11)) {
        for pos in grid.tiles() {
            prop_assert!(grid.neighbours(pos).all(|next| grid.neighbours(next).any(|back| back == pos)));
        }
    }

    #[test]
    fn a_rectangle_covers_its_wrapped_tiles_once(
        grid in grids(2..=11), x in -15..15, y in -15..15, width in 0..15, height in 0..15,
    ) {
        let rect = Rect::new(Pos::new(x, y), width as u32, height as u32);
        let drawn = (0..width).flat_map(|dx| (0..height).map(move |dy| Pos::new(x + dx, y + dy)));
        let expected: BTreeSet<_> = drawn.filter_map(|pos| grid.normalize(pos)).collect();
        let mut set = TileSet::new(grid);
        set.insert_rect(rect);
        prop_assert_eq!(rect.tiles(grid).count(), expected.len());
        prop_assert_eq!(set.count_in(rect), expected.len());
        prop_assert_eq!(&rect.tiles(grid).collect::<BTreeSet<_>>(), &expected);
        prop_assert_eq!(&set.iter().collect::<BTreeSet<_>>(), &expected);
        prop_assert!(grid.tiles().all(|pos| rect.contains(grid, pos) == expected.contains(&pos)));
    }

    #[test]
    fn wild_positions_stay_on_the_map(grid in grids(2..=11), x: i32, y: i32, side: u32) {
        let pos = Pos::new(x, y);
        let rect = Rect::square(pos, side).padded(side);
        prop_assert!(rect.tiles(grid).chain(grid.neighbours(pos)).all(|tile| grid.normalize(tile) == Some(tile)));
        prop_assert_eq!(grid.distance(pos, rect.centre()), grid.distance(rect.centre(), pos));
    }
}

#[test]
fn hex_rings_hold_6_and_12_tiles() {
    for topology in [Topology::Hex, Topology::IsoHex] {
        let steps = search(Grid::new(21, 21, topology, Wrap::None).unwrap(), Pos::new(10, 10));
        assert_eq!([1, 2].map(|ring| steps.select(|&d| d == Some(ring)).len()), [6, 12]);
    }
}

#[test]
fn a_diagonal_passes_between_two_edge_neighbours() {
    for (topology, row) in [(Topology::Square8, 4), (Topology::Iso, 4), (Topology::Iso, 5)] {
        let grid = Grid::new(10, 10, topology, Wrap::None).unwrap();
        let around: Vec<_> = grid.neighbours(Pos::new(4, row)).collect();
        for i in 0..4 {
            let beside: Vec<_> = grid.neighbours(around[4 + i]).take(4).collect();
            assert!(beside.contains(&around[i]) && beside.contains(&around[(i + 1) % 4]));
        }
    }
}

#[test]
fn pictures_print_as_they_parse() {
    let map = Layer::parse("\r\n  a b\r\n   c é\r\n", Topology::Hex, Wrap::None).unwrap();
    assert_eq!(map.to_string(), "ab\ncé\n");
    assert_eq!(map.map(|&c| if c == 'b' { 10 } else { 7 }).to_string(), " 7 10\n 7  7\n");
}

#[test]
fn impossible_shapes_are_refused() {
    let parse = |picture| Layer::parse(picture, Topology::Hex, Wrap::Y).unwrap_err();
    assert_eq!(parse(""), GridError::Size { width: 0, height: 0 });
    assert_eq!(parse("..\n."), GridError::RaggedRow { row: 1, expected: 2, found: 1 });
    assert_eq!(parse("."), GridError::OddHeight(1));
    assert!(Grid::new(u32::MAX, u32::MAX, Topology::Square8, Wrap::None).is_err());
}
