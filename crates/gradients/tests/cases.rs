//! Small maps with known answers, each for a kind of fault that distance fields are prone to.

use gradients::{
    Corners, Edit, Error, Field, Grid, GridError, Layer, Options, Pos, Rect, Sources, TileSet,
    Topology, Wrap,
};

const ORIGIN: Pos = Pos::new(0, 0);

fn flat(width: u32, height: u32) -> Grid {
    Grid::new(width, height, Topology::Square4, Wrap::None).unwrap()
}

/// The field of a picture with `S` for sources and `#` for obstacles.
fn field(picture: &str, topology: Topology, options: Options) -> Field {
    let map = Layer::parse(picture, topology, Wrap::None).unwrap();
    let (sources, walls) = (map.select(|&c| c == 'S'), map.select(|&c| c == '#'));
    Field::compute(map.grid(), &sources, options.obstacles(&walls)).unwrap()
}

fn plain(picture: &str) -> Field {
    field(picture, Topology::Square4, Options::new())
}

#[test]
fn sources_read_zero() {
    let corridor = plain("S....");
    assert_eq!(corridor.to_string(), "01234\n");
    assert_eq!(corridor.path(Pos::new(4, 0)).map(|pos| pos.x).collect::<Vec<_>>(), [4, 3, 2, 1, 0]);
    assert_eq!(plain(".#.\n#S#\n.#.").to_string(), "...\n.0.\n...\n");
}

#[test]
fn a_source_on_an_obstacle_spreads() {
    let field = Field::compute(flat(3, 1), ORIGIN, Options::new().obstacles(ORIGIN)).unwrap();
    assert_eq!(field.to_string(), "012\n");
}

#[test]
fn a_tie_for_the_nearest_source_goes_right_before_left() {
    let field = plain("S.....S");
    assert_eq!(field.to_string(), "0123210\n");
    let nearest: Vec<_> = field.grid().tiles().map(|pos| field.nearest(pos).unwrap().x).collect();
    assert_eq!(nearest, [0, 0, 0, 6, 6, 6, 6]);
}

#[test]
fn fleeing_backs_into_a_corner_only_if_there_is_nowhere_better() {
    for (length, values, step) in [(12, [-12, -7, -9, -14], 0), (30, [-17, -22, -27, -32], 2)] {
        let (grid, options) = (flat(length, 1), Options::new().step_costs(5, 5));
        let threat = Field::compute(grid, Pos::new(2, 0), options).unwrap();
        let flee = Field::compute(grid, Sources::fleeing(&threat, 120), options).unwrap();
        assert_eq!([0, 1, 2, 3].map(|x| flee.signed(Pos::new(x, 0)).unwrap()), values);
        assert_eq!(flee.downhill(Pos::new(1, 0)), Some(Pos::new(step, 0)));
    }
}

#[test]
fn slow_terrain_is_crossed_or_avoided() {
    for (water, expected) in [(5_u8, 4), (0, 4), (2, 3)] {
        let field =
            field("S..\n...", Topology::Square4, Options::new().terrain(&[1, water, 1, 1, 1, 1]));
        assert_eq!(field.get(Pos::new(2, 0)), Some(expected));
    }
}

#[test]
fn dearer_diagonals_keep_a_straight_path_straight() {
    let grid = Grid::new(5, 5, Topology::Square8, Wrap::None).unwrap();
    let field = Field::compute(grid, ORIGIN, Options::new().step_costs(10, 14)).unwrap();
    assert_eq!(field.get(Pos::new(4, 2)), Some(48));
    assert_eq!(field.path(Pos::new(4, 0)).map(|pos| pos.y).collect::<Vec<_>>(), [0; 5]);
}

#[test]
fn corners_are_cut_as_far_as_the_rule_allows() {
    let rules = [Corners::Cut, Corners::OneOpen, Corners::BothOpen];
    let across = |picture| {
        rules.map(|rule| {
            field(picture, Topology::Square8, Options::new().corners(rule)).get(Pos::new(1, 1))
        })
    };
    assert_eq!(across("S#\n.."), [Some(1), Some(1), Some(2)]);
    assert_eq!(across("S#\n#."), [Some(1), None, None]);
}

#[test]
fn a_door_closes_and_opens() {
    let (mut field, door) = (plain("S#.\n.#.\n..."), Rect::square(Pos::new(1, 2), 1));
    assert_eq!(field.get(Pos::new(2, 0)), Some(6));
    field.repair([Edit::Block(door)]).unwrap();
    assert_eq!((field.get(Pos::new(2, 0)), &field), (None, &plain("S#.\n.#.\n.#.")));
    field.repair([Edit::Unblock(door)]).unwrap();
    assert_eq!((field.get(Pos::new(2, 0)), &field), (Some(6), &plain("S#.\n.#.\n...")));
}

#[test]
fn a_large_unit_takes_the_wide_way() {
    let picture = "S....\n..#..\n..#..\n..#..\n.....\n.....";
    let steps = |side| {
        field(picture, Topology::Square4, Options::new().unit_size(side)).get(Pos::new(3, 0))
    };
    assert_eq!([1, 2, u32::MAX].map(steps), [Some(3), Some(11), None]);
}

#[test]
fn step_counts_on_a_large_map_agree_with_a_search_by_cost() {
    let sources = [Pos::new(700, 300), Pos::new(9, 1000)];
    let woods = |Pos { x, y }| (x * 7 + y * y) % 9 == 0;
    for options in [Options::new(), Options::new().obstacles(&woods)] {
        let [steps, costs] = [options, options.step_costs(2, 2)]
            .map(|options| Field::compute(flat(1111, 1100), &sources, options).unwrap());
        let doubled = steps.distances().iter().map(|steps| Some(2 * steps?));
        assert!(doubled.eq(costs.distances().iter()));
    }
}

#[test]
fn a_path_of_over_65_535_steps_is_counted_in_full() {
    let grid = flat(401, 401);
    let is_wall = |Pos { x, y }| y % 2 == 1 && x != if y % 4 == 1 { 400 } else { 0 };
    let (end, door) = (Pos::new(400, 400), Rect::square(Pos::new(400, 201), 1));
    let mut field = Field::compute(grid, ORIGIN, Options::new().obstacles(&is_wall)).unwrap();
    assert_eq!(field.get(end), Some(80_800));

    // The same length comes about by repair, from a field that was short enough for 16 bits.
    field.repair([Edit::Block(door)]).unwrap();
    (0..2).for_each(|_| field.recompute(ORIGIN).unwrap());
    assert_eq!(field.get(end), None);
    field.repair([Edit::Unblock(door)]).unwrap();
    assert_eq!(field.get(end), Some(80_800));
}

#[test]
fn a_repair_that_leads_past_65_535_steps_is_counted_in_full() {
    let (door, end) = (Pos::new(150, 254), Pos::new(0, 254));
    let winding =
        |pos @ Pos { x, y }| pos == door || y % 2 == 1 && x != [511, 0][y as usize / 2 % 2];
    let mut field =
        Field::compute(flat(512, 255), ORIGIN, Options::new().obstacles(&winding)).unwrap();
    assert_eq!((field.get(door.offset(1, 0)), field.get(end)), (Some(65_511), None));
    field.repair([Edit::Unblock(Rect::square(door, 1))]).unwrap();
    assert_eq!(field.get(end), Some(65_662));
}

#[test]
fn a_source_with_a_starting_value_leaves_no_trace() {
    let (grid, pos) = (flat(40, 40), Pos::new(39, 39));
    let mut field = Field::compute(grid, ORIGIN, Options::new()).unwrap();
    field.repair([Edit::AddSource(pos, 77)]).unwrap();
    assert_eq!(field.get(pos), Some(77));
    field.repair([Edit::RemoveSource(pos)]).unwrap();
    assert_eq!(field, Field::compute(grid, ORIGIN, Options::new()).unwrap());
}

#[test]
fn a_distance_past_32_bits_is_an_error_unless_a_cheaper_way_exists() {
    let dear = Options::new().step_costs(u16::MAX, u16::MAX);
    let mut field = plain("..S");
    assert_eq!(field.update(ORIGIN, dear.terrain(&[u16::MAX; 3])), Err(Error::Overflow));
    assert_eq!(field.to_string(), "210\n");
    field.update(ORIGIN, dear.terrain(&[u16::MAX; 3]).limit(u32::MAX - 1)).unwrap();
    assert_eq!(field.get(Pos::new(1, 0)), Some(65_535 * 65_535));

    let sources = [(ORIGIN, 500_000), (Pos::new(2, 0), 0)];
    field.update(Sources::valued(&sources), dear.terrain(&[u16::MAX; 3])).unwrap();
    assert_eq!(field.get(Pos::new(1, 0)), Some(65_535 * 65_535));
    let flee = Field::compute(field.grid(), Sources::fleeing(&field, 120), dear);
    assert_eq!(flee, Err(Error::TooLow));
}

#[test]
fn every_form_of_input_gives_the_same_field() {
    let (grid, expected) = (flat(3, 1), plain(".S."));
    let middle = [Pos::new(1, 0)];
    let (set, test) = (TileSet::from_tiles(grid, middle), |pos: Pos| pos.x == 1);
    let forms: [Sources; 4] =
        [(&middle).into(), (&set).into(), (&[false, true, false]).into(), (&test).into()];
    for sources in forms {
        assert_eq!(
            Field::compute(grid, sources, Options::new().terrain(&|_| 1)).unwrap(),
            expected
        );
    }
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let (mut field, outside, options) = (plain("S.."), Pos::new(3, 0), Options::new());
    let other = TileSet::new(flat(1, 3));
    let errors = [
        field.recompute(outside),
        field.update(ORIGIN, options.obstacles(&other)),
        field.update(ORIGIN, options.terrain(&[1_u8; 2])),
        field.update(ORIGIN, options.step_costs(0, 1)),
        field.update(ORIGIN, options.unit_size(0)),
    ];
    let messages = [
        "(3, 0) is off the map",
        "the map is 3x1, but the tiles given are of one of 1x3",
        "the map has 3 tiles, but 2 values were given",
        "a step must cost at least 1",
        "a unit must be at least 1 tile wide",
    ];
    assert_eq!(errors.map(|result| result.unwrap_err().to_string()), messages);
    let edits = [Edit::Block(Rect::square(ORIGIN, 9)), Edit::AddSource(outside, 0)];
    assert_eq!(field.repair(edits), Err(GridError::OffMap(outside).into()));
    field.recompute(ORIGIN).unwrap();
    assert_eq!(field.to_string(), "012\n");
}

#[test]
fn new_options_keep_the_sources_and_their_values() {
    let grid = Grid::new(6, 3, Topology::Square8, Wrap::None).unwrap();
    let sources = [(ORIGIN, -4), (Pos::new(5, 2), 3)];
    let sources = Sources::valued(&sources);
    let mut field = Field::compute(grid, sources, Options::new().unit_size(2)).unwrap();
    for options in [Options::new().terrain(&[3_u8; 18]), Options::new().unit_size(2)] {
        field.update_options(options).unwrap();
        assert_eq!(field, Field::compute(grid, sources, options).unwrap());
    }
}
