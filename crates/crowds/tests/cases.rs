//! Small games with right answers.

mod game;

use crowds::{Crowd, Error, Following, Goal, Grid, Kind, Link, Movement, Pos, Range, Rect};
use crowds::{Status, Topology, Unit, Wrap};
use game::{Game, drawn};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use testkit::{Edit, Ground};

const BOTH: [Following; 2] = [Following::Allowed, Following::Forbidden];

fn open(width: u32, height: u32, topology: Topology) -> Ground {
    Ground::new(Grid::new(width, height, topology, Wrap::None).unwrap())
}

/// A wall down column `x`, with doors in these rows.
fn walled(mut ground: Ground, x: i32, doors: &[i32]) -> Ground {
    let rows = (0..ground.grid().height() as i32).filter(|y| !doors.contains(y));
    ground.walls.extend(rows.map(|y| Pos::new(x, y)));
    ground
}

fn block(x: i32, y: i32, width: i32, height: i32) -> Vec<Pos> {
    (y..y + height).flat_map(|y| (x..x + width).map(move |x| Pos::new(x, y))).collect()
}

fn statuses(game: &Game) -> Vec<Status> {
    game.steps.iter().map(|step| step.status).collect()
}

#[test]
fn three_against_three_get_through_a_door() {
    let mut game =
        Game::new(walled(open(21, 9, Topology::Square8), 10, &[4]), Following::Forbidden);
    for start in [(8, 7), (8, 2), (4, 4), (12, 6), (13, 8), (12, 4)] {
        game.add(start, |unit| {
            unit.going(Goal::around(Pos::new(if start.0 < 10 { 18 } else { 2 }, 4)))
        });
    }
    game.settle(40);
}

proptest! {
    #![proptest_config(testkit::seeded(60))]

    #[test]
    fn groups_that_meet_in_a_door_all_arrive(
        west in subsequence(block(0, 0, 10, 9), 3..=12),
        east in subsequence(block(11, 0, 10, 9), 3..=12),
        following in select(&BOTH[..]),
    ) {
        let mut game = Game::new(walled(open(21, 9, Topology::Square8), 10, &[4]), following);
        for (starts, place) in [(west, Pos::new(18, 4)), (east, Pos::new(2, 4))] {
            for start in starts {
                game.add(start, |unit| unit.going(Goal::around(place)));
            }
        }
        game.settle(150);
        let has_crossed = |unit: &Unit| {
            (unit.pos.x > 10) == (unit.goal == Some(Goal::around(Pos::new(18, 4))))
        };
        prop_assert!(game.units.iter().all(has_crossed), "{game:?}");
    }

    #[test]
    fn large_and_small_units_share_a_gate(
        starts in subsequence(block(0, 0, 3, 4), 2..=8),
        following in select(&BOTH[..]),
        topology in select(&[Topology::Square4, Topology::Square8, Topology::Hex][..]),
    ) {
        let mut game = Game::new(walled(open(21, 12, topology), 10, &[5, 6]), following);
        let large = game.add_kind(2);
        for (at, start) in starts.iter().enumerate() {
            let (x, y, kind) = (3 * start.x, 3 * start.y, [large, large, Kind::default()][at % 3]);
            let (from, to) = if at % 2 == 0 { (x, 19 - x) } else { (19 - x, x) };
            game.add((from, y), |unit| unit.of_kind(kind).going(Pos::new(to, y)));
        }
        game.settle(600);
    }
}

/// Plays until all gold is home. Each errand takes 3 ticks.
fn mine(picture: &str, following: Following, gold: u32) {
    let (mut ground, map) = drawn(picture, Topology::Square4);
    let [mines, depots] = ['$', 'D'].map(|symbol| map.select(|&c| c == symbol));
    ground.walls.extend(mines.iter().chain(depots.iter()));
    let [mine, depot] = [mines, depots].map(|tiles| Goal::any_of(tiles.iter()).beside());
    let mut game = Game::new(ground, following);
    map.select(|&c| c == 'W')
        .iter()
        .for_each(|pos| game.add(pos, |it| it.with_pace(2).going(&mine)));
    let (mut left, mut home, mut busy) = (gold, 0, vec![0_u32; game.units.len()]);
    for _ in 0..200 * gold {
        game.tick();
        for ((unit, step), busy) in game.units.iter_mut().zip(&game.steps).zip(&mut busy) {
            let is_loaded = unit.goal.as_ref() == Some(&depot);
            if step.status == Status::Arrived && step.to.is_none() && (is_loaded || left > 0) {
                (left, home) = if is_loaded { (left, home + 1) } else { (left - 1, home) };
                (*busy, unit.goal) = (4, Some(if is_loaded { &mine } else { &depot }.clone()));
            }
            *busy = busy.saturating_sub(1);
            unit.holds = *busy > 0;
        }
        if home == gold {
            return;
        }
    }
    panic!("only {home} loads came home:\n{game:?}{}", game.trail());
}

#[test]
fn workers_in_each_others_way_bring_all_gold_home() {
    let shaft = "########.W.W/$........W.D/########.W.W";
    for picture in ["$..#.WWW/.......D/$..#.W..", shaft, "#$####W../#.####WW./#......WD/######W.."]
    {
        for following in BOTH {
            mine(picture, following, 40);
        }
    }
}

#[test]
fn a_queue_of_workers_does_not_choke_a_shaft() {
    let trips = |workers, topology, following| {
        let (ground, _) = drawn("######......./............./######.......", topology);
        let mut game = Game::new(ground, following);
        let [mine, depot] = [0, 12].map(|x| Some(Goal::tile(Pos::new(x, 1))));
        (0..workers).for_each(|at| game.add((9 + at / 3, at % 3), |it| it.going(Pos::new(0, 1))));
        let mut trips = 0;
        for _ in 0..400 {
            game.tick();
            for (unit, step) in game.units.iter_mut().zip(&game.steps) {
                if step.status == Status::Arrived {
                    trips += u32::from(unit.goal == depot);
                    unit.goal.clone_from(if unit.goal == depot { &mine } else { &depot });
                }
            }
        }
        trips
    };
    for topology in [Topology::Square4, Topology::Square8] {
        for following in BOTH {
            let [two, five] = [2, 5].map(|workers| trips(workers, topology, following));
            assert!(5 * five >= 4 * two, "{two} and {five} on {topology:?}, {following:?}");
        }
    }
}

#[test]
fn an_edit_reaches_every_kind_in_one_call() {
    let (grid, walk) = (open(6, 2, Topology::Square4).grid(), Movement::new());
    let mut crowd = Crowd::new(grid, walk).unwrap();
    let large = crowd.add_kind(walk.unit_size(2)).unwrap();
    let (post, units) =
        (Pos::new(3, 0), [Unit::new(1, Pos::new(0, 0)).of_kind(large).going(Pos::new(4, 0))]);
    let (area, walk) = (Rect::square(post, 1), walk.obstacles(post));
    assert_eq!(crowd.update(area, walk), Err(Error::Movements { kinds: 2, given: 1 }));
    assert_eq!(crowd.tick(&units).unwrap()[0].status, Status::Moving);
    crowd.update(area, [walk, walk.unit_size(2)]).unwrap();
    assert_eq!(crowd.tick(&units).unwrap()[0].status, Status::Unreachable);
}

#[test]
fn the_front_rank_moves_up_so_that_all_are_in_range() {
    for (picture, range) in [("AAA.........d", 3), (".......#...../AAAAA......d./.......#.....", 2)]
    {
        for following in BOTH {
            let (ground, map) = drawn(picture, Topology::Square4);
            let foe = map.select(|&c| c == 'd').iter().next().unwrap();
            let goal = Goal::tile(foe).within(Range::Steps(range));
            let mut game = Game::new(ground, following);
            map.select(|&c| c == 'A').iter().for_each(|pos| game.add(pos, |it| it.going(&goal)));
            game.add(foe, |_| Unit::foreign(foe));
            game.settle(60);
            assert!(game.units.iter().all(|it| map.grid().distance(it.pos, foe) <= range.into()));
        }
    }
}

#[test]
fn a_group_gathers_closely_and_fills_an_area() {
    let (place, area) = (Pos::new(30, 10), Rect::square(Pos::new(26, 6), 8));
    for following in BOTH {
        for goal in [Goal::around(place), Goal::area(area)] {
            let mut game = Game::new(open(40, 21, Topology::Square4), following);
            for pos in block(0, 6, 8, 8) {
                game.add(pos, |it| it.going(&goal));
            }
            game.settle(200);
            // Only 61 tiles are within 5 steps, so 6 is the best that can be.
            let grid = game.crowd.grid();
            let is_near = |pos| grid.distance(pos, place) <= 7 || area.contains(grid, pos);
            assert!(game.units.iter().all(|unit| is_near(unit.pos)), "{game:?}");
        }
    }
}

#[test]
fn idle_units_make_way_and_come_back() {
    for following in BOTH {
        let mut game = Game::new(
            drawn("...######.../............/...######...", Topology::Square4).0,
            following,
        );
        game.add((0, 1), |unit| unit.going(Pos::new(11, 0)));
        let homes = [(3, 1), (5, 1)].map(Pos::from);
        game.add(homes[0], |unit| unit);
        game.add(homes[1], |unit| unit);
        game.settle(80);
        assert!(game.units[1..].iter().map(|unit| unit.pos).eq(homes), "{game:?}");
    }
}

#[test]
fn a_unit_goes_round_those_that_hold_their_ground() {
    // The longer line is past what a unit sees round itself.
    for length in [5, 90] {
        let mut game = Game::new(open(12, 100, Topology::Square4), Following::Allowed);
        game.add((0, 1), |unit| unit.going(Pos::new(11, 1)));
        for pos in block(5, 0, 1, length) {
            game.add(pos, Unit::holding);
        }
        game.settle(2 * length as u32 + 80);
    }
}

#[test]
fn a_blocked_unit_says_so_and_goes_on_when_it_can() {
    let mut game = Game::new(open(6, 1, Topology::Square4), Following::Allowed);
    game.add((0, 0), |unit| unit.going(Pos::new(5, 0)));
    game.add((3, 0), |unit| Unit::foreign(unit.pos));
    game.play(10, |_| false);
    assert_eq!(statuses(&game), [Status::Blocked, Status::Holding]);
    game.units.pop();
    assert_eq!(game.settle(10), 4);
}

#[test]
fn a_unit_without_a_way_says_why_and_goes_when_an_edit_opens_one() {
    let mut game = Game::new(drawn("..#../..#..", Topology::Square4).0, Following::Allowed);
    game.add((0, 0), |unit| unit.going(Pos::new(4, 0)));
    game.add((0, 1), |unit| unit.going(Pos::new(2, 1)));
    game.tick();
    assert_eq!(statuses(&game), [Status::Unreachable, Status::GoalBarred]);
    assert!(game.is_still());
    game.edit(Edit::Open(Rect::new(Pos::new(2, 0), 1, 2)));
    assert_eq!(game.settle(10), 5);
}

#[test]
fn a_unit_that_is_cut_off_waits_where_it_is() {
    for following in BOTH {
        let mut game = Game::new(open(20, 1, Topology::Square4), following);
        game.add((0, 0), |unit| unit.going(Pos::new(19, 0)));
        game.play(5, |_| false);
        game.edit(Edit::Block(Rect::square(Pos::new(15, 0), 1)));
        game.play(5, |_| false);
        assert_eq!((game.units[0].pos.x, statuses(&game)), (5, vec![Status::Unreachable]));
    }
}

#[test]
fn a_unit_walks_out_of_a_building_that_was_put_on_it() {
    let mut game = Game::new(drawn("#...", Topology::Square4).0, Following::Allowed);
    game.add((0, 0), |unit| unit.going(Pos::new(3, 0)));
    assert_eq!(game.settle(10), 4);
}

#[test]
fn a_link_carries_traffic_both_ways() {
    for following in BOTH {
        let mut ground = walled(open(9, 3, Topology::Square4), 4, &[]);
        ground.links.push(Link::both_ways(Pos::new(1, 1), Pos::new(7, 1), 0));
        let mut game = Game::new(ground, following);
        for Pos { x, y } in block(0, 0, 1, 3).into_iter().chain(block(8, 0, 1, 3)) {
            game.add((x, y), |unit| unit.going(Pos::new(8 - x, y)));
        }
        game.settle(60);
    }
}

#[test]
fn the_higher_priority_goes_first() {
    for first in [0, 1] {
        let mut game =
            Game::new(walled(open(7, 3, Topology::Square4), 3, &[1]), Following::Allowed);
        game.add((1, 1), |unit| unit.going(Pos::new(6, 1)));
        game.add((5, 1), |unit| unit.going(Pos::new(0, 1)));
        game.units[first].priority = 1;
        assert_eq!(game.play(20, |game| game.steps[first].status == Status::Arrived), Some(6));
    }
}

#[test]
fn a_quick_unit_overtakes_a_slow_one() {
    let mut game = Game::new(open(40, 3, Topology::Square4), Following::Allowed);
    game.add((0, 1), |unit| unit.going(Pos::new(38, 1)));
    game.add((3, 1), |unit| unit.with_pace(5).going(Pos::new(39, 1)));
    let trail = game.trail();
    assert!(game.play(50, |game| game.steps[0].status == Status::Arrived).is_some(), "{trail}");
}

#[test]
fn heavy_traffic_spreads_over_parallel_doors() {
    let ticks = |doors: &[i32]| {
        let mut game =
            Game::new(walled(open(60, 40, Topology::Square4), 25, doors), Following::Allowed);
        let goal = Goal::area(Rect::new(Pos::new(40, 0), 20, 20));
        for pos in block(2, 2, 16, 16) {
            game.add(pos, |it| it.going(&goal));
        }
        game.play(600, |game| game.units.iter().all(|unit| unit.pos.x > 25)).unwrap()
    };
    // The second door is on nobody's shortest way.
    let (one, two) = (ticks(&[10]), ticks(&[10, 26]));
    assert!(4 * two < 3 * one, "{one} ticks with one door and {two} with two");
}

#[test]
fn large_crowds_that_may_not_follow_get_through_one_door() {
    let mut game =
        Game::new(walled(open(41, 15, Topology::Square4), 20, &[7]), Following::Forbidden);
    for (starts, place) in [(block(8, 3, 10, 8), 34), (block(23, 3, 10, 8), 6)] {
        for pos in starts {
            game.add(pos, |it| it.going(Goal::around(Pos::new(place, 7))));
        }
    }
    // The door lets one through in every other tick at best.
    game.settle(3 * 2 * 160);
}

#[test]
fn a_unit_catches_a_target_that_moves() {
    let mut game = Game::new(open(80, 9, Topology::Square8), Following::Forbidden);
    game.add((0, 0), |unit| unit);
    game.add((30, 8), |unit| unit.with_pace(3).going(Pos::new(79, 8)));
    let caught = (0..60).any(|_| {
        game.units[0].goal = Some(Goal::tile(game.units[1].pos).beside());
        game.tick();
        game.steps[0].status == Status::Arrived
    });
    assert!(caught && game.crowd.grid().distance(game.units[0].pos, game.units[1].pos) <= 2);
}

#[test]
fn a_step_over_a_link_may_be_finished_after_the_link_has_closed() {
    let (grid, from, to) = (open(9, 1, Topology::Square4).grid(), Pos::new(0, 0), Pos::new(7, 0));
    let links = [Link::one_way(from, to, 1)];
    let mut crowd = Crowd::new(grid, Movement::new().links(&links)).unwrap();
    let unit = Unit::new(1, from).with_pace(3).going(to);
    assert_eq!(crowd.tick(std::slice::from_ref(&unit)).unwrap()[0].to, Some(to));
    crowd.update(Rect::square(from, 1), Movement::new()).unwrap();
    let units = [unit.stepping_to(to)];
    assert!((0..2).all(|_| crowd.tick(&units).is_ok()));
}

#[test]
fn bad_input_is_refused_by_name() {
    let grid = open(4, 4, Topology::Square4).grid();
    let mut crowd = Crowd::new(grid, Movement::new()).unwrap();
    let large = crowd.add_kind(Movement::new().unit_size(2)).unwrap();
    let (here, far, off) = (Pos::new(1, 1), Pos::new(2, 0), Pos::new(4, 0));
    let (one, corner) = (Unit::new(1, here), Unit::new(2, Pos::new(0, 0)));
    for (other, error) in [
        (Unit::foreign(here), Error::SharedTile(here)),
        (corner.clone().of_kind(large), Error::SharedTile(here)),
        (Unit::new(1, Pos::new(0, 0)), Error::SharedId(1)),
        (Unit::new(2, off), Error::OffMap(off)),
        (corner.clone().stepping_to(off), Error::OffMap(off)),
        (corner.clone().stepping_to(far), Error::NotAStep(corner.pos, far)),
        (corner.clone().with_pace(0), Error::NoPace(corner.pos)),
        (corner.clone().going(off), Error::GoalOffMap(off)),
        (corner.clone().going(Goal::any_of([off])), Error::GoalOffMap(off)),
        (corner.clone().going(Rect::new(off, 2, 2)), Error::GoalOffMap(off)),
        (corner.of_kind(Kind::new(2)), Error::NoSuchKind),
    ] {
        assert_eq!(crowd.tick(&[one.clone(), other]), Err(error));
    }
    assert_eq!(crowd.add_kind(Movement::new().unit_size(5)), Err(Error::TooLarge(5)));
}

#[test]
fn rivals_for_the_end_of_a_shaft_come_to_rest() {
    let picture = "...../...../##.##/##.##/##.##/##.##/##.##/##.##";
    for following in BOTH {
        let mut game = Game::new(drawn(picture, Topology::Square4).0, following);
        let [near, far] = [3, 5].map(|y| Goal::tile(Pos::new(2, y)));
        let goals = [far.clone(), near.clone().beside(), far.within(Range::Steps(1)), near];
        for (x, goal) in (0..10).zip(goals.iter().cycle()) {
            game.add((x % 5, x / 5), |unit| unit.going(goal));
        }
        let is_over = |game: &Game| game.is_still() && !statuses(game).contains(&Status::Moving);
        assert!(game.play(1500, is_over).is_some(), "{game:?}");
    }
}
