//! A place is the same on a map of any size, and in a mirror.

use std::collections::BTreeMap;

use proptest::prelude::*;
use regions::{Corners, Grid, Movement, Pos, Rect, Regions, TileSet, Topology, Wrap};
use testkit::seeded;

type Image = fn(Pos) -> Pos;

const RULES: [(Topology, Corners); 3] = [
    (Topology::Square4, Corners::Cut),
    (Topology::Square8, Corners::Cut),
    (Topology::Square8, Corners::BothOpen),
];

fn divide(
    (topology, corners): (Topology, Corners),
    (width, height): (i32, i32),
    is_wall: impl Fn(Pos) -> bool,
) -> Regions {
    let grid = Grid::new(width as u32, height as u32, topology, Wrap::None).unwrap();
    Regions::new(grid, Movement::new().obstacles(&is_wall).corners(corners)).unwrap()
}

fn counts(found: &Regions) -> (usize, usize) {
    (found.regions().len(), found.passes().len())
}

#[test]
fn a_hut_is_a_region_on_a_map_of_any_size() {
    for (rules, side) in RULES.into_iter().flat_map(|rules| [32, 64, 200].map(|side| (rules, side)))
    {
        for (hut, door) in [(8, 3), (8, 1), (5, 2), (5, 1), (6, 2), (14, 6)] {
            let is_wall = |Pos { x, y }| {
                let (x, y, inside) = (x - 10, y - 10, 1..hut - 1);
                (0..hut).contains(&x)
                    && (0..hut).contains(&y)
                    && !(inside.contains(&x) && inside.contains(&y))
                    && (x, y) != (door, 0)
            };
            let found = divide(rules, (side, side), is_wall);
            assert_eq!(counts(&found), (2, 1), "\n{found}");
            assert_eq!(found.passes()[0].at, Pos::new(10 + door, 10));
        }
    }
}

#[test]
fn every_room_of_a_colony_is_a_region() {
    for (rules, (wide, tall)) in RULES
        .into_iter()
        .flat_map(|rules| [(3, 3), (4, 3), (4, 4), (7, 5)].map(|room| (rules, room)))
    {
        // Each room has a door in every wall.
        let is_wall = |Pos { x, y }| {
            let (x, y) = (x % (wide + 1), y % (tall + 1));
            x == wide && y != 1 || y == tall && x != 1
        };
        let found = divide(rules, (9 * (wide + 1) - 1, 7 * (tall + 1) - 1), is_wall);
        assert_eq!(counts(&found), (63, 8 * 7 + 9 * 6), "\n{found}");

        // Two rows of rooms face each other across a corridor.
        for corridor in 1..=4 {
            let height = 2 * tall + 2 + corridor;
            let is_wall = |Pos { x, y }| {
                let (x, y) = (x % (wide + 1), y.min(height - 1 - y));
                y < tall && x == wide || y == tall && x != 1
            };
            let found = divide(rules, (12 * (wide + 1), height), is_wall);
            let rooms =
                (0..12).flat_map(|room| [0, height - 1].map(|y| Pos::new(room * (wide + 1), y)));
            let mut rooms: Vec<_> = rooms.filter_map(|pos| found.region_at(pos)).collect();
            rooms.sort_unstable();
            rooms.dedup();
            assert_eq!(rooms.len(), 24, "\n{found}");
        }
    }
}

#[test]
fn rooms_with_thin_walls_are_regions() {
    let toll = |from: Pos, to: Pos| {
        let is_wall =
            from.x / 4 != to.x / 4 && from.y % 4 != 1 || from.y / 4 != to.y / 4 && from.x % 4 != 2;
        (!is_wall).then_some(0)
    };
    let grid = Grid::new(24, 20, Topology::Square4, Wrap::None).unwrap();
    assert_eq!(counts(&Regions::new(grid, Movement::new().edges(&toll)).unwrap()), (30, 49));
}

/// Walls and boulders on 40 by 30 tiles.
fn lands() -> impl Strategy<Value = TileSet> {
    let sizes = prop_oneof![
        (1..14_u32, 1..3_u32),
        (1..3_u32, 1..14_u32),
        (1..7_u32, 1..7_u32),
        Just((1, 1))
    ];
    prop::collection::vec(((0..40, 0..30), sizes), 0..70).prop_map(|blocks| {
        let mut walls = TileSet::new(Grid::new(40, 30, Topology::Square4, Wrap::None).unwrap());
        for (origin, (width, height)) in blocks {
            walls.insert_rect(Rect::new(origin.into(), width, height));
        }
        walls
    })
}

/// The tiles of `one` that are not in the region which most of their region's images are in.
fn strays(one: &Regions, other: &Regions, image: impl Fn(Pos) -> Pos) -> Vec<Pos> {
    let pair = |pos| (one.region_at(pos), other.region_at(image(pos)));
    let mut shared = BTreeMap::new();
    one.grid().tiles().for_each(|pos| *shared.entry(pair(pos)).or_insert(0) += 1);
    let is_stray = |&pos: &Pos| {
        let own = pair(pos);
        shared.iter().any(|(&rival, &count)| {
            rival != own && (rival.0 == own.0 || rival.1 == own.1) && count >= shared[&own]
        })
    };
    one.grid().tiles().filter(is_stray).collect()
}

/// The widths of the passes, with the sizes of the regions that they join.
fn passes(found: &Regions) -> Vec<(u32, usize, usize)> {
    let describe = |pass: &regions::Pass| {
        let [one, other] = pass.between.map(|region| found.regions()[region].tiles);
        (pass.width, one.min(other), one.max(other))
    };
    let mut passes: Vec<_> = found.passes().iter().map(describe).collect();
    passes.sort_unstable();
    passes
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_mirrored_map_has_mirrored_regions(walls in lands(), rules in prop::sample::select(&RULES)) {
        let found = divide(rules, (40, 30), |pos| walls.contains(pos));
        let images: [(_, Image); 3] = [
            ((40, 30), |pos| Pos::new(39 - pos.x, pos.y)),
            ((40, 30), |pos| Pos::new(pos.x, 29 - pos.y)),
            ((30, 40), |pos| Pos::new(pos.y, pos.x)),
        ];
        for (size, image) in images {
            let mirrored = divide(rules, size, |pos| walls.contains(image(pos)));
            prop_assert_eq!(strays(&found, &mirrored, image), [], "\n{}\n{}", found, mirrored);
            prop_assert_eq!(passes(&found), passes(&mirrored));
        }
    }

    #[test]
    fn a_map_that_is_its_own_image_is_fair_to_both_sides(
        walls in lands(), rules in prop::sample::select(&RULES), width in 79..=80,
    ) {
        let image = |pos: Pos| Pos::new(width - 1 - pos.x, pos.y);
        let found = divide(rules, (width, 30), |pos| walls.contains(pos) || walls.contains(image(pos)));
        // A door on the axis has to belong to one of its rooms.
        let is_beside_the_axis = |pos: Pos| (pos.x - image(pos).x).abs() <= 1;
        let strays = strays(&found, &found, image);
        prop_assert!(strays.iter().all(|&pos| is_beside_the_axis(pos)), "{:?}\n{}", strays, found);
        for pass in found.passes().iter().filter(|pass| (pass.at.x - image(pass.at).x).abs() > 2) {
            let is_twin = |twin: &regions::Pass| (twin.at, twin.width) == (image(pass.at), pass.width);
            prop_assert!(found.passes().iter().any(is_twin), "{:?}\n{}", pass, found);
        }
    }

    #[test]
    fn rock_around_a_map_changes_nothing(walls in lands(), rules in prop::sample::select(&RULES)) {
        let found = divide(rules, (40, 30), |pos| walls.contains(pos));
        let is_rock = |pos: Pos| walls.grid().index(pos).is_none() || walls.contains(pos);
        let larger = divide(rules, (90, 50), |pos| is_rock(pos.offset(-7, -2)));
        prop_assert_eq!(strays(&found, &larger, |pos| pos.offset(7, 2)), []);
    }
}
