//! A saved arena that was altered is refused, or plays on.
#![no_main]

use std::sync::LazyLock;

use arena::Arena;
use libfuzzer_sys::arbitrary::Unstructured;
use margrave_fuzz::{damaged, duel, reseal};

static SAVE: LazyLock<Vec<u8>> = LazyLock::new(|| duel().0.save());

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&SAVE), |input: &[u8]| {
    assert!(Arena::restore(input).is_err());
    let Ok(mut bytes) = damaged(&mut Unstructured::new(input), &SAVE) else { return };
    reseal(&mut bytes);
    let Ok(mut arena) = Arena::restore(&bytes) else { return };
    (0..100).for_each(|_| arena.advance());
    for team in arena.teams() {
        let census = arena.census(team);
        assert!(arena.units(team).count() >= census.units.workers as usize);
        assert!(arena.buildings(team).count() >= census.buildings as usize);
    }
});
