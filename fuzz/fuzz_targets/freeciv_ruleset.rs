//! Freeciv's rulesets: any text as either file, beside a sound copy of the other.
#![no_main]

use std::sync::LazyLock;

use freeciv::{Ruleset, Save};
use margrave_fuzz::freeciv::{SAVE, TECHS, TERRAIN, plan_and_write};

static GAME: LazyLock<Save> = LazyLock::new(|| Save::parse(SAVE).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The text's parts are the files `0/terrain.ruleset`, `1`, `2` and so on, for it to include.
    let open = |name: &str| match name {
        "0/techs.ruleset" => Ok(TECHS.into()),
        _ => {
            let part = name.bytes().next().map_or(0, |digit| usize::from(digit % 4));
            text.split('\0').nth(part).map(String::from).ok_or("no such file")
        }
    };
    for ruleset in [Ruleset::load("0", open), Ruleset::parse(TERRAIN, text)].iter().flatten() {
        plan_and_write(&GAME, ruleset);
    }
});
