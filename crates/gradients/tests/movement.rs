//! Small maps with known answers, for fields that take a `Movement`.

use gradients::{
    Edit, Error, Field, Grid, Link, Movement, MovementError, Options, Pending, Pos, Rect, Topology,
    Wrap,
};

const ORIGIN: Pos = Pos::new(0, 0);

fn flat(width: u32, height: u32, topology: Topology) -> Grid {
    Grid::new(width, height, topology, Wrap::None).unwrap()
}

fn towards(grid: Grid, goals: &[Pos], movement: Movement) -> Field {
    Field::compute(grid, goals, Options::towards(movement)).unwrap()
}

fn columns(path: impl IntoIterator<Item = Pos>) -> Vec<i32> {
    path.into_iter().map(|pos| pos.x).collect()
}

#[test]
fn a_large_unit_reaches_a_blocking_target_alike_from_every_side() {
    let (grid, target) = (flat(11, 11, Topology::Square4), Pos::new(5, 5));
    let steps = |options: Options| {
        let field = Field::compute(grid, target, options.obstacles(target).unit_size(2)).unwrap();
        [(5, 8), (8, 5), (5, 1), (1, 5)].map(|(x, y)| field.get(Pos::new(x, y)).unwrap())
    };
    for options in [Options::new(), Options::towards(Movement::new())] {
        assert_eq!(steps(options), [3; 4]);
    }
}

#[test]
fn a_walker_pays_for_the_tile_that_it_enters() {
    let (costs, walker) = ([9_u8, 1, 1, 1, 1], Pos::new(1, 0));
    let movement = Movement::new().tile_costs(&costs);
    let field = towards(flat(5, 1, Topology::Square4), &[ORIGIN, Pos::new(4, 0)], movement);
    assert_eq!((field.get(walker), field.nearest(walker)), (Some(3), Some(Pos::new(4, 0))));

    let (costs, walker) = ([1_u8, 1, 1, 9], Pos::new(1, 1));
    let movement = Movement::new().tile_costs(&costs).step_costs(10, 14);
    let field = towards(flat(2, 2, Topology::Square8), &[ORIGIN], movement);
    assert_eq!((field.get(walker), field.downhill(walker)), (Some(14), Some(ORIGIN)));
}

#[test]
fn a_ledge_is_crossed_one_way() {
    let (grid, east) = (flat(2, 2, Topology::Square4), Pos::new(1, 0));
    let ledge = |from, to| ((from, to) != (east, ORIGIN)).then_some(0);
    let movement = Movement::new().edges(&ledge);
    assert_eq!(towards(grid, &[east], movement).get(ORIGIN), Some(1));
    assert_eq!(towards(grid, &[ORIGIN], movement).get(east), Some(3));
    assert_eq!(Field::compute(grid, east, Options::away(movement)).unwrap().get(ORIGIN), Some(3));
}

#[test]
fn a_free_link_leads_past_a_wall() {
    let stairs = [Link::both_ways(Pos::new(1, 0), Pos::new(5, 0), 0)];
    let movement = Movement::new().obstacles(Pos::new(3, 0)).links(&stairs);
    let mut field = towards(flat(7, 1, Topology::Square4), &[ORIGIN], movement);
    assert_eq!(field.to_string(), "012.212\n");
    assert_eq!(columns(field.path(Pos::new(6, 0))), [6, 5, 1, 0]);
    assert_eq!(columns(field.straight_path(Pos::new(6, 0))), [6, 5, 1, 0]);

    let mut without = field.clone();
    without.repair([Edit::RemoveLink(Link::both_ways(Pos::new(5, 0), Pos::new(1, 0), 0))]).unwrap();
    assert_eq!(without.to_string(), "012....\n");

    // The two ends must not keep each other's values alive.
    field.repair([Edit::Edge(Pos::new(1, 0), ORIGIN, None)]).unwrap();
    assert_eq!(field.to_string(), "0......\n");
}

#[test]
fn paths_look_straight() {
    let path = towards(flat(9, 9, Topology::Square4), &[ORIGIN], Movement::new())
        .straight_path(Pos::new(8, 8));
    assert_eq!(path.len(), 17);
    assert!(path.iter().all(|pos| pos.x.abs_diff(pos.y) <= 1), "{path:?}");

    let field =
        towards(flat(13, 7, Topology::Square8), &[ORIGIN], Movement::new().step_costs(10, 14));
    let path = field.straight_path(Pos::new(12, 6));
    assert_eq!(path.len(), 13);
    assert!(path.iter().all(|pos| pos.x.abs_diff(2 * pos.y) <= 1), "{path:?}");
}

#[test]
fn on_open_ground_every_path_keeps_within_a_tile_of_its_line() {
    use Topology::{Hex, Iso, IsoHex, Square4, Square8};
    for topology in [Square4, Square8, Iso, Hex, IsoHex] {
        for (straight, diagonal) in [(1, 1), (10, 14)] {
            let (grid, goal) = (flat(24, 24, topology), Pos::new(9, 10));
            let field = towards(grid, &[goal], Movement::new().step_costs(straight, diagonal));
            let place = |pos: Pos| {
                let shift = f64::from(u8::from(topology.is_staggered() && pos.y % 2 == 1)) / 2.0;
                (f64::from(pos.x - goal.x) + shift, f64::from(pos.y - goal.y))
            };
            for start in Rect::square(Pos::new(1, 1), 22).tiles(grid) {
                let (dx, dy) = place(start);
                for (x, y) in field.straight_path(start).into_iter().map(place) {
                    assert!((x * dy - y * dx).abs() <= dx.hypot(dy), "{start} on {topology:?}");
                }
            }
        }
    }
}

#[test]
fn a_slice_does_only_its_share_of_the_work() {
    let (grid, ferry) = (flat(200, 200, Topology::Square8), [Link::one_way(ORIGIN, ORIGIN, 1)]);
    let plain = Movement::new();
    for (movement, least) in
        [(plain, 10), (plain.step_costs(10, 14), 20), (plain.links(&ferry), 400)]
    {
        let mut pending = Pending::new(grid, ORIGIN, Options::towards(movement)).unwrap();
        assert!((0..least - 1).all(|_| pending.advance(100).unwrap().is_none()));
        assert_eq!(pending.finish().unwrap(), towards(grid, &[ORIGIN], movement));
    }
}

#[test]
fn links_to_nowhere_and_missing_edges_are_named_and_change_nothing() {
    let mut field = towards(flat(3, 1, Topology::Square4), &[ORIGIN], Movement::new());
    let link = Link::one_way(ORIGIN, Pos::new(i32::MAX, 0), 1);
    let off_map = Err(Error::Movement(MovementError::LinkOffMap(link)));
    assert_eq!(field.update(ORIGIN, Options::away(Movement::new().links(&[link]))), off_map);
    assert_eq!(field.repair([Edit::RemoveSource(ORIGIN), Edit::AddLink(link)]), off_map);
    let error = field.repair([Edit::Edge(ORIGIN, Pos::new(2, 0), None)]).unwrap_err();
    assert_eq!(error.to_string(), "(0, 0) and (2, 0) share no edge");
    assert_eq!(field.to_string(), "012\n");
}

#[test]
fn tolls_and_fares_past_32_bits_are_an_error() {
    let (grid, end) = (flat(3, 1, Topology::Square4), Pos::new(2, 0));
    let ferry = [Link::one_way(ORIGIN, end, u32::MAX)];
    let by_ferry = Movement::new().obstacles(Pos::new(1, 0)).links(&ferry);
    for movement in [by_ferry, Movement::new().edges(&|_, _| Some(u32::MAX))] {
        let options = Options::away(movement);
        assert_eq!(Field::compute(grid, ORIGIN, options), Err(Error::Overflow));
        let mut pending = Pending::new(grid, ORIGIN, options).unwrap();
        assert_eq!(pending.advance(u32::MAX), Err(Error::Overflow));
        assert_eq!(pending.finish(), Err(Error::Overflow));
        assert_eq!(Field::compute(grid, ORIGIN, options.limit(9)).unwrap().to_string(), "0..\n");
    }
}

#[test]
fn values_that_outgrow_the_vectors_are_counted_in_full() {
    let (grid, end) = (flat(70_000, 16, Topology::Square4), Pos::new(69_999, 0));
    let field = towards(grid, &[ORIGIN], Movement::new().step_costs(30_000, 30_000));
    assert_eq!(field.get(end), Some(69_999 * 30_000));
}
