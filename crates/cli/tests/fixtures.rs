//! What users stored with earlier releases still opens. The fixtures are never made again.

mod common;

use common::Folder;
use serde_json::json;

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
