//! The long experiment of `docs/freeciv.md`: how many cities does the real game join in 30 turns?
#![cfg(unix)]

mod common;
mod server;

use common::{data, files_in, open, unpack};
use freeciv::live::{Launch, Session, Steward};
use freeciv::roadnet::{Planner, Survey, Tile};
use freeciv::{Game, Player, Pos, Scope, Way};

fn workers(player: &Player) -> usize {
    ["Workers", "Migrants", "Engineers"].iter().map(|kind| player.count_units(kind)).sum()
}

/// Of the pairs of `player`'s cities that share a continent and are still held in the save `text`,
/// the percentage that roads join.
fn pairs_joined(player: &Player, text: &str) -> f64 {
    let (save, ruleset) = open(text);
    let game = Game::new(&save, &ruleset).unwrap();
    let later = save.players().iter().find(|later| later.number == player.number).unwrap();
    let held =
        player.cities.iter().filter(|city| later.cities.iter().any(|held| held.id == city.id));
    let cities: Vec<Pos> = held.map(|city| city.pos).collect();
    let pairs = |passable: &dyn Fn(Pos) -> bool| {
        let tile = |pos| if passable(pos) { Tile::Built } else { Tile::Blocked };
        Survey::new(save.grid(), &cities, tile).unwrap().trips(&[]).pairs as f64
    };
    let is_land =
        |pos| !["Lake", "Ocean", "Deep Ocean"].contains(&game.terrain(pos).unwrap().name.as_str());
    100.0 * pairs(&|pos| game.has(pos, Way::Road)) / pairs(&is_land)
}

/// The game after 30 turns in which every player's tasks are kept up to date.
fn play_live(text: &str) -> String {
    let ((start, ruleset), folder) = (open(text), tempfile::tempdir().unwrap());
    let launch = Launch::new(server::command(folder.path()), folder.path()).turns(30);
    let players = start.players().iter().filter(|player| !player.cities.is_empty());
    let numbers: Vec<_> = players.map(|player| player.number).collect();
    let mut session = Session::start(launch, &start, &numbers).unwrap();
    let mut stewards = vec![Steward::new(Planner::new()); numbers.len()];
    while let Some(save) = session.next_phase().unwrap() {
        let game = Game::new(&save, &ruleset).unwrap();
        let players = save.players().iter().filter(|player| numbers.contains(&player.number));
        for (player, steward) in players.zip(&mut stewards) {
            let works = game.works(player, Way::Road, Scope::Today).unwrap();
            session.assign(&works, &steward.update(&works, Ok).unwrap()).unwrap();
        }
    }
    String::from_utf8(session.finish()).unwrap()
}

#[test]
#[ignore = "needs MARGRAVE_DATA, freeciv-data, freeciv-server and a few minutes"]
fn ai_players_join_their_cities_in_30_turns() {
    let mut shares = Vec::new();
    println!("save, player, cities, workers, pairs joined: at the start, untouched, planned");
    for path in files_in(&data().join("saves")) {
        let start = unpack(&path);
        let (save, _) = open(&start);
        let players: Vec<_> = save.players().iter().filter(|player| workers(player) >= 5).collect();
        if players.is_empty() {
            continue;
        }
        let untouched = server::play(&start, 30);
        let planned = play_live(&start);
        for player in players {
            let [before, untouched, planned] =
                [&start, &untouched, &planned].map(|text| pairs_joined(player, text));
            let (name, cities) = (path.file_name().unwrap().display(), player.cities.len());
            println!(
                "| {name} | {} | {cities} | {} | {before:.0}% | {untouched:.0}% | {planned:.0}% |",
                player.number,
                workers(player)
            );
            shares.push([before, untouched, planned]);
        }
    }
    let mean =
        |column: usize| shares.iter().map(|row| row[column]).sum::<f64>() / shares.len() as f64;
    println!("| Mean | | | | {:.0}% | {:.0}% | {:.0}% |", mean(0), mean(1), mean(2));
    assert!(mean(2) >= 95.0);
}
