//! Crowds and planners through the C functions, with good and bad input.
#![allow(unsafe_code)]

mod common;

use std::ptr::{null, null_mut};
use std::slice;

use common::{fails, grid, ok, pos};
use margrave_c::MargraveStatus::{Invalid, Null, Restore};
use margrave_c::*;

const MOVEMENT: usize = size_of::<MargraveMovement>();
const VIEW: usize = size_of::<MargraveCrowdView>();
/// What [`underway`] saved in format 1.
const SAVED: &[u8] = include_bytes!("fixtures/crowd-1.bin");

fn new_crowd(width: u32, height: u32, rules: MargraveCrowdRules) -> *mut MargraveCrowd {
    let (open, mut crowd, size) = (MargraveMovement::default(), null_mut(), size_of_val(&rules));
    ok(unsafe {
        margrave_crowd_new(
            grid(width, height),
            &raw const open,
            MOVEMENT,
            &raw const rules,
            size,
            &raw mut crowd,
        )
    });
    crowd
}

fn view(units: &[MargraveMover], goals: &[MargraveGoal]) -> MargraveCrowdView {
    MargraveCrowdView {
        units: units.as_ptr(),
        unit_count: units.len(),
        unit_size: size_of::<MargraveMover>(),
        goals: goals.as_ptr(),
        goal_count: goals.len(),
        goal_size: size_of::<MargraveGoal>(),
    }
}

fn tick(
    crowd: *mut MargraveCrowd,
    units: &[MargraveMover],
    goals: &[MargraveGoal],
) -> (MargraveStatus, Vec<MargraveStep>) {
    let (view, mut steps) = (view(units, goals), vec![MargraveStep::default(); units.len()]);
    (unsafe { margrave_crowd_tick(crowd, &raw const view, VIEW, steps.as_mut_ptr()) }, steps)
}

/// Plays so many ticks, and gives how the units were doing in the last.
fn play(
    crowd: *mut MargraveCrowd,
    units: &mut [MargraveMover],
    goals: &[MargraveGoal],
    ticks: u32,
) -> Vec<u8> {
    let mut travels = Vec::new();
    for _ in 0..ticks {
        let (status, steps) = tick(crowd, units, goals);
        ok(status);
        units.iter_mut().zip(&steps).for_each(|(unit, step)| unit.pos = step.to);
        travels = steps.iter().map(|step| step.travel).collect();
    }
    travels
}

fn unit(x: i32, goal: u32) -> MargraveMover {
    MargraveMover { id: x as u64, pos: pos(x, 0), goal, ..Default::default() }
}

fn goal(x: i32, stand: MargraveStand) -> MargraveGoal {
    let area = MargraveRect { origin: pos(x, 0), ..Default::default() };
    MargraveGoal { area, stand: stand as u8, range: 3, ..Default::default() }
}

#[test]
fn each_way_to_stand_ends_where_it_should() {
    use MargraveStand::{Around, Beside, On, WithinCircle, WithinSteps};
    let tiles = [pos(9, 0), pos(5, 0)];
    let nearest = MargraveGoal { tiles: tiles.as_ptr(), tile_count: 2, ..Default::default() };
    let stands = [(On, 8), (Beside, 7), (WithinSteps, 5), (WithinCircle, 5), (Around, 8)];
    for (goal, x) in stands.map(|(stand, x)| (goal(8, stand), x)).into_iter().chain([(nearest, 5)])
    {
        let (crowd, mut units) = (new_crowd(10, 1, MargraveCrowdRules::default()), [unit(0, 1)]);
        assert_eq!(play(crowd, &mut units, &[goal], 10), [MargraveTravel::Arrived as u8]);
        assert_eq!(units[0].pos, pos(x, 0));
        unsafe { margrave_crowd_free(crowd) };
    }
}

#[test]
fn a_unit_follows_on_anothers_heels_only_if_the_rules_and_the_paces_allow() {
    let follows = |no_following, leader: MargraveMover| {
        let crowd = new_crowd(6, 1, MargraveCrowdRules { no_following, ..Default::default() });
        let (_, steps) = tick(crowd, &[unit(0, 1), leader], &[goal(5, MargraveStand::Around)]);
        unsafe { margrave_crowd_free(crowd) };
        steps[0].moves == 1
    };
    let leader = unit(1, 1);
    assert!(follows(0, leader) && !follows(1, leader));
    assert!(!follows(0, MargraveMover { pace: 2, ..leader }));
    assert!(!follows(0, MargraveMover { holds: 1, ..leader }));
    assert!(!follows(0, MargraveMover { is_foreign: 1, ..leader }));
    assert!(!follows(0, MargraveMover { is_stepping: 1, stepping_to: pos(2, 0), ..leader }));
}

#[test]
fn an_edit_bars_only_its_own_kind() {
    let (crowd, mut kind) = (new_crowd(5, 2, MargraveCrowdRules::default()), 0);
    let walls = [0, 0, 1, 0, 0, 0, 0, 1, 0, 0];
    let (open, area) =
        (MargraveMovement::default(), MargraveRect { origin: pos(2, 0), width: 1, height: 2 });
    let walled = MargraveMovement { obstacles: walls.as_ptr(), tile_count: 10, ..open };
    ok(unsafe { margrave_crowd_add_kind(crowd, &raw const open, MOVEMENT, &raw mut kind) });
    ok(unsafe { margrave_crowd_update(crowd, area, [open, walled].as_ptr(), 2, MOVEMENT) });
    let mut units = [MargraveMover { kind, ..unit(0, 1) }, unit(1, 1)];
    let expected = [MargraveTravel::Unreachable, MargraveTravel::Arrived].map(|it| it as u8);
    assert_eq!(play(crowd, &mut units, &[goal(4, MargraveStand::On)], 5), expected);
    fails(
        unsafe { margrave_crowd_update(crowd, area, &raw const open, 1, MOVEMENT) },
        Invalid,
        "kind",
    );
    unsafe { margrave_crowd_free(crowd) };
}

#[test]
fn the_cheapest_assignment_is_not_the_nearest_first() {
    let (crowd, mut assigned) = (new_crowd(12, 1, MargraveCrowdRules::default()), [9; 3]);
    let (units, goals) =
        ([unit(4, 0), unit(7, 0), unit(11, 0)], [5, 0].map(|x| goal(x, MargraveStand::On)));
    let view = view(&units, &goals);
    ok(unsafe { margrave_crowd_assign(crowd, &raw const view, VIEW, assigned.as_mut_ptr()) });
    assert_eq!(assigned, [2, 1, 0]);
    unsafe { margrave_crowd_free(crowd) };
}

#[test]
fn bad_units_and_goals_are_refused() {
    let (crowd, here) =
        (new_crowd(4, 1, MargraveCrowdRules::default()), goal(0, MargraveStand::On));
    let refuses = |units: &[_], goal, cause| fails(tick(crowd, units, &[goal]).0, Invalid, cause);
    refuses(
        &[unit(1, 0), MargraveMover { id: 9, ..unit(1, 0) }],
        here,
        "two units stand on (1, 0)",
    );
    refuses(&[unit(1, 2)], here, "goal 2");
    refuses(&[unit(1, 1)], goal(4, MargraveStand::On), "off the map");
    refuses(&[unit(1, 1)], MargraveGoal { stand: 5, ..here }, "way to stand");
    fails(tick(crowd, &[], &[MargraveGoal { tile_count: 1, ..here }]).0, Null, "tiles");
    fails(tick(null_mut(), &[], &[]).0, Null, "crowd");
    unsafe { margrave_crowd_free(crowd) };
}

/// Two groups that have begun to change sides.
fn underway() -> (*mut MargraveCrowd, [MargraveMover; 4], [MargraveGoal; 2]) {
    let crowd = new_crowd(9, 2, MargraveCrowdRules { no_following: 1, ..Default::default() });
    let goals = [8, 0].map(|x| goal(x, MargraveStand::Around));
    let mut units = [unit(0, 1), unit(1, 1), unit(7, 2), unit(8, 2)];
    play(crowd, &mut units, &goals, 3);
    (crowd, units, goals)
}

#[test]
fn a_restored_crowd_goes_on_as_the_saved_one_and_an_old_save_opens() {
    let ((crowd, units, goals), mut bytes, mut count) = (underway(), null(), 0);
    ok(unsafe { margrave_crowd_save(crowd, &raw mut bytes, &raw mut count) });
    let saved = unsafe { slice::from_raw_parts(bytes, count) }.to_vec();

    let restore =
        |bytes: &[u8], crowd| unsafe { margrave_crowd_restore(bytes.as_ptr(), bytes.len(), crowd) };
    let (mut twin, mut old) = (null_mut(), null_mut());
    ok(restore(&saved, &raw mut twin));
    ok(restore(SAVED, &raw mut old));
    fails(restore(&saved[..count - 1], &raw mut twin), Restore, "crowd");

    let [first, second, _] = [crowd, twin, old].map(|crowd| {
        let mut units = units;
        assert_eq!(play(crowd, &mut units, &goals, 30), [MargraveTravel::Arrived as u8; 4]);
        unsafe { margrave_crowd_free(crowd) };
        units.map(|unit| unit.pos)
    });
    assert_eq!(first, second);
}

#[test]
fn a_planner_gives_its_paths_once_it_has_a_plan() {
    let (open, ends, mut planner) =
        (MargraveMovement::default(), [pos(0, 0), pos(2, 0)], null_mut());
    let new = |goals: [MargravePos; 2], planner| unsafe {
        margrave_planner_new(
            grid(3, 2),
            &raw const open,
            MOVEMENT,
            ends.as_ptr(),
            goals.as_ptr(),
            2,
            planner,
        )
    };
    fails(new([ends[0]; 2], &raw mut planner), Invalid, "two units have the goal");
    ok(new([ends[1], ends[0]], &raw mut planner));
    let (mut tiles, mut count, mut planning) = (null(), 0, MargravePlanning::default());
    let mut path =
        |unit| unsafe { margrave_planner_path(planner, unit, &raw mut tiles, &raw mut count) };
    fails(path(0), Invalid, "no plan");
    ok(unsafe {
        margrave_planner_advance(planner, 5000, &raw mut planning, size_of_val(&planning))
    });
    assert_eq!((planning.is_solved, planning.lower_bound), (1, 4));
    fails(path(2), Invalid, "no unit 2");
    ok(path(1));
    let path = unsafe { slice::from_raw_parts(tiles, count) };
    assert_eq!((path[0], path[count - 1]), (ends[1], ends[0]));
    unsafe { margrave_planner_free(planner) };
}
