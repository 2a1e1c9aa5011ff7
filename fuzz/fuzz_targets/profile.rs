//! Any text is refused as a profile, or gives a bot that can take over a town.
#![no_main]

use std::sync::LazyLock;

use arena::{Arena, glob2};
use bot::{Bot, Profile};
use margrave_fuzz::duel;

static TOWN: LazyLock<Arena> = LazyLock::new(|| duel().0);

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&TOWN), |text: &str| {
    match Profile::parse(text).and_then(|profile| Bot::new(&profile, &glob2::catalogue(), 0)) {
        Ok(mut bot) => {
            let mut arena = TOWN.clone();
            (0..300).for_each(|_| arena.step([&mut bot]));
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
