//! Small maps with known answers.

use sight::{
    Eye, Fog, Gaps, Grid, GridError, Layer, Movement, Pos, Rect, Seen, Sight, TileSet, Topology,
    View, Wrap, sees,
};

fn flat(width: u32, height: u32) -> Grid {
    Grid::new(width, height, Topology::Square8, Wrap::None).unwrap()
}

fn seen_from(grid: Grid, sight: Sight, x: i32, y: i32) -> String {
    View::new(grid, sight, Pos::new(x, y)).unwrap().to_string()
}

#[test]
fn every_tile_of_an_empty_room_sees_its_floor_and_walls_and_no_more() {
    for topology in [Topology::Square4, Topology::Square8] {
        for (width, height) in [(10, 10), (1, 1), (1, 9), (23, 2), (5, 14)] {
            let grid = Grid::new(width + 6, height + 6, topology, Wrap::None).unwrap();
            let floor = Rect::new(Pos::new(3, 3), width, height);
            let room = TileSet::from_tiles(grid, floor.padded(1).tiles(grid));
            let mut walls = room.clone();
            walls.remove_rect(floor);
            for Pos { x, y } in floor.tiles(grid) {
                assert_eq!(seen_from(grid, Sight::new().opaque(&walls), x, y), room.to_string());
            }
        }
    }
}

#[test]
fn so_does_every_tile_of_a_round_room_on_staggered_rows() {
    for topology in [Topology::Iso, Topology::Hex, Topology::IsoHex] {
        let (grid, middle) = (Grid::new(14, 26, topology, Wrap::Both).unwrap(), Pos::new(0, 1));
        let walls = TileSet::from_tiles(grid, grid.ring(middle, 3));
        let room = TileSet::from_tiles(grid, grid.range(middle, 3)).to_string();
        for Pos { x, y } in grid.range(middle, 2) {
            assert_eq!(seen_from(grid, Sight::new().opaque(&walls), x, y), room, "{topology:?}");
        }
    }
}

#[test]
fn a_diagonal_wall_is_tight_where_gaps_are_shut() {
    let wall = |pos: Pos| pos.x + pos.y == 3;
    let (sight, corner) = (Sight::new().opaque(&wall), "####\n###.\n##..\n#...\n");
    let four = Grid::new(4, 4, Topology::Square4, Wrap::None).unwrap();
    assert_eq!(seen_from(four, sight, 0, 0), corner);
    assert_eq!(seen_from(flat(4, 4), sight.gaps(Gaps::Shut), 0, 0), corner);
    assert_eq!(sees(flat(4, 4), sight, Pos::new(0, 0), Pos::new(3, 3)), Ok(true));
}

#[test]
fn sight_goes_the_short_way_round() {
    let grid = Grid::new(8, 1, Topology::Square8, Wrap::X).unwrap();
    assert_eq!(seen_from(grid, Sight::new().opaque(Pos::new(1, 0)), 0, 0), "##..####\n");
}

#[test]
fn a_thin_wall_hides_from_both_sides_but_for_its_door() {
    let wall = |one: Pos, other: Pos| (one.x, other.x) == (1, 2) && one.y != 0;
    let sight = Sight::new().edges(&wall);
    assert_eq!(seen_from(flat(4, 4), sight, 1, 3), "##..\n".repeat(4));
    assert_eq!(seen_from(flat(4, 4), sight, 2, 3), "..##\n".repeat(4));
    assert!(seen_from(flat(4, 4), sight, 0, 0).starts_with("####\n"));
}

#[test]
fn a_hill_hides_the_ground_behind_it_but_not_a_peak() {
    let ground = |pos: Pos| [0, 0, 2, 0, 0, 0, 9, 0][pos.x as usize];
    let sight = Sight::new().heights(&ground, 1);
    assert_eq!(seen_from(flat(8, 1), sight, 0, 0), "###...#.\n");
    assert_eq!(seen_from(flat(8, 1), sight, 6, 0), "########\n");
}

#[test]
fn a_scout_explores_all_that_it_can_walk_to() {
    let picture = "
        ....#.....#..
        .##.#.###.#..
        .#..#...#.#..
        .#......#.#..";
    let walls = Layer::parse(picture, Topology::Square4, Wrap::None).unwrap().select(|&c| c == '#');
    let (grid, on_foot) = (walls.grid(), Movement::new().obstacles(&walls));
    let (mut fog, mut scout) = (Fog::new(grid), Pos::new(0, 3));
    loop {
        fog.watch(0, Eye::new(scout, 1), Sight::new().opaque(&walls)).unwrap();
        let Some(goal) = fog.next_to_explore(scout, on_foot).unwrap() else { break };
        assert!(fog.seen(goal) == Seen::Never && fog.frontier(on_foot).unwrap().contains(goal));
        let is_known_ground = |&pos: &Pos| fog.seen(pos) != Seen::Never && !walls.contains(pos);
        scout = grid.neighbours(goal).find(is_known_ground).unwrap();
    }
    assert!(grid.tiles().all(|pos| fog.explored().contains(pos) == (pos.x <= 10)), "{fog}");
    assert!(fog.frontier(on_foot).unwrap().is_empty());

    fog.clear_changes();
    fog.reveal(Pos::new(12, 0)).unwrap();
    assert!(fog.changes().eq([(Pos::new(12, 0), Seen::Before)]));
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let (grid, inside, outside) = (flat(3, 3), Pos::new(1, 1), Pos::new(i32::MIN, 3));
    let short = Sight::new().opaque(&[false; 8]);
    assert_eq!(sees(grid, Sight::new(), inside, outside), Err(GridError::OffMap(outside)));
    assert_eq!(sees(grid, short, inside, inside), Err(GridError::Length { expected: 9, found: 8 }));

    let mut fog = Fog::new(grid);
    fog.watch(1, inside.into(), Sight::new()).unwrap();
    assert!(fog.watch(1, outside.into(), Sight::new()).is_err());
    assert!(fog.watch(1, inside.into(), short).is_err());
    assert!(fog.update(Rect::square(inside, 1), short).is_err());
    assert!(fog.next_to_explore(outside, Movement::new()).is_err());
    fog.update(Rect::square(outside, u32::MAX), Sight::new()).unwrap();
    assert_eq!((fog.visible().len(), fog.seen(outside)), (9, Seen::Never));

    let (peak, wild) = (|_| i32::MAX, Eye::from(inside).cone(i32::MIN, 359));
    let extreme = Sight::new().heights(&peak, u32::MAX).cover(&|_| u32::MAX, u32::MAX);
    assert_eq!(View::new(grid, extreme, wild).unwrap().count(), 9);
}
