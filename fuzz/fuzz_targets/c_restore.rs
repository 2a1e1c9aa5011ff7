//! A bot saved through the C interface, whose world was altered, is refused or plays on.
#![no_main]

use std::ffi::CStr;
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

use arena::world::TeamId;
use capi::{
    MargraveNeeds, MargraveOrder, MargraveStatus, margrave_bot_begin_tick, margrave_bot_free,
    margrave_bot_next_order, margrave_bot_restore, margrave_bot_status, margrave_last_error,
};
use libfuzzer_sys::arbitrary::Unstructured;
use margrave_fuzz::{damaged, duel, reseal};

struct Save {
    tick: u32,
    world: Vec<u8>,
    bot: Vec<u8>,
}

static SAVE: LazyLock<Save> = LazyLock::new(|| {
    let (arena, [bot, _]) = duel();
    let world = postcard::to_allocvec(arena.world(TeamId(0)).unwrap()).unwrap();
    let save = Save { tick: arena.tick(), world, bot: bot.save() };
    assert!(save.plays_with(&save.world), "this target no longer writes the library's format");
    save
});

impl Save {
    /// Whether the bot is restored with `world` in place of its own. If so, it must play on.
    fn plays_with(&self, world: &[u8]) -> bool {
        let mut bytes = [b"margrave-c\x01", world, &self.bot, &[0; 4]].concat();
        reseal(&mut bytes);
        let (mut needs, mut order) = (MargraveNeeds::default(), MargraveOrder::default());
        let (mut bot, mut status) = (null_mut(), null());
        // SAFETY: each pointer leads to a local of the stated size, or to the live bot.
        unsafe {
            match margrave_bot_restore(bytes.as_ptr(), bytes.len(), &raw mut bot) {
                MargraveStatus::Restore => return false,
                restored => ok(restored),
            }
            for tick in self.tick..self.tick + 300 {
                ok(margrave_bot_begin_tick(bot, tick, &raw mut needs, size_of_val(&needs)));
                ok(margrave_bot_next_order(bot, &raw mut order, size_of_val(&order)));
            }
            ok(margrave_bot_status(bot, &raw mut status));
            margrave_bot_free(bot);
        }
        true
    }
}

fn ok(status: MargraveStatus) {
    // SAFETY: the library always gives a string.
    assert_eq!(status, MargraveStatus::Ok, "{:?}", unsafe {
        CStr::from_ptr(margrave_last_error())
    });
}

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&SAVE), |input: &[u8]| {
    if let Ok(world) = damaged(&mut Unstructured::new(input), &SAVE.world) {
        SAVE.plays_with(&world);
    }
});
