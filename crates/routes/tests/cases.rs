//! Small maps with known answers, each put to one call and to both kinds of finder.

use std::cell::Cell;

use routes::{Corners, Error, Finder, Grid, Layer, Link, Movement, MovementError, Pos, Progress};
use routes::{Rect, Route, Topology, Trip, Turns, Wrap};

fn flat(width: u32, height: u32, topology: Topology) -> Grid {
    Grid::new(width, height, topology, Wrap::None).unwrap()
}

fn trip(start: (i32, i32), goal: (i32, i32)) -> Trip<'static> {
    Trip::new(start.into(), goal.into())
}

fn answers(grid: Grid, movement: Movement, trip: Trip) -> [Result<Option<Route>, Error>; 3] {
    let mut finder = Finder::new(grid, movement).unwrap();
    let plain = finder.find(trip).map(Option::<&_>::cloned);
    finder.place_landmarks();
    [routes::find(grid, movement, trip), plain, finder.find(trip).map(Option::<&_>::cloned)]
}

fn all(grid: Grid, movement: Movement, trip: Trip) -> [Route; 3] {
    answers(grid, movement, trip).map(|answer| answer.unwrap().unwrap())
}

fn cost(grid: Grid, movement: Movement, trip: Trip) -> u32 {
    let [once, plain, guided] = all(grid, movement, trip).map(|route| route.cost());
    assert_eq!([plain, guided], [once; 2]);
    once
}

#[test]
fn a_walker_pays_for_the_tile_that_it_enters() {
    let (movement, goals) = (Movement::new().tile_costs(&[9_u8, 1, 1, 1, 1]), [(0, 0), (4, 0)]);
    let goals = goals.map(Pos::from);
    for route in all(flat(5, 1, Topology::Square4), movement, Trip::to_any((1, 0).into(), &goals)) {
        assert_eq!((route.cost(), route.end()), (3, goals[1]));
    }
    let movement = Movement::new().tile_costs(&[1_u8, 1, 1, 9]).step_costs(10, 14);
    for route in all(flat(2, 2, Topology::Square8), movement, trip((1, 1), (0, 0))) {
        assert_eq!((route.cost(), route.tiles().len()), (14, 2));
    }
}

#[test]
fn of_two_steps_to_one_tile_across_a_seam_the_cheaper_counts() {
    let grid = Grid::new(1, 3, Topology::Square8, Wrap::X).unwrap();
    let movement = Movement::new().tile_costs(&[1_u8, 3, 1]).step_costs(2, 3);
    assert_eq!(cost(grid, movement, trip((0, 2), (0, 0))), 8);
}

#[test]
fn a_ledge_goes_one_way() {
    let ledge = |from: Pos, to: Pos| ((from, to) != ((1, 0).into(), (0, 0).into())).then_some(0);
    let (grid, movement) = (flat(2, 2, Topology::Square4), Movement::new().edges(&ledge));
    assert_eq!(cost(grid, movement, trip((0, 0), (1, 0))), 1);
    assert_eq!(cost(grid, movement, trip((1, 0), (0, 0))), 3);
}

#[test]
fn a_portal_leads_past_a_wall() {
    let portal = [Link::both_ways(Pos::new(1, 0), Pos::new(5, 0), 0)];
    let movement = Movement::new().obstacles(Pos::new(3, 0)).links(&portal);
    let grid = flat(7, 1, Topology::Square4);
    let reach = routes::reach(grid, movement, Pos::new(0, 0), 9).unwrap();
    let costs = Layer::from_fn(grid, |pos| reach.cost(pos).map_or(".".into(), |c| c.to_string()));
    assert_eq!(costs.to_string(), "012.212\n");
    for route in all(grid, movement, trip((6, 0), (0, 0))) {
        assert_eq!(route.tiles(), [6, 5, 1, 0].map(|x| Pos::new(x, 0)));
        assert_eq!(routes::smooth(grid, movement, route.tiles()).unwrap(), route.tiles());
    }
}

#[test]
fn as_near_as_can_be_does_not_arrive() {
    let ring = |pos: Pos| (pos.x - 5).abs().max((pos.y - 2).abs()) == 1;
    let (grid, movement) = (flat(7, 5, Topology::Square4), Movement::new().obstacles(&ring));
    assert_eq!(answers(grid, movement, trip((0, 2), (5, 2))), [const { Ok(None) }; 3]);
    for route in all(grid, movement, trip((0, 2), (5, 2)).or_nearest()) {
        assert_eq!((route.cost(), route.end(), route.arrives()), (3, Pos::new(3, 2), false));
    }
}

#[test]
fn of_equally_cheap_paths_one_looks_straight() {
    let octile = Movement::new().step_costs(10, 14);
    let cases = [
        (flat(9, 9, Topology::Square4), Movement::new(), (8, 8), 1, 16),
        (flat(13, 7, Topology::Square8), octile, (12, 6), 2, 144),
        (flat(13, 7, Topology::Square8), Movement::new(), (12, 6), 2, 12),
    ];
    for (grid, movement, start, slope, least) in cases {
        // Ground that costs 2 throughout has one call search, where it would else draw a line.
        for (movement, factor) in [(movement, 1), (movement.tile_costs(&|_| 2), 2)] {
            for route in all(grid, movement, trip(start, (0, 0))) {
                assert_eq!(route.cost(), least * factor);
                assert!(route.tiles().iter().all(|pos| (pos.x - slope * pos.y).abs() <= 1));
            }
        }
    }
}

#[test]
fn a_path_round_a_wall_is_straight_on_both_sides_of_its_end() {
    let wall = |pos: Pos| pos.x == 60 && pos.y < 20;
    let (walled, grid) = (Movement::new().obstacles(&wall), |kind| flat(121, 50, kind));
    for (grid, movement) in [
        (grid(Topology::Square4), walled),
        (grid(Topology::Square8), walled),
        (grid(Topology::Square8), walled.step_costs(10, 14).corners(Corners::BothOpen)),
    ] {
        for route in all(grid, movement, trip((0, 0), (120, 0))) {
            let off_line = |pos: &Pos| (pos.x.min(120 - pos.x) - 3 * pos.y).abs() / 3;
            assert!(route.tiles().iter().all(|pos| off_line(pos) <= 2), "{movement:?} {route:?}");
        }
    }
}

#[test]
fn large_units_go_round_gaps_and_reach_a_target_alike_from_every_side() {
    let wall = |pos: Pos| pos.x == 2 && (1..=3).contains(&pos.y);
    let (grid, walled) = (flat(5, 6, Topology::Square4), Movement::new().obstacles(&wall));
    assert_eq!([1, 2].map(|n| cost(grid, walled.unit_size(n), trip((0, 0), (3, 0)))), [3, 11]);

    let (grid, target) = (flat(11, 11, Topology::Square4), Pos::new(5, 5));
    for start in [(5, 8), (8, 5), (5, 1), (1, 5)] {
        let movement = Movement::new().obstacles(target).unit_size(2);
        assert_eq!(cost(grid, movement, Trip::new(start.into(), target)), 3);
    }
}

#[test]
fn smoothing_keeps_to_a_road() {
    let road = |pos: Pos| if pos.x == 0 || pos.y == 0 { 1 } else { 5 };
    let (grid, movement) = (flat(9, 9, Topology::Square4), Movement::new().tile_costs(&road));
    let [route, ..] = all(grid, movement, trip((0, 8), (8, 0)));
    let waypoints = routes::smooth(grid, movement, route.tiles()).unwrap();
    assert_eq!(waypoints, [(0, 8), (0, 0), (8, 0)].map(Pos::from));
}

#[test]
fn smoothing_keeps_the_whole_body_off_a_wall() {
    let (grid, cart) =
        (flat(8, 5, Topology::Square8), Movement::new().corners(Corners::BothOpen).unit_size(2));
    let movement = cart.obstacles(Pos::new(3, 0));
    for route in all(grid, movement, trip((0, 0), (5, 2))) {
        let waypoints = routes::smooth(grid, movement, route.tiles()).unwrap();
        assert_eq!(waypoints.len(), 3);
        // The cart has to be in row 1 before it is past column 1.
        assert!(waypoints[1].y >= waypoints[1].x, "{waypoints:?}");
    }
}

/// Two lanes of these costs from (0, 1) to the same goal, as links that cost nothing join them.
fn turns_by_lanes(lanes: [&[u8]; 2], turns: Turns) -> [(u32, i32); 3] {
    let grid = flat(20, 3, Topology::Square4);
    let cost = |pos: Pos| match (pos.x as usize, pos.y) {
        (0, _) => 1,
        (_, 1) => 0,
        (x, y) => lanes[y as usize / 2].get(x - 1).map_or(0, |&cost| cost.into()),
    };
    let ends = [0, 1].map(|lane| Pos::new(lanes[lane].len() as i32, 2 * lane as i32));
    let gates = [0, 2].map(|y| Link::one_way(Pos::new(0, 1), Pos::new(0, y), 0));
    let trip = Trip::to_any(Pos::new(0, 1), &ends).by_turns(turns);
    all(grid, Movement::new().tile_costs(&cost).links(&gates), trip)
        .map(|route| (route.turns(), route.end().y / 2))
}

#[test]
fn the_fewest_turns_are_not_the_least_cost() {
    let (grid, hills) =
        (flat(4, 2, Topology::Hex), Movement::new().tile_costs(&[1_u8, 3, 3, 3, 1, 3, 1, 2]));
    let by_turns = trip((0, 0), (3, 0)).by_turns(Turns::pay_in_full(3));
    assert_eq!(all(grid, hills, by_turns).map(|it| (it.turns(), it.cost())), [(3, 9); 3]);
    assert_eq!(cost(grid, hills, trip((0, 0), (3, 0))), 8);
    assert_eq!(turns_by_lanes([&[3, 3, 3, 3, 3, 1], &[1; 18]], Turns::pay_in_full(5)), [(4, 1); 3]);
    assert_eq!(turns_by_lanes([&[1, 3, 1, 3], &[1; 5]], Turns::pay_what_is_left(2)), [(2, 0); 3]);
}

#[test]
fn a_unit_waits_to_pass_its_friends_in_one_turn() {
    let friends = |pos: Pos| (2..4).contains(&pos.x);
    let trip = trip((0, 0), (4, 0)).by_turns(Turns::pay_in_full(3).no_stopping(&friends));
    for route in all(flat(5, 1, Topology::Square4), Movement::new(), trip) {
        let stages = route.stages().iter().map(|stage| (stage.turn, stage.left));
        assert!(stages.eq([(1, 3), (1, 2), (2, 2), (2, 1), (2, 0)]));
    }
}

#[test]
fn a_price_on_bends_leaves_one() {
    for route in
        all(flat(9, 9, Topology::Square4), Movement::new(), trip((0, 0), (8, 8)).bend_cost(1))
    {
        let bends = route.tiles().array_windows().filter(|[a, _, c]| a.x != c.x && a.y != c.y);
        assert_eq!((route.tiles().len() - 1, bends.count(), route.cost()), (16, 1, 17));
    }
}

#[test]
fn a_trip_that_does_not_hold_is_refused() {
    let (grid, step) = (flat(4, 1, Topology::Square4), trip((0, 0), (3, 0)));
    let refuses = |trip, error: Error| {
        assert_eq!(answers(grid, Movement::new(), trip), [(); 3].map(|()| Err(error.clone())));
    };
    refuses(step.by_turns(Turns::pay_in_full(0)), Error::Points { each_turn: 0, left: 0 });
    refuses(step.by_turns(Turns::pay_in_full(2).left(3)), Error::Points { each_turn: 2, left: 3 });
    refuses(step.by_turns(Turns::pay_in_full(2)).budget(5), Error::BudgetByTurns);
    refuses(step.avoiding(const { &[Pos::new(0, 1)] }), Error::OffMap(Pos::new(0, 1)));
    refuses(step.by_turns(Turns::pay_in_full(1 << 31).ended_by(&|_, _| true)), Error::Overflow);
    assert!(matches!(
        routes::find(grid, Movement::new(), step.cheapest_tile(2)),
        Err(Error::CheaperTile(_))
    ));

    let (mut finder, turns) =
        (Finder::new(grid, Movement::new()).unwrap(), Turns::pay_in_full(2).ended_by(&|_, _| true));
    finder.begin(step.by_turns(turns)).unwrap();
    assert_eq!(finder.advance(9), Err(Error::TurnsNeeded));
    assert!(
        matches!(finder.advance_by(9, turns), Ok(Progress::Done(Some(route))) if route.turns() == 3)
    );

    finder.place_landmarks();
    let saved = finder.save_landmarks();
    assert!(
        (0..saved.len())
            .all(|cut| finder.load_landmarks(&saved[..cut]) == Err(Error::NotLandmarks))
    );
    let mut other = Finder::new(flat(2, 2, Topology::Square4), Movement::new()).unwrap();
    assert_eq!(other.load_landmarks(&saved), Err(Error::OtherLandmarks { width: 4, height: 1 }));
}

#[test]
fn landmarks_of_the_first_format_load_whole() {
    let numbers = [[2, 1, 16].as_slice(), &[0; 16], &[1; 16]].concat();
    let numbers = numbers.into_iter().flat_map(u32::to_le_bytes);
    let saved: Vec<_> = b"margrave landmarks 1".iter().copied().chain(numbers).collect();
    let mut finder = Finder::new(flat(2, 1, Topology::Square4), Movement::new()).unwrap();
    finder.load_landmarks(&saved).unwrap();
    assert_eq!(finder.save_landmarks(), saved);
}

#[test]
fn ground_that_costs_2_is_read_no_more_than_ground_that_costs_1() {
    let (grid, reads) = (flat(512, 512, Topology::Square8), Cell::new(0));
    let counts = [1, 2].map(|cost| {
        let ground = |_| {
            reads.update(|reads| reads + 1);
            cost
        };
        let trip = trip((5, 5), (500, 300)).cheapest_tile(cost);
        let route = routes::find(grid, Movement::new().tile_costs(&ground), trip).unwrap();
        assert_eq!(route.unwrap().cost(), 495 * u32::from(cost));
        reads.take()
    });
    assert!(counts[0] == counts[1] && counts[0] < 1500, "{counts:?}");
}

#[test]
fn far_goals_add_no_work() {
    let wall = |pos: Pos| pos.x == 12 && pos.y < 14;
    let grid = flat(200, 200, Topology::Hex);
    let far = grid.tiles().filter(|pos| pos.y >= 100 && pos.x % 4 == 0);
    let goals: Vec<_> = far.chain([Pos::new(15, 10)]).collect();
    let mut finder = Finder::new(grid, Movement::new().obstacles(&wall)).unwrap();
    finder.begin(Trip::to_any(Pos::new(10, 10), &goals)).unwrap();
    assert!(
        matches!(finder.advance(100), Ok(Progress::Done(Some(route))) if route.end() == Pos::new(15, 10))
    );
}

#[test]
fn bad_input_and_overflow_are_errors() {
    let (grid, nowhere) = (flat(4, 1, Topology::Square4), Pos::new(4, 0));
    for trip in [trip((4, 0), (0, 0)), trip((0, 0), (4, 0))] {
        assert_eq!(
            answers(grid, Movement::new(), trip),
            [(); 3].map(|()| Err(Error::OffMap(nowhere)))
        );
    }
    let links = [Link::one_way(Pos::new(0, 0), nowhere, 1)];
    let refusal = Error::Movement(MovementError::LinkOffMap(links[0]));
    assert_eq!(Finder::new(grid, Movement::new().links(&links)).unwrap_err(), refusal);
    assert_eq!(Finder::new(grid, Movement::new()).unwrap().advance(1), Err(Error::NotBegun));

    let dear = Movement::new().tile_costs(&[u16::MAX; 4]).step_costs(u16::MAX, u16::MAX);
    assert_eq!(cost(grid, dear, trip((0, 0), (1, 0))), 65535 * 65535);
    assert_eq!(answers(grid, dear, trip((0, 0), (3, 0))), [const { Err(Error::Overflow) }; 3]);
    assert_eq!(answers(grid, dear, trip((0, 0), (3, 0)).budget(9)), [const { Ok(None) }; 3]);
    assert_eq!(routes::reach(grid, dear, Pos::new(0, 0), u32::MAX), Err(Error::Overflow));
}

#[test]
fn one_call_reads_the_trip_and_not_the_map() {
    let (grid, reads) = (flat(16384, 16384, Topology::Square8), Cell::new(0));
    let ring = |pos: Pos| {
        reads.update(|reads| reads + 1);
        (pos.x - 9000).abs().max((pos.y - 9000).abs()) == 3
    };
    let find = |trip| routes::find(grid, Movement::new().obstacles(&ring), trip).unwrap();
    assert_eq!(find(trip((8990, 9000), (9010, 9000))).unwrap().cost(), 20);
    assert_eq!(find(trip((8990, 9000), (9000, 9000))), None);
    assert_eq!(find(trip((8990, 9000), (9000, 9000)).or_nearest()).unwrap().cost(), 6);
    assert!(reads.get() < 20_000, "{reads:?}");
}

#[test]
fn a_finder_soon_gives_up_on_a_ledge_that_cannot_be_climbed() {
    let top = |pos: Pos| pos.x < 3 && pos.y < 3;
    let cliff = |from: Pos, to: Pos| (top(from) || !top(to)).then_some(0);
    let grid = flat(100, 100, Topology::Hex);
    let mut finder = Finder::new(grid, Movement::new().edges(&cliff)).unwrap();
    finder.begin(trip((50, 50), (0, 0))).unwrap();
    assert_eq!(finder.advance(200), Ok(Progress::Done(None)));
}

#[test]
fn a_warm_finder_allocates_nothing() {
    let door = Rect::square(Pos::new(20, 39), 1);
    let wall = |pos: Pos| pos.x == 20;
    let gapped = |pos: Pos| wall(pos) && pos != door.origin;
    for topology in [Topology::Square8, Topology::Hex] {
        let mut finder =
            Finder::new(flat(40, 40, topology), Movement::new().obstacles(&wall)).unwrap();
        finder.place_landmarks();
        let mut round = || {
            for walls in [Movement::new().obstacles(&gapped), Movement::new().obstacles(&wall)] {
                finder.update(door, walls).unwrap();
                assert!(finder.find(trip((0, 0), (39, 0)).or_nearest()).unwrap().is_some());
                assert!(finder.reach(Pos::new(5, 5), 7).unwrap().iter().len() > 1);
            }
        };
        round();
        assert_eq!(allocation_counter::measure(round).count_total, 0);
    }
}

#[test]
fn a_sliced_search_never_ends_with_the_route_of_another_trip() {
    let grid = Grid::new(9, 9, Topology::Square8, Wrap::None).unwrap();
    let (mut finder, start) = (Finder::new(grid, Movement::new()).unwrap(), Pos::new(0, 0));
    finder.begin(Trip::new(start, Pos::new(8, 8))).unwrap();
    assert!(finder.find(Trip::new(start, Pos::new(0, 3))).unwrap().is_some());
    assert_eq!(finder.advance(1000), Err(Error::NotBegun));
}
