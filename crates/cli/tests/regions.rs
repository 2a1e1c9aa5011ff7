//! `regions`.

mod common;

use common::Folder;
use serde_json::{Value, json};

fn halls() -> Folder {
    Folder::with_map(&["...@.....", ".........", "...@.....", "@@@@....."])
}

fn counts(found: &Value) -> [usize; 2] {
    ["regions", "passes"].map(|key| found[key].as_array().unwrap().len())
}

#[test]
fn two_halls_and_a_door_are_two_regions_and_one_pass() {
    let found = halls().json("regions a.map");
    assert_eq!(found["passes"], json!([{"at": [3, 1], "width": 1, "between": [0, 1]}]));
    let tiles = found["regions"].as_array().unwrap().iter().map(|region| &region["tiles"]);
    assert_eq!(tiles.filter_map(Value::as_u64).sum::<u64>(), 30);
    assert_eq!(found["regions"][0]["centre"], json!([1, 1]));

    let report = halls().run("regions a.map");
    assert!(report.starts_with("9x4: regions 2, passes 1\naaa#bbbbb\n"), "{report}");
    assert!(report.ends_with("0     (3, 1)      1  0 and 1\n"), "{report}");
}

#[test]
fn options_decide_what_is_a_pass() {
    for options in ["--fewest-tiles 15", "--narrowing 10"] {
        assert_eq!(counts(&halls().json(&format!("regions a.map {options}"))), [1, 0], "{options}");
    }
    halls().fails("regions a.map --narrowing 0", 2, &["1..=100"]);

    let touching = Folder::with_map(&["...@@@", "...@@@", "...@@@", "@@@...", "@@@...", "@@@..."]);
    assert_eq!(counts(&touching.json("regions a.map")), [2, 0]);
    assert_eq!(counts(&touching.json("regions a.map --corners cut")), [2, 1]);
}

#[test]
fn solid_rock_has_no_region() {
    let rock = Folder::with_map(&["@@", "@@"]);
    assert_eq!(rock.json("regions a.map --png a.png"), json!({"regions": [], "passes": []}));
    assert_eq!(rock.run("regions a.map"), "2x2: regions 0, passes 0\n##\n##\n");
}

#[test]
fn the_picture_tells_the_halls_the_walls_and_the_door_apart() {
    let folder = halls();
    folder.run("regions a.map --png a.png");
    let picture = folder.picture("a.png");
    let rows: Vec<_> = picture.lines().collect();
    assert_eq!([rows[0], rows[3]], ["aaabccccc", "bbbbccccc"]);
    assert_eq!(picture.matches(&rows[1][3..4]).count(), 1, "{picture}");
}
