//! The command on Globulation 2's own maps and saves, and on Moving AI maps.

mod common;

use std::path::{Path, PathBuf};

use common::Folder;
use serde_json::{Map, Value};

const MAPS: &str = "/usr/share/games/glob2/maps";

fn data(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("MARGRAVE_DATA").expect("MARGRAVE_DATA is set")).join(name)
}

/// A folder with a copy of `file` that is called `input`.
fn folder_with(file: &Path) -> Folder {
    let folder = Folder::new();
    folder.write("input", std::fs::read(file).unwrap());
    folder
}

#[test]
#[ignore = "needs MARGRAVE_DATA and Debian's glob2-data"]
fn every_debian_map_matches_its_facts_and_plays() {
    let facts = std::fs::read(data("glob2/map-facts.json")).unwrap();
    let facts: Map<String, Value> = serde_json::from_slice(&facts).unwrap();
    assert_eq!(facts.len(), 24);
    for (name, mut expected) in facts {
        let folder = folder_with(&Path::new(MAPS).join(&name));
        expected.as_object_mut().unwrap().remove("sha256");
        assert_eq!(folder.json("inspect input"), expected, "{name}");
        let game = folder.json("play input --ticks 5000");
        assert_eq!(game["ticks"], 5000, "{name}");
        assert_eq!(game["teams"].as_array().unwrap().len(), expected["team_count"], "{name}");
    }
}

#[test]
#[ignore = "needs MARGRAVE_DATA"]
fn a_real_saved_game_goes_on_from_its_tick() {
    for name in ["muka-t15183.game", "scarse-supply-t15183.game"] {
        let folder = folder_with(&data("glob2/saves").join(name));
        let (facts, start) = (folder.json("inspect input"), folder.json("play input --ticks 0"));
        assert_eq!(start["ticks"], 15_183, "{name}");
        assert_eq!(start["teams"][0]["workers"], facts["teams"][0]["workers"], "{name}");
        let later = folder.json("play input --ticks 16000 --save game");
        assert_eq!(later["ticks"], 16_000, "{name}");
        assert_eq!(folder.json("inspect game"), later, "{name}");
    }
}

#[test]
#[ignore = "needs Debian's glob2-data"]
fn a_tournaments_game_can_be_played_again() {
    let folder = folder_with(&Path::new(MAPS).join("SmallForTwo.map"));
    let totals = folder.json("tournament input --ai margrave,idle --games 2");
    assert_eq!(totals["wins"]["margrave"], 2);
    let game = &totals["results"][1];
    let again = folder.json(&format!("play input --ai idle,margrave --seed {}", game["seed"]));
    assert_eq!((&again["winner"], &again["ticks"]), (&game["winner"], &game["ticks"]));
}

#[test]
#[ignore = "needs an optimised build"]
fn the_report_of_a_long_game_on_a_large_map_is_under_10_mb() {
    let folder = Folder::new();
    let game =
        folder.json("play --size 256 --ai normal,normal,normal,normal --ticks 40000 --report page");
    assert_eq!(game["ticks"], 40_000);
    assert!((2_000_000..10_000_000).contains(&folder.read("page").len()));
}

#[test]
#[ignore = "needs MARGRAVE_DATA and Debian's glob2-data"]
fn fields_are_measured_on_both_kinds_of_map() {
    let reached = |field: Value| {
        field["distances"].as_array().unwrap().iter().filter_map(Value::as_u64).count()
    };
    let maze = folder_with(&data("movingai/maze512-4-0.map.xz")).json("field input --from 1,1");
    assert_eq!((&maze["width"], &maze["distances"][512 + 3]), (&512.into(), &2.into()));
    assert!(reached(maze) > 200_000);

    let pond = folder_with(&Path::new(MAPS).join("A_big_pond.map"));
    let [walked, swum] =
        ["", "--swim"].map(|how| reached(pond.json(&format!("field input --from 74,35 {how}"))));
    assert!(1 < walked && walked < swum, "{walked} tiles on foot, {swum} swimming");
}

#[test]
#[ignore = "needs Debian's glob2-data"]
fn routes_and_regions_follow_globulations_rules() {
    let pond = folder_with(&Path::new(MAPS).join("A_big_pond.map"));
    let field = pond.json("field input --from 74,35 --swim");
    let distances = field["distances"].as_array().unwrap().iter().map(Value::as_u64);
    let (steps, tile) = distances.zip(0..).max().unwrap();
    let width = field["width"].as_u64().unwrap();
    let line = format!("route input --swim --from 74,35 --to {},{}", tile % width, tile / width);
    assert_eq!(pond.json(&line)["cost"], steps.unwrap());
    assert!(pond.json("regions input")["regions"][0]["tiles"].as_u64() > Some(0));
}

#[test]
#[ignore = "needs Debian's glob2-data"]
fn shards_are_merged_by_the_contents_of_their_maps() {
    let folder = folder_with(&Path::new(MAPS).join("Muka.map"));
    let run = |map: &str, part: &str| {
        folder.json(&format!("tournament {map} --ai rush,idle --games 2 --ticks 9 {part}"))
    };
    let (whole, mut first) = (run("input", ""), run("input", "--shard 1/2"));
    folder.write("a.json", first.to_string());
    folder.write("b.json", run(&format!("{MAPS}/Muka.map"), "--shard 2/2").to_string());
    assert_eq!(folder.json("tournament --merge a.json b.json"), whole);

    // The first release wrote only the names.
    first["tournament"].as_object_mut().unwrap().remove("map_contents").unwrap();
    folder.write("old.json", first.to_string());
    folder.write("b.json", run("./input", "--shard 2/2").to_string());
    assert_eq!(folder.json("tournament --merge old.json b.json")["results"], whole["results"]);

    folder.write("input", std::fs::read(Path::new(MAPS).join("Isles.map")).unwrap());
    folder.write("b.json", run("input", "--shard 2/2").to_string());
    folder.fails("tournament --merge a.json b.json", 1, &["b.json", "maps differ"]);
}
