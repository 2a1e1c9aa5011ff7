//! Globulation 2's maps and saves: whatever is read must also be playable.
#![no_main]

use arena::Arena;
use arena::glob2::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(game) = Game::parse(bytes) else { return };
    assert_eq!(game.facts().team_count, game.teams.len());
    let Ok(mut arena) = Arena::new(&game, game.teams.len(), 0) else { return };
    (0..40).for_each(|_| arena.advance());
    assert_eq!(Arena::restore(&arena.save()).unwrap().checksum(), arena.checksum());
});
