//! A saved arena that was altered, in either format, is refused or plays on.
#![no_main]

use std::io::Read;
use std::sync::LazyLock;

use arena::Arena;
use libfuzzer_sys::arbitrary::Unstructured;
use margrave_fuzz::Saves;

/// A battle that the first release saved, and the same in today's format.
static SAVES: LazyLock<Saves> = LazyLock::new(|| {
    let gzip = include_bytes!("../../crates/arena/tests/fixtures/v1-skirmish.gz");
    let mut first = Vec::new();
    flate2::read::GzDecoder::new(&gzip[..]).read_to_end(&mut first).unwrap();
    let saves = Saves::new(b"Margrave arena\n", &first, &Arena::restore(&first).unwrap().save());
    assert!(saves.whole().iter().all(|bytes| Arena::restore(bytes).is_ok()));
    saves
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&SAVES), |input: &[u8]| {
    assert!(Arena::restore(input).is_err());
    let Ok(bytes) = SAVES.lie(&mut Unstructured::new(input)) else { return };
    let Ok(mut arena) = Arena::restore(&bytes) else { return };
    (0..100).for_each(|_| arena.advance());
    for team in arena.teams() {
        let census = arena.census(team);
        assert!(arena.units(team).count() >= census.units.workers as usize);
        assert!(arena.buildings(team).count() >= census.buildings as usize);
    }
});
