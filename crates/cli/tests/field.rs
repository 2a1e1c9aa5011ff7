//! `field`.

mod common;

use common::Folder;
use serde_json::json;

const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n.@.T.\n@..T.\n...TT\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("a.map", MAP);
    folder
}

#[test]
fn steps_cut_corners_and_go_row_by_row() {
    let distances = json!([0, null, 2, null, null, null, 1, 2, null, null, 2, 2, 2, null, null]);
    let expected = json!({"width": 5, "height": 3, "distances": distances});
    assert_eq!(folder().json("field a.map --from 0,0"), expected);
}

#[test]
fn every_source_counts() {
    let report = folder().run("field a.map --from 0,0 --from 4,1");
    assert_eq!(report, "5x3: 9 tiles reached, the farthest in 2 steps\n0.2.1\n.12.0\n222..\n");
}

#[test]
fn step_costs_and_the_corner_rule_can_be_chosen() {
    let folder = folder();
    let corner = |options| {
        folder.json(&format!("field a.map --from 0,0 {options}"))["distances"][12].clone()
    };
    assert_eq!(corner("--step-costs 10,14"), 28);
    assert_eq!(corner("--corners one-open"), json!(null));
    let report = folder.run("field a.map --from 2,0 --step-costs 2,3 --corners both-open");
    assert_eq!(report, "5x3: 6 tiles reached, the farthest at a cost of 7\n..0..\n.42..\n754..\n");
}

#[test]
fn a_map_from_windows_reads_the_same() {
    let folder = folder();
    folder.write("carte d'été.txt", format!("\u{feff}{}\r\n", MAP.replace('\n', "\r\n")));
    let clean = folder.json("field a.map --from 0,0");
    assert_eq!(folder.json("field carte%20d'été.txt --from 0,0"), clean);
}

#[test]
fn the_picture_has_a_pixel_for_each_tile() {
    let folder = folder();
    folder.run("field a.map --from 0,0 --png a.png");
    // The source, a wall, two distances and a tile that is cut off.
    assert_eq!(folder.picture("a.png"), "abcbd\nbecbd\ncccbb\n");
}

#[test]
fn a_wrong_source_or_a_lying_header_is_explained() {
    let folder = folder();
    folder.fails("field a.map --from 5,0", 1, &["a.map: (5, 0) is off this 5x3 map"]);
    folder.fails("field a.map --from 5", 2, &["two whole numbers"]);
    folder.fails("field a.map", 2, &["--from"]);
    folder.write("tall.map", MAP.replace("height 3", "height 50000000"));
    folder.fails("field tall.map --from 0,0", 1, &["tall.map", "3 rows"]);
}

#[test]
fn swimming_is_refused_on_a_moving_ai_map() {
    for command in ["field a.map --from 0,0", "route a.map --from 0,0 --to 2,0", "regions a.map"] {
        folder().fails(&format!("{command} --swim"), 1, &["a.map: --swim is for Globulation 2"]);
    }
}
