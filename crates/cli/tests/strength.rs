//! The default profile has not become much weaker. The games are seeded, so a result changes only
//! when the bot or the arena does; each floor lies well below it, so that luck alone does not fail.

mod common;

use common::Folder;

const GAMES: u64 = 16;

#[test]
#[ignore = "plays whole games: cargo xtask ci strength"]
fn strength() {
    for (opponent, floor) in [("nicowar@1", 12), ("rush@1", 9), ("margrave@1", 6)] {
        let event = format!("tournament --ai margrave,{opponent} --games {GAMES} --size 64");
        let wins = Folder::new().json(&event)["wins"]["margrave"].as_u64().unwrap();
        println!("margrave won {wins} of {GAMES} against {opponent}");
        assert!(wins >= floor, "against {opponent} it must win {floor}");
    }
}
