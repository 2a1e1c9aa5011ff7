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
    assert!(status.contains("campaign") && status.contains("exploration"), "{status}");
}

#[test]
fn a_version_1_profile_still_builds_a_town() {
    let folder = Folder::new();
    folder.write("old.toml", include_bytes!("fixtures/v1.toml"));
    let game = folder.json("play --size 64 --ticks 2500 --ai old.toml,idle");
    let buildings = |team: usize| game["teams"][team]["buildings"].as_u64().unwrap();
    assert!(buildings(0) > buildings(1), "{game}");
}

/// Beside each is what the release printed when it stopped, and 400 ticks later.
const SAVES: [&str; 10] = [
    "margrave-early",
    "margrave-battle",
    "margrave-upgrade",
    "nicowar-early",
    "nicowar-battle",
    "nicowar-upgrade",
    "rush-early",
    "rush-battle",
    "rush-upgrade",
    "four-teams",
];

fn fixture(name: &str, extension: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
    fs::read(folder.join(name).with_extension(extension)).unwrap()
}

/// What the release printed at the save, and later.
fn printed(name: &str) -> [Value; 2] {
    let lines = String::from_utf8(fixture(name, "jsonl")).unwrap();
    let games: Vec<_> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    games.try_into().unwrap()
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
fn each_released_save_opens_whole_and_plays_on_as_it_did() {
    let folder = Folder::new();
    for name in SAVES {
        let [saved, later] = printed(name);
        folder.write("old.sav", fixture(name, "sav"));
        let resume = |file, game: &Value| {
            folder.json(&format!("play --resume {file} --ticks {} --save new.sav", game["ticks"]))
        };
        assert_as_released(&resume("old.sav", &saved), &saved);
        assert_as_released(&resume("new.sav", &later), &later);
    }
}

#[test]
fn the_pinned_profiles_play_as_they_did() {
    let [released, _] = printed("four-teams");
    let ais = "margrave@1,nicowar@1,rush@1,idle@1";
    let game =
        Folder::new().json(&format!("play --size 64 --ai {ais} --ticks {}", released["ticks"]));
    assert_eq!(game["checksum"], released["checksum"]);
}
