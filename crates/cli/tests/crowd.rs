//! `crowd`.

mod common;

use common::Folder;
use crowds::{Grid, Movement, Plan, Pos, Topology, Wrap};
use serde_json::json;

/// A corridor with a niche, and a scenario whose lines end with these starts and goals.
fn folder(trips: &[&str]) -> Folder {
    let folder = Folder::with_map(&[".....@.", "@@.@@@@"]);
    let lines: Vec<_> = trips.iter().map(|trip| format!("0\ta.map\t7\t2\t{trip}\t9.5\n")).collect();
    folder.write("a.scen", format!("version 1\n{}", lines.concat()));
    folder
}

const MEETING: [&str; 2] = ["0 0 4 0", "4 0 0 0"];

#[test]
fn the_paths_are_lawful_and_agree_with_the_result() {
    let folder = folder(&MEETING);
    let result = folder.json("crowd a.map a.scen --agents 2 --seconds 0.2 --paths p.json");
    let expected = json!({"solved": true, "agents": 2, "sum_of_costs": 11, "makespan": 6, "lower_bound": 8, "reason": null});
    assert_eq!(result, expected);

    let paths: Vec<[(i32, i32); 7]> = serde_json::from_slice(&folder.read("p.json")).unwrap();
    let plan = Plan::new(paths.iter().map(|path| path.map(Pos::from).to_vec()).collect());
    let wall = |pos: Pos| pos.y == 1 && pos.x != 2;
    let grid = Grid::new(5, 2, Topology::Square4, Wrap::None).unwrap();
    let (west, east) = (Pos::new(0, 0), Pos::new(4, 0));
    let moves = Movement::new().obstacles(&wall).on(grid).unwrap();
    assert_eq!(
        (plan.check(&moves, &[(west, east), (east, west)]), plan.sum_of_costs()),
        (Ok(()), 11)
    );
}

#[test]
fn only_the_first_lines_count_and_a_perfect_plan_ends_the_run() {
    let report = folder(&MEETING).run("crowd a.map a.scen --agents 1 --seconds 1000");
    assert_eq!(report, "1 unit: sum of costs 4, lower bound 4, delay 0, makespan 4\n");
}

#[test]
fn no_plan_is_an_answer() {
    let cut_off = folder(&["0 0 6 0"]).run("crowd a.map a.scen --agents 1");
    assert_eq!(cut_off, "1 unit: no plan: there is no way from (0, 0) to (6, 0)\n");

    let folder = folder(&["0 0 1 0", "1 0 0 0", "2 0 2 0", "3 0 3 0", "2 1 2 1"]);
    let result = folder.json("crowd a.map a.scen --agents 5 --paths p.json");
    assert_eq!((&result["solved"], &result["sum_of_costs"]), (&json!(false), &json!(null)));
    assert_eq!(result["reason"], "the units cannot get past each other");
    assert_eq!(folder.list(), ["a.map", "a.scen"]);
}

#[test]
fn bad_input_is_refused_by_name() {
    let fails =
        |trip, words| folder(&["0 0 4 0", trip]).fails("crowd a.map a.scen --agents 2", 1, words);
    fails("0 0 3 0", &["a.scen", "two units stand on (0, 0)"]);
    fails("1 0 4 0", &["two units have the goal (4, 0)"]);
    fails("1 0 0 1", &["line 3", "the goal (0, 1) is in a wall"]);
    fails("7 0 0 0", &["line 3", "the start (7, 0) is off the map"]);
    fails("1 0 x 0", &["line 3", "\"x\" is not a whole number"]);
    fails("1 0 3", &["line 3", "9 fields"]);

    let folder = folder(&MEETING);
    folder.fails("crowd a.map a.scen --agents 3", 1, &["3 units", "has 2"]);
    folder.fails("crowd a.map a.map --agents 1", 1, &["not a Moving AI scenario"]);
    folder.fails("crowd a.map a.scen --agents 1 --seconds -1", 2, &["seconds"]);
    folder.write("b.scen", folder.read("a.scen"));
    folder.fails("crowd a.map a.scen --agents 1 --paths b.scen", 1, &["scenario", "would be lost"]);
}

#[test]
fn a_scenario_for_another_map_is_refused_but_a_map_may_be_renamed() {
    let folder = folder(&[]);
    let write = |lines: &str| folder.write("a.scen", format!("version 1\r\n{lines}"));
    let command = "crowd a.map a.scen --agents 1";
    write("0 b.map 8 2 0 0 1 0 1");
    folder.fails(command, 1, &["another map", "b.map", "8x2", "7x2"]);
    write("0 b.map 7 2 0 0 1 0 1\r\n0 b.map 7 2 0 1 1 0 1");
    folder.fails(command, 1, &["another map", "b.map", "line 3"]);
    // The trips suit, but too few of them have this map's lengths.
    let trips = |length, count| format!("0 maps/old name.map 7 2 0 0 1 0 {length}\n").repeat(count);
    for lines in [trips(1, 9), trips(3, 10)] {
        write(&lines);
        folder.fails(command, 1, &["another map", "old name.map", "give the file that name"]);
    }
    write(&trips(1, 10));
    assert_eq!(folder.json(command)["solved"], true);
}
