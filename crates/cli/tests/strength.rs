//! The default profile has not become weaker. The games are seeded, so a result changes only when
//! the bot or the arena does. Each floor lies about two standard deviations below today's result.

mod common;

use common::Folder;

const GAMES: u64 = 50;

/// An opponent, a landscape, and how many games must be won there.
const FLOORS: [(&str, &str, u64); 3] =
    [("margrave@1", "plains", 46), ("margrave@1", "rivers", 43), ("blitz.toml", "plains", 41)];

fn wins(ai: &str, opponent: &str, landscape: &str) -> u64 {
    let folder = Folder::new();
    folder.write("blitz.toml", include_str!("../../bot/profiles/sparring/blitz.toml"));
    folder.write("late.toml", "based_on = 'margrave'\nbirths.opening_units = 0");
    let games = format!("--games {GAMES} --size 64 --landscape {landscape}");
    let result = folder.json(&format!("tournament --ai {ai},{opponent} {games}"));
    let wins = result["wins"][ai].as_u64().unwrap();
    println!("{ai} won {wins} of {GAMES} against {opponent} on {landscape}");
    wins
}

#[test]
#[ignore = "plays whole games: cargo xtask ci strength"]
fn strength() {
    for (opponent, landscape, floor) in FLOORS {
        assert!(wins("margrave", opponent, landscape) >= floor, "it must win {floor}");
    }
    let (opponent, landscape, floor) = FLOORS[0];
    assert!(wins("late.toml", opponent, landscape) < floor, "a bot without its opening passes");
}
