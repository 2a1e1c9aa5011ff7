//! A bot saved through the C interface and altered, in either format, is refused or plays on.
#![no_main]

#[path = "../../crates/world/tests/released/mod.rs"]
mod released;

use std::ffi::CStr;
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

use arena::world::TeamId;
use arena::world::stored::Writer;
use capi::{
    MargraveNeeds, MargraveOrder, MargraveStatus, margrave_bot_begin_tick, margrave_bot_free,
    margrave_bot_next_order, margrave_bot_restore, margrave_bot_status, margrave_last_error,
};
use libfuzzer_sys::arbitrary::Unstructured;
use margrave_fuzz::{Saves, duel};

/// The tick of a game, and its first team's bot.
static GAME: LazyLock<(u32, Saves)> = LazyLock::new(|| {
    let (arena, [bot, _]) = duel();
    let world = arena.world(TeamId(0)).unwrap();
    let mut writer = Writer::default();
    writer.world(world);
    writer.value(&squads::Squads::default());
    let worlds = [released::bytes(world), writer.into_bytes()];
    let saves = Saves::of_bodies(b"margrave-c", worlds, bot.save());
    let is_read = saves.whole().iter().all(|bytes| plays_on(bytes, arena.tick()));
    assert!(is_read, "this target no longer writes the library's formats");
    (arena.tick(), saves)
});

/// Whether the bot is restored. If so, it must play on.
fn plays_on(bytes: &[u8], from: u32) -> bool {
    let (mut needs, mut order) = (MargraveNeeds::default(), MargraveOrder::default());
    let (mut bot, mut status) = (null_mut(), null());
    // SAFETY: each pointer leads to a local of the stated size, or to the live bot.
    unsafe {
        match margrave_bot_restore(bytes.as_ptr(), bytes.len(), &raw mut bot) {
            MargraveStatus::Restore => return false,
            restored => ok(restored),
        }
        for tick in from..from + 300 {
            ok(margrave_bot_begin_tick(bot, tick, &raw mut needs, size_of_val(&needs)));
            ok(margrave_bot_next_order(bot, &raw mut order, size_of_val(&order)));
        }
        ok(margrave_bot_status(bot, &raw mut status));
        margrave_bot_free(bot);
    }
    true
}

fn ok(status: MargraveStatus) {
    // SAFETY: the library always gives a string.
    assert_eq!(status, MargraveStatus::Ok, "{:?}", unsafe {
        CStr::from_ptr(margrave_last_error())
    });
}

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&GAME), |input: &[u8]| {
    let (tick, saves) = &*GAME;
    if let Ok(bytes) = saves.lie(&mut Unstructured::new(input)) {
        plays_on(&bytes, *tick);
    }
});
