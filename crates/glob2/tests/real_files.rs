//! Debian's maps and real saves, against counts made by other readers.

use std::fs;
use std::path::{Path, PathBuf};

use glob2::{Game, ReadError};
use serde_json::Value;

const GAME_DATA: &str = "/usr/share/games/glob2";

fn data(name: &str) -> PathBuf {
    let folder = std::env::var_os("MARGRAVE_DATA").expect("MARGRAVE_DATA names the data folder");
    Path::new(&folder).join("glob2").join(name)
}

fn open(path: &Path) -> Game {
    Game::parse(&fs::read(path).unwrap()).unwrap_or_else(|e| panic!("{}: {e}", path.display()))
}

#[test]
#[ignore = "needs MARGRAVE_DATA and Debian's glob2-data"]
fn every_map_has_its_known_facts() {
    let known: Value = serde_json::from_slice(&fs::read(data("map-facts.json")).unwrap()).unwrap();
    let known = known.as_object().unwrap();
    assert_eq!(known.len(), 24);
    for (name, facts) in known {
        let mut facts = facts.clone();
        facts.as_object_mut().unwrap().remove("sha256");
        let game = open(&Path::new(GAME_DATA).join("maps").join(name));
        assert_eq!(serde_json::to_value(game.facts()).unwrap(), facts, "{name}");
    }
}

#[test]
#[ignore = "needs Debian's glob2-data"]
fn the_tutorials_open() {
    for part in 1..=4 {
        let game = open(&Path::new(GAME_DATA).join(format!("campaigns/tutorial-part{part}.map")));
        assert!(game.teams.iter().any(|team| !team.units.is_empty()));
    }
}

#[test]
#[ignore = "needs MARGRAVE_DATA"]
fn saves_hold_what_the_game_reads_from_them() {
    let table = fs::read_to_string(data("saves/saves.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let game = open(&data("saves").join(row[0]));
        let numbers: Vec<usize> = row.iter().filter_map(|field| field.parse().ok()).collect();
        let (facts, number) = (game.facts(), numbers[4]);
        let team = facts.teams[number];
        let sites = game.teams[number].buildings.iter().filter(|b| b.model.is_site()).count();
        let header = [facts.version, facts.width, facts.height, game.tick].map(|n| n as usize);
        let units = [number, team.workers, team.warriors, team.explorers];
        let buildings = [team.buildings - sites - team.flags, sites, team.flags];
        assert!(game.saved);
        assert_eq!([&header[..], &units, &buildings].concat(), numbers, "{}", row[0]);
    }
}

#[test]
#[ignore = "needs MARGRAVE_DATA"]
fn a_save_cut_short_says_so() {
    let bytes = fs::read(data("saves/muka-t15183.game")).unwrap();
    let end = bytes.windows(4).position(|mark| mark == b"GaMa").unwrap();
    for length in (100..end).step_by(997) {
        assert!(matches!(Game::parse(&bytes[..length]), Err(ReadError::Truncated { .. })));
    }
}
