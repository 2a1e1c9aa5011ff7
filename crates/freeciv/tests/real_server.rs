//! Plans carried out by an unmodified `freeciv-server`, on loopback and unannounced.
#![cfg(unix)]

mod common;
mod server;

use common::{data, open, unpack};
use freeciv::{Game, Way};

#[test]
#[ignore = "needs MARGRAVE_DATA, freeciv-data and freeciv-server"]
fn workers_build_the_plan() {
    let start = unpack(&data().join("saves/classic-flat-t125.sav.gz"));
    let (planned, tiles) = server::with_plans(&start);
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
