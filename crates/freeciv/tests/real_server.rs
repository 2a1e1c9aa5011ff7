//! Plans carried out by an unmodified `freeciv-server`, on loopback and unannounced.
#![cfg(unix)]

mod common;
mod server;

use common::{data, open, ruleset, unpack};
use freeciv::roadnet::Planner;
use freeciv::{Game, Pos, Save, Scope, Way};

/// The save with every AI player's plan in it, as `margrave roads --write-save` makes it, and each
/// player's planned tiles.
fn with_plans(bytes: &[u8]) -> (Vec<u8>, Vec<Vec<Pos>>) {
    let save = Save::parse(bytes).unwrap();
    let ruleset = ruleset(save.ruleset());
    let game = Game::new(&save, &ruleset).unwrap();
    let plan = |player| {
        let works = game.works(player, Way::Road, Scope::Today).unwrap();
        let plan = Planner::new().replan(&works.survey().unwrap(), &works.under_way()).unwrap();
        (works, plan)
    };
    let plans: Vec<_> = save.players().iter().filter(|player| player.is_ai).map(plan).collect();
    (game.bytes_with_tasks(&plans), plans.iter().map(|(_, plan)| plan.new_tiles().into()).collect())
}

/// A game of four, in which players 2 and 3 are allies, as the server saves it without `leader`.
fn without(leader: &str) -> Vec<u8> {
    let start = unpack(&data().join("saves/civ2civ3-wrapx-hex-t100.sav.gz"));
    server::run(start.as_bytes(), &format!("remove \"{leader}\"\nsave out\nquit")).remove(0)
}

#[test]
#[ignore = "needs MARGRAVE_DATA, freeciv-data and freeciv-server"]
fn workers_build_the_plan() {
    let start = unpack(&data().join("saves/classic-flat-t125.sav.gz"));
    let (planned, tiles) = with_plans(start.as_bytes());
    let (planned, tiles) = (String::from_utf8(planned).unwrap(), tiles.concat());
    let [planned, untouched] = [&planned, &start].map(|text| {
        let (save, ruleset) = open(&server::play(text, 6));
        let game = Game::new(&save, &ruleset).unwrap();
        tiles.iter().filter(|&&pos| game.has(pos, Way::Road)).count()
    });
    println!(
        "of {} planned tiles, {planned} were built; {untouched} without the plan",
        tiles.len()
    );
    assert!(planned >= untouched + 6);
}

#[test]
#[ignore = "needs MARGRAVE_DATA, freeciv-data and freeciv-server"]
fn allies_stay_allies_when_another_player_is_removed() {
    for leader in ["Tolui", "Tewodros II"] {
        let (save, ruleset) = (Save::parse(&without(leader)).unwrap(), ruleset("civ2civ3"));
        let game = Game::new(&save, &ruleset).unwrap();
        let [enemy, player, ally] = save.players() else { panic!() };
        // A tile that must be joined is in the plan only if roads may go there.
        let may_enter = |owner: &freeciv::Player| {
            let land: Vec<_> =
                save.grid().tiles().filter(|&pos| save.owner(pos) == Some(owner.number)).collect();
            let survey = game.works(player, Way::Road, Scope::Today).unwrap().survey().unwrap();
            let plan = Planner::new().effort(0).plan(&survey.must_join(&land).unwrap()).unwrap();
            land.iter().any(|&pos| plan.contains(pos))
        };
        assert_eq!([may_enter(ally), may_enter(enemy)], [true, false], "without {leader}");
    }
}

#[test]
#[ignore = "needs MARGRAVE_DATA, freeciv-data and freeciv-server"]
fn stray_bytes_and_the_order_of_tasks_survive_the_server() {
    // The bytes are what was left in freed memory, which now and then happens to be UTF-8.
    let stray = (0..10).map(|_| without("Tolui")).find(|save| str::from_utf8(save).is_err());
    let (planned, tiles) = with_plans(&stray.expect("the server wrote no stray bytes"));
    assert!(str::from_utf8(&planned).is_err());

    let save = Save::parse(&server::run(&planned, "save out\nquit")[0]).unwrap();
    let ruleset = ruleset(save.ruleset());
    let game = Game::new(&save, &ruleset).unwrap();
    for (player, tiles) in save.players().iter().zip(tiles) {
        // These end with the tasks, in the order in which the server keeps them.
        let under_way = game.works(player, Way::Road, Scope::Today).unwrap().under_way();
        assert!(!tiles.is_empty() && under_way.ends_with(&tiles.repeat(player.cities.len())));
    }
}
