//! Routes, regions and joins through the C functions, with good and bad input.
#![allow(unsafe_code)]

mod common;

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use common::{fails, grid, ok, pos};
use margrave_c::MargraveStatus::{Invalid, Null, Size};
use margrave_c::*;

const MOVEMENT: usize = size_of::<MargraveMovement>();
const TRIP: usize = size_of::<MargraveTrip>();
const ROUTE: usize = size_of::<MargraveRoute>();

/// Two halls of 3x3, with a door at (3, 1).
const HALLS: [u8; 21] = [0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0];
const DOOR: MargraveRect = MargraveRect { origin: pos(3, 1), width: 1, height: 1 };

fn among(walls: &[u8]) -> MargraveMovement {
    MargraveMovement { obstacles: walls.as_ptr(), tile_count: walls.len(), ..Default::default() }
}

fn to(goals: &[MargravePos]) -> MargraveTrip {
    MargraveTrip { goals: goals.as_ptr(), goal_count: goals.len(), ..Default::default() }
}

fn find(
    grid: MargraveGrid,
    movement: MargraveMovement,
    trip: MargraveTrip,
) -> (MargraveStatus, MargraveRoute) {
    let mut route = MargraveRoute::default();
    let (movement, trip, out) = (&raw const movement, &raw const trip, &raw mut route);
    (unsafe { margrave_route_find(grid, movement, MOVEMENT, trip, TRIP, out, ROUTE) }, route)
}

fn found(grid: MargraveGrid, movement: MargraveMovement, trip: MargraveTrip) -> MargraveRoute {
    let (status, route) = find(grid, movement, trip);
    ok(status);
    route
}

/// Going east or south costs what `context` points to, and no other way is open.
unsafe extern "C" fn slope(context: *mut c_void, from: MargravePos, to: MargravePos) -> u32 {
    let is_down = to.x + to.y > from.x + from.y;
    if is_down { unsafe { *context.cast() } } else { MARGRAVE_EDGE_CLOSED }
}

#[test]
fn each_part_of_a_movement_has_its_effect() {
    let grid = MargraveGrid { topology: MargraveTopology::Square8 as u8, ..grid(3, 3) };
    let cost = |movement| {
        let route = found(grid, MargraveMovement { tile_count: 9, ..movement }, to(&[pos(2, 2)]));
        (route.arrives == 1).then_some(route.cost)
    };
    let (plain, walled) = (MargraveMovement::default(), among(&[0, 255, 0, 0, 0, 0, 0, 0, 0]));
    let (marsh, mut toll) = ([9_u16, 2, 2, 2, 2, 2, 2, 2, 3], 10_u32);
    assert_eq!(cost(walled), Some(2));
    assert_eq!(cost(MargraveMovement { corners: 2, ..walled }), Some(3));
    assert_eq!(cost(MargraveMovement { terrain: marsh.as_ptr(), ..plain }), Some(5));
    assert_eq!(cost(MargraveMovement { straight_cost: 10, ..plain }), Some(20));
    assert_eq!(cost(MargraveMovement { straight_cost: 10, diagonal_cost: 14, ..plain }), Some(28));
    assert_eq!(cost(MargraveMovement { unit_size: 2, ..plain }), Some(1));
    let sloped = MargraveMovement { toll: Some(slope), context: (&raw mut toll).cast(), ..plain };
    assert_eq!(cost(sloped), Some(42));
    assert_eq!(
        found(grid, sloped, MargraveTrip { start: pos(1, 1), ..to(&[pos(0, 0)]) }).arrives,
        0
    );
    for (one_way, expected) in [(0, 0), (1, 2)] {
        let link = MargraveLink { from: pos(2, 2), one_way, ..Default::default() };
        let linked = MargraveMovement { links: &raw const link, link_count: 1, ..plain };
        assert_eq!(cost(linked), Some(expected));
    }
}

#[test]
fn each_part_of_a_trip_has_its_effect() {
    let route = |trip| found(grid(6, 1), among(&[0, 0, 0, 0, 1, 0]), trip);
    let (goals, mut tiles) = ([pos(5, 0), pos(3, 0), pos(2, 0)], [pos(9, 9); 3]);
    let short = route(MargraveTrip { tiles: tiles.as_mut_ptr(), tile_capacity: 2, ..to(&goals) });
    assert_eq!((short.tile_count, short.end, short.cost, short.arrives), (3, pos(2, 0), 2, 1));
    assert_eq!(tiles, [pos(0, 0), pos(1, 0), pos(9, 9)]);
    assert_eq!(route(MargraveTrip { budget: 1, ..to(&goals) }), MargraveRoute::default());
    assert_eq!(route(to(&goals[..1])), MargraveRoute::default());
    let near = route(MargraveTrip { or_nearest: 1, ..to(&goals[..1]) });
    assert_eq!((near.end, near.arrives), (pos(3, 0), 0));
}

#[test]
fn bad_movements_and_trips_are_refused() {
    let (plain, goals) = (MargraveMovement::default(), [pos(3, 0)]);
    let moving = |movement| find(grid(4, 1), movement, to(&goals)).0;
    let link = MargraveLink { to: pos(4, 0), ..Default::default() };
    let linked = MargraveMovement { link_count: 1, ..plain };
    fails(moving(among(&[0; 3])), Size, "is 3, but the map has 4");
    fails(moving(linked), Null, "`links`");
    fails(moving(MargraveMovement { links: &raw const link, ..linked }), Invalid, "off the map");
    fails(moving(MargraveMovement { corners: 3, ..plain }), Invalid, "corner rule 3");
    fails(moving(MargraveMovement { spare: [1; 2], ..plain }), Invalid, "not zeroed");
    let dear = [u16::MAX; 4];
    let dear = MargraveMovement { terrain: dear.as_ptr(), tile_count: 4, ..plain };
    fails(moving(MargraveMovement { straight_cost: u16::MAX, ..dear }), Invalid, "32 bits");

    let going = |trip| find(grid(4, 1), plain, trip).0;
    fails(going(to(&[pos(4, 0)])), Invalid, "(4, 0) is off the map");
    fails(going(MargraveTrip { start: pos(0, -1), ..to(&goals) }), Invalid, "(0, -1) is off");
    fails(going(MargraveTrip { goals: null(), ..to(&goals) }), Null, "`goals`");
    fails(going(MargraveTrip { tile_capacity: 1, ..to(&goals) }), Null, "`tiles`");
    let endless = MargraveTrip { tiles: &mut pos(0, 0), tile_capacity: usize::MAX, ..to(&goals) };
    fails(going(endless), Size, "`tiles`");
}

#[test]
fn a_finder_and_joins_follow_a_door_that_shuts() {
    let (mut shut, goals) = (HALLS, [pos(6, 0)]);
    shut[10] = 1;
    let (open, shut, trip) = (&among(&HALLS), &among(&shut), &to(&goals));
    let (mut finder, mut joins, mut cuts) = (null_mut(), null_mut(), 9);
    unsafe {
        ok(margrave_finder_new(grid(7, 3), open, MOVEMENT, &raw mut finder));
        ok(margrave_finder_place_landmarks(finder));
        ok(margrave_joins_new(grid(7, 3), open, MOVEMENT, &raw mut joins));
        let answers = || {
            let (mut route, mut reaches) = (MargraveRoute::default(), 9);
            ok(margrave_finder_find(finder, trip, TRIP, &raw mut route, ROUTE));
            ok(margrave_joins_reaches(joins, trip.start, goals[0], &raw mut reaches));
            (route.tile_count, reaches)
        };
        assert_eq!(answers(), (9, 1));
        for (origin, expected) in [(pos(3, 1), 1), (pos(0, 0), 0)] {
            let site = MargraveRect { origin, ..DOOR };
            ok(margrave_would_cut(grid(7, 3), open, MOVEMENT, site, &raw mut cuts));
            assert_eq!(cuts, expected);
        }

        fails(margrave_finder_update(finder, DOOR, &among(&[1; 3]), MOVEMENT), Size, "has 21");
        fails(margrave_joins_update(joins, DOOR, null(), MOVEMENT), Null, "`movement`");
        fails(margrave_joins_reaches(joins, pos(7, 0), pos(0, 0), &mut 0), Invalid, "off the map");
        assert_eq!(answers(), (9, 1));

        ok(margrave_finder_update(finder, DOOR, shut, MOVEMENT));
        ok(margrave_joins_update(joins, DOOR, shut, MOVEMENT));
        assert_eq!(answers(), (0, 0));
        margrave_finder_free(finder);
        margrave_joins_free(joins);
    }
}

/// The regions of the halls, and how many regions and passes there are.
fn divide(detail: *const MargraveDetail) -> (*mut MargraveRegions, [u32; 2]) {
    let (mut regions, mut region_count, mut pass_count) = (null_mut(), 0, 0);
    let (movement, size) = (&among(&HALLS), size_of::<MargraveDetail>());
    unsafe {
        ok(margrave_regions_new(grid(7, 3), movement, MOVEMENT, detail, size, &raw mut regions));
        ok(margrave_regions_count(regions, &raw mut region_count, &raw mut pass_count));
    }
    (regions, [region_count, pass_count])
}

#[test]
fn two_halls_and_a_door_are_two_regions_and_one_pass() {
    let (regions, counts) = divide(null());
    assert_eq!(counts, [2, 1]);
    let (mut region, mut pass) = (MargraveRegion::default(), MargravePass::default());
    let (region_size, pass_size) = (size_of_val(&region), size_of_val(&pass));
    unsafe {
        ok(margrave_regions_region(regions, 1, &raw mut region, region_size));
        ok(margrave_regions_pass(regions, 0, &raw mut pass, pass_size));
        fails(
            margrave_regions_region(regions, 2, &raw mut region, region_size),
            Invalid,
            "region 2",
        );
        fails(margrave_regions_pass(regions, 0, &raw mut pass, 4), Size, "size of 4");
        let at = |x, y| {
            let mut number = 9;
            ok(margrave_regions_at(regions, pos(x, y), &raw mut number));
            number
        };
        assert_eq!([at(0, 0), at(6, 2)], [0, 1]);
        assert_eq!([at(3, 0), at(7, 0)], [MARGRAVE_NO_REGION; 2]);
        assert_eq!((region.centre, region.tile_count), (pos(5, 1), 9 + at(3, 1)));
        margrave_regions_free(regions);
    }
    assert_eq!((pass.at, pass.width, pass.between, pass.one_way), (pos(3, 1), 1, [0, 1], 0));
}

#[test]
fn detail_decides_what_is_a_pass() {
    for (narrowing, fewest_tiles, expected) in [(0, 0, [2, 1]), (10, 0, [1, 0]), (0, 12, [1, 0])] {
        let (regions, counts) = divide(&MargraveDetail { narrowing, fewest_tiles });
        unsafe { margrave_regions_free(regions) };
        assert_eq!(counts, expected);
    }
}

/// The door of the halls is a zone of control, and a friend stands before it.
unsafe extern "C" fn enters_door(_: *mut c_void, _: MargravePos, to: MargravePos) -> u8 {
    (to == DOOR.origin).into()
}

unsafe extern "C" fn has_friend(_: *mut c_void, at: MargravePos) -> u8 {
    (at == pos(2, 1)).into()
}

fn finder_of_halls() -> *mut MargraveFinder {
    let (mut finder, movement) = (null_mut(), among(&HALLS));
    ok(unsafe { margrave_finder_new(grid(7, 3), &raw const movement, MOVEMENT, &raw mut finder) });
    finder
}

#[test]
fn a_trip_has_turns_bends_and_tiles_of_its_own() {
    let (halls, goal) = (among(&HALLS), [pos(6, 0)]);
    let cost = |trip| found(grid(7, 3), halls, trip).cost;
    assert_eq!([cost(to(&goal)), cost(MargraveTrip { bend_cost: 10, ..to(&goal) })], [8, 28]);
    let guards = [DOOR.origin];
    let shut = MargraveTrip { blocked: guards.as_ptr(), blocked_count: 1, ..to(&goal) };
    assert_eq!(found(grid(7, 3), halls, shut).tile_count, 0);
    fails(
        find(grid(7, 3), halls, MargraveTrip { cheapest_tile: 2, ..to(&goal) }).0,
        Invalid,
        "costs less",
    );

    let mut stages = [MargraveStage::default(); 3];
    let turns = MargraveTrip { turn_points: 3, spent_points: 1, ..to(&goal) };
    let route = found(
        grid(7, 3),
        halls,
        MargraveTrip { stages: stages.as_mut_ptr(), stage_capacity: 3, ..turns },
    );
    assert_eq!(stages.map(|it| (it.turn, it.left)), [(1, 2), (1, 1), (1, 0)]);
    assert_eq!(route.end_stage, MargraveStage { turn: 3, left: 0 });
    assert_eq!(found(grid(7, 3), halls, MargraveTrip { most_turns: 2, ..turns }).tile_count, 0);
    fails(
        find(grid(7, 3), halls, MargraveTrip { spent_points: 4, ..turns }).0,
        Invalid,
        "spent_points",
    );
    let marsh = MargraveMovement { straight_cost: 4, ..halls };
    let tiles = [0, 1].map(|it| {
        found(grid(7, 3), marsh, MargraveTrip { pay_what_is_left: it, ..turns }).tile_count
    });
    assert_eq!(tiles, [0, 9]);
}

#[test]
fn a_search_and_its_landmarks_are_spread_over_calls() {
    let (finder, goal) = (finder_of_halls(), [pos(6, 0)]);
    let trip = MargraveTrip {
        turn_points: 3,
        ends_turn: Some(enters_door),
        no_stopping: Some(has_friend),
        ..to(&goal)
    };
    let (mut route, mut done, mut bytes, mut count) = (MargraveRoute::default(), 0, null(), 0);
    unsafe {
        ok(margrave_finder_prepare(finder, 5, &raw mut done));
        assert_eq!(done, 0);
        ok(margrave_finder_prepare(finder, 5000, &raw mut done));
        assert_eq!(done, 1);
        ok(margrave_finder_save_landmarks(finder, &raw mut bytes, &raw mut count));
        let saved = std::slice::from_raw_parts(bytes, count).to_vec();
        ok(margrave_finder_load_landmarks(finder, saved.as_ptr(), count));
        fails(
            margrave_finder_load_landmarks(finder, saved.as_ptr(), count - 1),
            Invalid,
            "cut short",
        );

        ok(margrave_finder_begin(finder, &raw const trip, TRIP));
        let dones = [1, 500].map(|work| {
            ok(margrave_finder_advance(
                finder,
                work,
                &raw const trip,
                TRIP,
                &raw mut route,
                ROUTE,
                &raw mut done,
            ));
            done
        });
        margrave_finder_free(finder);
        assert_eq!((dones, route.end_stage), ([0, 1], MargraveStage { turn: 4, left: 2 }));
    }
    assert_eq!(route, found(grid(7, 3), among(&HALLS), trip));
}

#[test]
fn a_reach_lists_its_places_and_the_way_to_each() {
    let (finder, halls, mut tiles) = (finder_of_halls(), among(&HALLS), [pos(9, 9); 3]);
    let trip = MargraveTrip {
        turn_points: 2,
        most_turns: 1,
        tiles: tiles.as_mut_ptr(),
        tile_capacity: 3,
        ..to(&[])
    };
    let (mut reaches, mut route) = ([null_mut(); 2], MargraveRoute::default());
    unsafe {
        ok(margrave_reach_new(
            grid(7, 3),
            &raw const halls,
            MOVEMENT,
            &raw const trip,
            TRIP,
            &raw mut reaches[0],
        ));
        ok(margrave_finder_reach(finder, &raw const trip, TRIP, &raw mut reaches[1]));
        margrave_finder_free(finder);
        for reach in reaches {
            let (mut places, mut count) = (null(), 0);
            ok(margrave_reach_places(reach, &raw mut places, &raw mut count));
            let places = std::slice::from_raw_parts(places, count).iter();
            let expected = [(0, 0, 2), (1, 0, 1), (2, 0, 0), (0, 1, 1), (1, 1, 0), (0, 2, 0)];
            assert!(places.map(|it| (it.pos.x, it.pos.y, it.stage.left)).eq(expected));
            for (goal, count) in [(pos(5, 0), 0), (pos(2, 0), 3)] {
                ok(margrave_reach_route(reach, goal, &raw const trip, TRIP, &raw mut route, ROUTE));
                assert_eq!(route.tile_count, count);
            }
            margrave_reach_free(reach);
        }
        assert_eq!(tiles, [pos(0, 0), pos(1, 0), pos(2, 0)]);
        let mut count = 3;
        ok(margrave_route_smooth(
            grid(7, 3),
            &raw const halls,
            MOVEMENT,
            tiles.as_mut_ptr(),
            &raw mut count,
        ));
        assert_eq!(tiles[..count], [pos(0, 0), pos(2, 0)]);
        let (halls, tiles) = (&raw const halls, tiles.as_mut_ptr());
        let again = margrave_route_smooth(grid(7, 3), halls, MOVEMENT, tiles, &raw mut count);
        assert_eq!(again, MargraveStatus::Invalid, "waypoints are no route");
    }
}

#[test]
fn a_reach_without_a_budget_is_the_start_and_turns_need_points() {
    let (finder, mut reach) = (finder_of_halls(), null_mut());
    let (mut places, mut count) = (null(), 0);
    let (spent, pointless) = (to(&[]), MargraveTrip { most_turns: 1, ..to(&[]) });
    unsafe {
        let status = margrave_finder_reach(finder, &raw const pointless, TRIP, &raw mut reach);
        assert_eq!(status, MargraveStatus::Invalid);
        ok(margrave_finder_reach(finder, &raw const spent, TRIP, &raw mut reach));
        ok(margrave_reach_places(reach, &raw mut places, &raw mut count));
        assert_eq!(count, 1);
        margrave_reach_free(reach);
        margrave_finder_free(finder);
    }
}
