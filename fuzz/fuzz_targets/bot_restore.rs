//! A saved bot that was altered is refused, or plays on.
#![no_main]

use std::sync::LazyLock;

use arena::Arena;
use bot::Bot;
use libfuzzer_sys::arbitrary::Unstructured;
use margrave_fuzz::{damaged, duel};

static GAME: LazyLock<(Arena, Vec<u8>)> = LazyLock::new(|| {
    let (arena, [bot, _]) = duel();
    (arena, bot.save())
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&GAME), |input: &[u8]| {
    assert!(Bot::restore(input).is_err());
    let Ok(bytes) = damaged(&mut Unstructured::new(input), &GAME.1) else { return };
    let Ok(mut bot) = Bot::restore(&bytes) else { return };
    let mut arena = GAME.0.clone();
    (0..200).for_each(|_| arena.step([&mut bot]));
    assert!(!bot.status().is_empty());
});
