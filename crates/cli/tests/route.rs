//! `route`.

mod common;

use std::f64::consts::SQRT_2;

use common::Folder;
use serde_json::json;

fn folder() -> Folder {
    Folder::with_map(&["..@...@.", "..@...@.", "......@."])
}

#[test]
fn a_moving_ai_map_has_the_benchmarks_rules() {
    let path = [[1, 0], [1, 1], [1, 2], [2, 2], [3, 2], [4, 1], [5, 0]];
    let expected = json!({"path": path, "cost": 4.0 + 2.0 * SQRT_2});
    assert_eq!(folder().json("route a.map --from 1,0 --to 5,0"), expected);
    let report = "(1, 0) to (5, 0): steps 6, cost 6.83\n.S#..G#.\n.*#.*.#.\n.***..#.\n";
    assert_eq!(folder().run("route a.map --from 1,0 --to 5,0"), report);
}

#[test]
fn each_option_changes_only_its_own_rule() {
    let folder = folder();
    let cost = |options| {
        folder.json(&format!("route a.map --from 1,1 --to 3,1 {options}"))["cost"].clone()
    };
    assert_eq!(cost("--step-costs 10,14"), 40);
    assert_eq!(cost("--corners one-open"), 2.0 * SQRT_2);
    assert_eq!(cost("--corners cut --step-costs 10,14"), 28);

    let gap = Folder::with_map(&[".@", "@."]);
    let path = |rule| gap.json(&format!("route a.map --from 0,0 --to 1,1 --corners {rule}"));
    assert_eq!(path("cut")["path"], json!([[0, 0], [1, 1]]));
    assert_eq!(path("one-open")["path"], json!(null));
}

#[test]
fn turns_bends_and_other_units_change_the_route() {
    let folder = Folder::with_map(&["....", "....", "...."]);
    let route = |options| folder.json(&format!("route a.map --from 0,0 --to 3,0 {options}"));
    let by_turns = route("--points 3 --step-costs 2,3");
    assert_eq!(
        (&by_turns["turns"], &by_turns["stages"]),
        (&json!(3), &json!([[1, 3], [1, 1], [2, 1], [3, 1]]))
    );
    assert_eq!(route("--points 3 --step-costs 2,3 --any-point")["turns"], 2);
    assert_eq!(route("--avoid 1,0 --avoid 2,0 --corners cut --bend-cost 10")["cost"], 23);
    assert_eq!(route("--smooth")["waypoints"], json!([[0, 0], [3, 0]]));
    let report = folder.run("route a.map --from 0,0 --to 3,0 --points 2 --smooth");
    assert!(
        report
            .starts_with("(0, 0) to (3, 0): steps 3, cost 3, turns 2\nwaypoints: (0, 0) (3, 0)\n")
    );
}

#[test]
fn no_way_and_no_step_are_answers() {
    let folder = folder();
    assert_eq!(folder.json("route a.map --from 0,0 --to 7,0"), json!({"path": null, "cost": null}));
    assert!(folder.run("route a.map --from 0,0 --to 7,0").contains("there is no way"));
    let stay = folder.json("route a.map --from 0,0 --to 0,0");
    assert_eq!(stay, json!({"path": [[0, 0]], "cost": 0.0}));
}

#[test]
fn the_picture_tells_the_ends_the_way_and_the_ground_apart() {
    let folder = folder();
    folder.run("route a.map --from 1,0 --to 5,0 --png a.png");
    assert_eq!(folder.picture("a.png"), "abcaadca\naecaeaca\naeeeaaca\n");
    folder.fails("route a.map --from 1,0 --to 5,0 --png a.map", 1, &["also an input"]);
}

#[test]
fn wrong_ends_and_options_are_explained() {
    for (options, code, cause) in [
        ("--from -1,0 --to 0,0", 1, "a.map: (-1, 0) is off this 8x3 map"),
        ("--from 0,0 --to 0,3", 1, "a.map: (0, 3) is off this 8x3 map"),
        ("--from 2,0 --to 0,0", 1, "a.map: the start (2, 0) is on an obstacle"),
        ("--from 0,0 --to 2,1", 1, "a.map: the goal (2, 1) is on an obstacle"),
        ("--from 0,0", 2, "--to"),
        ("--from 0,0 --to 1,1 --corners none", 2, "cut, one-open, both-open"),
        ("--from 0,0 --to 1,1 --step-costs 0,1", 2, "from 1 to 65535"),
        ("--from 0,0 --to 1,1 --step-costs -1,1", 2, "from 1 to 65535"),
        ("--from 0,0 --to 1,1 --step-costs 1,65536", 2, "from 1 to 65535"),
        ("--from 0,0 --to 1,1 --step-costs 1,1.414", 2, "whole numbers"),
    ] {
        folder().fails(&format!("route a.map {options}"), code, &[cause]);
    }
}

#[test]
fn the_dearest_walk_is_counted_and_a_dearer_one_refused() {
    let folder = Folder::with_map(&[&".".repeat(65_538)]);
    let route = |to| format!("route a.map --from 0,0 --to {to},0 --step-costs 65535,65535");
    assert_eq!(folder.json(&route(65_536))["cost"], 65_536 * 65_535_u32);
    for line in [&route(65_537), "field a.map --from 0,0 --step-costs 65535,65535"] {
        folder.fails(line, 1, &["a.map", "32 bits", "--step-costs"]);
    }
}
