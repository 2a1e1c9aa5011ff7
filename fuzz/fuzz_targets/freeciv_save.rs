//! Freeciv's saves: whatever is read can be planned and written back.
#![no_main]

use std::sync::LazyLock;

use freeciv::{Ruleset, Save};
use margrave_fuzz::freeciv::{TECHS, TERRAIN, plan_and_write};

static RULESET: LazyLock<Ruleset> = LazyLock::new(|| Ruleset::parse(TERRAIN, TECHS).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(save) = Save::parse(bytes) {
        plan_and_write(&save, &RULESET);
    }
});
