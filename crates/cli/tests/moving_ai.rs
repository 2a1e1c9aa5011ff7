//! Water, cliffs and scenarios, as the format's page and its maker's reader have them.

mod common;

use common::Folder;
use serde_json::json;

const LAKE: [&str; 2] = [".WWT.", "EWWgs"];

#[test]
fn water_is_crossed_from_water_only() {
    let folder = Folder::with_map(&LAKE);
    let cost = |trip| folder.json(&format!("route a.map {trip}"))["cost"].clone();
    assert_eq!(cost("--from 1,0 --to 2,1"), json!(std::f64::consts::SQRT_2));
    for trip in ["--from 0,0 --to 1,0", "--from 1,0 --to 0,0", "--from 0,1 --to 3,1"] {
        assert_eq!(cost(trip), json!(null));
    }
    assert!(folder.run("field a.map --from 1,0").ends_with(".01..\n.11..\n"));
    assert!(folder.run("field a.map --from 1,0 --from 4,0").ends_with(".01.0\n.1111\n"));
    assert!(folder.run("sight a.map --from 0,0 --radius 9").contains("@..#~\n"));
    assert_eq!(
        folder.json("inspect a.map"),
        json!({"width": 5, "height": 2, "obstacles": 5, "water": 4})
    );
}

#[test]
fn a_crowd_keeps_to_land_and_to_water() {
    let folder = Folder::with_map(&LAKE);
    let trips = ["0 0 0 1", "1 0 2 1", "3 1 1 1"].map(|trip| format!("0 a.map 5 2 {trip} 0\n"));
    folder.write("a.scen", format!("version 1\n{}", trips.concat()));
    assert_eq!(folder.json("crowd a.map a.scen --agents 2")["sum_of_costs"], 3);
    let reason = &folder.json("crowd a.map a.scen --agents 3")["reason"];
    assert_eq!(reason, "there is no way from (3, 1) to (1, 1)");

    let expected = json!({"trips": 3, "maps": [{"name": "a.map", "width": 5, "height": 2}]});
    assert_eq!(folder.json("inspect a.scen"), expected);
    folder.fails("regions a.scen", 1, &["this is a Moving AI scenario"]);
}

#[test]
fn a_cliff_is_climbed_by_its_ramp() {
    let folder = Folder::new();
    let rows = "2233\n2233\n2233\nGGGO\nGgGO\nOOOO\n";
    folder.write("a.map", format!("type octile-corner\nheight 3\nwidth 4\nmap\n{rows}"));
    let path = json!([[1, 0], [0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]);
    assert_eq!(folder.json("route a.map --from 1,0 --to 2,0")["path"], path);
    folder.write("a.scen", "version 1\n0 a.map 3 2 1 0 2 0 5\n");
    assert_eq!(folder.json("crowd a.map a.scen --agents 1")["sum_of_costs"], 5);
}
