//! A saved bot that was altered, in any format, is refused or plays on.
#![no_main]

use std::sync::LazyLock;

use arena::Arena;
use bot::Bot;
use envelope::Format;
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use margrave_fuzz::{damaged, duel, renumbered};

const FORMAT: Format = Format::new(b"margrave bot\n", 3);
/// Format 1 has no checksum to mend.
const RELEASED: &[u8] = include_bytes!("../../crates/bot/tests/fixtures/v1/war.bot");

/// A game, and the body of one of its bots' saves.
static GAME: LazyLock<(Arena, Vec<u8>)> = LazyLock::new(|| {
    let (arena, [bot, _]) = duel();
    (arena, FORMAT.open(&bot.save()).unwrap().body.to_vec())
});

fn lie(input: &mut Unstructured) -> Result<Vec<u8>> {
    Ok(match input.int_in_range(0..=2)? {
        0 => damaged(input, RELEASED)?,
        1 => FORMAT.seal(&damaged(input, &GAME.1)?),
        _ => FORMAT.seal(&renumbered(input, &GAME.1)?),
    })
}

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&GAME), |input: &[u8]| {
    assert!(Bot::restore(input).is_err());
    let Ok(bytes) = lie(&mut Unstructured::new(input)) else { return };
    let Ok(mut bot) = Bot::restore(&bytes) else { return };
    let mut arena = GAME.0.clone();
    (0..200).for_each(|_| arena.step([&mut bot]));
    assert!(!bot.status().is_empty());
});
