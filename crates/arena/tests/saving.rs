//! A saved game goes on exactly, and a damaged one is refused or harmless.

mod common;

use arena::{Arena, RestoreError};
use common::{Monkey, crowded_map};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn play(game: &mut Arena, players: &mut [Monkey; 2], ticks: u32) {
    (0..ticks).for_each(|_| game.step(&mut *players));
}

fn played(seed: u64, ticks: u32) -> (Arena, [Monkey; 2]) {
    let (mut game, mut players) =
        (Arena::new(&crowded_map(seed), 2, seed).unwrap(), Monkey::pair(seed));
    play(&mut game, &mut players, ticks);
    (game, players)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(4, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_resumed_at_any_tick_equals_the_unbroken_one(seed: u64, tick in 0..2500_u32) {
        let (mut unbroken, mut players) = played(seed, tick);
        let mut resumed = Arena::restore(&unbroken.save()).unwrap();
        play(&mut resumed, &mut players.clone(), 500);
        play(&mut unbroken, &mut players, 500);
        prop_assert_eq!(resumed.checksum(), unbroken.checksum());
        prop_assert!(resumed.save() == unbroken.save());
    }

    #[test]
    fn a_save_that_lies_is_refused_or_plays_on(seed: u64) {
        let (game, mut players) = played(seed, 300);
        let (saved, mut refused) = (game.save(), 0);
        for _ in 0..20 {
            let mut bytes = saved[..saved.len() - 4].to_vec();
            for _ in 0..4 {
                // Small changes, which mostly still decode.
                let at = players[0].below(bytes.len());
                bytes[at] ^= 1 << players[0].below(7);
            }
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
            match Arena::restore(&bytes) {
                Ok(mut game) => play(&mut game, &mut players, 50),
                Err(_) => refused += 1,
            }
        }
        prop_assert!(refused > 0);
    }
}

#[test]
fn the_seed_decides_the_game() {
    let checksum = |seed| {
        let mut game = Arena::new(&crowded_map(1), 2, seed).unwrap();
        play(&mut game, &mut Monkey::pair(1), 200);
        game.checksum()
    };
    assert_eq!(checksum(1), checksum(1));
    assert_ne!(checksum(1), checksum(2));
}

#[test]
fn damage_is_named() {
    let saved = played(1, 10).0.save();
    let refusal = |bytes: &[u8]| Arena::restore(bytes).unwrap_err();
    assert_eq!(refusal(b"GIF89a"), RestoreError::Foreign);
    for length in [15, 16, 17, saved.len() / 2, saved.len() - 1] {
        assert!(refusal(&saved[..length]).to_string().contains("cut short"));
    }
    let mut altered = saved.clone();
    altered[100] ^= 1;
    assert!(refusal(&altered).to_string().contains("altered"));
    altered.resize(81 << 20, 0);
    assert_eq!(refusal(&altered), RestoreError::TooLarge);
    altered[15] = 2;
    assert_eq!(refusal(&altered), RestoreError::Version(2));
}
