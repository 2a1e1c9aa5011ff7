//! What users stored with earlier releases still opens. The fixtures are never made again.

mod common;

use std::fs;
use std::path::Path;

use common::Folder;
use serde_json::{Value, json};

#[test]
fn a_version_1_save_opens_whole_and_plays_on() {
    let folder = Folder::new();
    folder.write("old.sav", include_bytes!("fixtures/v1.sav"));
    let opened = folder.json("inspect old.sav");
    assert_eq!((&opened["map"], &opened["ticks"]), (&json!("Generated 3"), &json!(7000)));
    let census = |team: usize| {
        ["ai", "workers", "warriors", "buildings"].map(|key| opened["teams"][team][key].clone())
    };
    assert_eq!(json!(census(0)), json!(["margrave", 20, 27, 11]));
    assert_eq!(json!(census(1)), json!(["nicowar", 20, 6, 4]));

    let played = folder.json("play --resume old.sav --ticks 7400 --status status.txt");
    assert_eq!(played["ticks"], 7400);
    let status = String::from_utf8(folder.read("status.txt")).unwrap();
    assert!(status.contains("campaign") && status.contains("defense"), "{status}");
}

#[test]
fn a_version_1_profile_still_builds_a_town() {
    let folder = Folder::new();
    folder.write("old.toml", include_bytes!("fixtures/v1.toml"));
    let game = folder.json("play --size 64 --ticks 2500 --ai old.toml,idle");
    let buildings = |team: usize| game["teams"][team]["buildings"].as_u64().unwrap();
    assert!(buildings(0) > buildings(1), "{game}");
}

/// Beside each is a line of what its release printed when it stopped.
const SAVES: &str = "v1/margrave-early v1/margrave-battle v1/margrave-upgrade v1/four-teams
    v1/nicowar-early v1/nicowar-battle v1/nicowar-upgrade v1/rush-early v1/rush-battle v1/rush-upgrade
    v2/sides v2/islands v2/rivers";

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

fn printed(name: &str) -> Value {
    let lines = String::from_utf8(fixture(&format!("{name}.jsonl"))).unwrap();
    serde_json::from_str(lines.lines().next().unwrap()).unwrap()
}

/// Asserts that `game` has all that the release printed; later releases print more.
#[track_caller]
fn assert_as_released(game: &Value, released: &Value) {
    match released {
        Value::Object(keys) => {
            keys.iter().for_each(|(key, old)| assert_as_released(&game[key], old));
        }
        Value::Array(teams) => {
            (0..).zip(teams).for_each(|(at, old)| assert_as_released(&game[at], old));
        }
        _ => assert_eq!(game, released),
    }
}

#[test]
fn each_released_save_opens_whole_and_plays_on() {
    let folder = Folder::new();
    for name in SAVES.split_whitespace() {
        let mut saved = printed(name);
        if name.starts_with("v2") {
            // Its checksum did not cover sides and converts.
            saved.as_object_mut().unwrap().remove("checksum");
        }
        folder.write("old.sav", fixture(&format!("{name}.sav")));
        let resume = |file, tick: u64| {
            folder.json(&format!("play --resume {file} --ticks {tick} --save new.sav"))
        };
        let tick = saved["ticks"].as_u64().unwrap();
        assert_as_released(&resume("old.sav", tick), &saved);
        let later = resume("new.sav", tick + 400);
        assert!(later["ticks"].as_u64().unwrap() > tick, "{name}");
        assert_eq!(resume("old.sav", tick + 400), later, "{name}");
    }
}

#[test]
fn the_pinned_names_still_play() {
    let game =
        Folder::new().json("play --size 64 --ai margrave@1,nicowar@1,rush@1,idle@1 --ticks 2500");
    let built = |team: usize| game["teams"][team]["buildings"].as_u64().unwrap();
    assert!((0..3).all(|team| built(team) > built(3)), "{game}");
}
