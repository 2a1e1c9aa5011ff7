//! Freeciv's rulesets: any text as either file, beside a sound copy of the other.
#![no_main]

use std::sync::LazyLock;

use freeciv::{Ruleset, Save};
use margrave_fuzz::freeciv::{SAVE, TECHS, TERRAIN, plan_and_write};

static GAME: LazyLock<Save> = LazyLock::new(|| Save::parse(SAVE).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    for ruleset in [Ruleset::parse(text, TECHS), Ruleset::parse(TERRAIN, text)].iter().flatten() {
        plan_and_write(&GAME, ruleset);
    }
});
