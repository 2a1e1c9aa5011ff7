//! `margrave roads`, on the built-in example and on copies of it.

mod common;

use common::Folder;

const SAVE: &str = include_str!("../src/roads/example.sav");

/// A folder with `save` as `game.sav`, and its ruleset.
fn folder_with(save: &str) -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("example")).unwrap();
    folder.write("example/terrain.ruleset", include_str!("../src/roads/example.ruleset"));
    folder.write("example/techs.ruleset", "; This game has no technology.\n");
    folder.write("game.sav", save);
    folder
}

#[test]
fn the_example_needs_no_files() {
    let folder = Folder::new();
    let result = folder.json("roads --bound");
    let [west, east] = result["players"].as_array().unwrap().as_slice() else { panic!("{result}") };
    assert_eq!(
        (&west["player"], &west["networks"], &east["networks"]),
        (&0.into(), &1.into(), &2.into())
    );
    assert_eq!(west["lower_bound"], west["new_tiles"].as_array().unwrap().len());
    assert!(
        folder.run("roads").contains("cut off, as water or impassable land is in the way: Jetty")
    );
}

#[test]
fn options_shape_the_plan() {
    let folder = Folder::new();
    let plan =
        |options: &str| folder.json(&format!("roads --player 0 {options}"))["players"][0].clone();
    let time = |options| plan(options)["build_time"].as_u64().unwrap();
    assert!(time("--objective time") <= time("--objective time --planner spanning"));
    assert!(time("--max-detour 1") > time("") && time("--rail") > time(""));
    let builds_on = |options, tile: [i32; 2]| {
        plan(options)["new_tiles"].as_array().unwrap().contains(&tile.into())
    };
    assert!(builds_on("--join 1,3", [1, 3]) && !builds_on("", [1, 3]));
    let walled_in = plan("--avoid 5,9 --avoid 4,9 --avoid 4,10 --avoid 6,10");
    assert_eq!(walled_in["cut_off"][0]["reason"], "tiles to avoid are in the way");
}

#[test]
fn humans_are_planned_for_only_when_named() {
    let folder = folder_with(&SAVE.replacen("flags=\"ai\"\n", "", 1));
    let first = |options| {
        folder.json(&format!("roads game.sav --data-dir . {options}"))["players"][0]["player"]
            .clone()
    };
    assert_eq!([first(""), first("--player 0")], [1, 0]);
}

#[test]
fn a_written_save_gives_the_same_plan_however_it_is_packed() {
    let folder = folder_with(&format!("\u{feff}{}", SAVE.replace('\n', "\r\n")));
    let expected = folder.json("roads");
    for name in ["mön%20jeu.sav", "out.sav.gz", "out.sav.xz", "out.sav.bz2", "out.sav.zst"] {
        assert_eq!(
            folder.json(&format!("roads game.sav --data-dir . --write-save {name}")),
            expected
        );
        let again = folder.json(&format!("roads {name} --data-dir ."));
        assert_eq!(again["players"][0]["new_tiles"], expected["players"][0]["new_tiles"]);
    }
    assert!(String::from_utf8(folder.read("mön jeu.sav")).unwrap().contains("task={"));
    assert!(folder.read("out.sav.xz").starts_with(b"\xfd7zXZ"));
}

#[test]
fn names_stay_text_on_every_topology() {
    for topology in ["", "ISO", "HEX|WRAPX", "ISO|HEX|WRAPX|WRAPY"] {
        let save = SAVE
            .replace("Jetty", "<script>&\u{1b}")
            .replace("Eastmark", "</svg>")
            .replace("HEX", topology);
        let folder = folder_with(&save);
        let report = folder.run("roads game.sav --data-dir . --svg map.svg");
        let svg = String::from_utf8(folder.read("map.svg")).unwrap();
        assert!(svg.contains("&lt;script&gt;&amp;\u{fffd}</text>") && !svg.contains("<script"));
        assert_eq!(svg.matches("</svg>").count(), 1);
        assert!(!report.contains('\u{1b}'));
    }
}

#[test]
fn faults_are_named_and_inputs_are_kept() {
    let folder = folder_with(SAVE);
    folder.write("short.sav", &SAVE[..SAVE.len() / 2]);
    folder.write("stray.sav", SAVE.replace("\"example\"", "\"../example\""));
    folder.fails("roads short.sav", 1, &["short.sav", "cut short"]);
    folder.fails("roads stray.sav", 1, &["stray.sav", "leads out"]);
    folder.fails("roads example/techs.ruleset", 1, &["not a Freeciv save"]);
    folder.fails(
        "roads game.sav --data-dir example",
        1,
        &["game.sav", "\"example\"", "--data-dir"],
    );
    folder.fails("roads game.sav --data-dir . --player 7", 1, &["no player 7", "0, 1"]);
    folder.fails("roads game.sav --data-dir . --write-save ./game.sav", 1, &["also an input"]);
    folder.fails(
        "roads game.sav --data-dir . --svg example/terrain.ruleset",
        1,
        &["also an input"],
    );
    folder.fails("roads --player 0 --join 99,0", 1, &["--join", "off the map"]);
    folder.fails("roads --max-detour 0.5", 2, &["at least 1"]);
    folder.fails("roads --write-save out.sav", 2, &["needs a save"]);
    assert_eq!(folder.read("game.sav"), SAVE.as_bytes());
}
