//! What `margrave_bot_save` gave in format 2 opens whole and plays on. Never remake these files.
#![allow(unsafe_code)]

mod common;

use std::fs;
use std::path::Path;
use std::ptr::{null, null_mut};

use ciborium::Value;
use common::ok;
use margrave_c::*;

const WITH_SQUADS: [&str; 3] = ["general-early", "general-fighting", "every-activity"];
const WITHOUT_SQUADS: [&str; 6] = ["shared-team", "everything", "square8", "hex", "iso", "iso-hex"];

fn fixture(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2");
    fs::read(folder.join(name).with_extension("bin")).unwrap()
}

struct Bot(*mut MargraveBot);

impl Bot {
    fn restore(bytes: &[u8]) -> Self {
        let mut bot = null_mut();
        ok(unsafe { margrave_bot_restore(bytes.as_ptr(), bytes.len(), &raw mut bot) });
        Self(bot)
    }

    fn save(&self) -> Vec<u8> {
        let (mut bytes, mut count) = (null(), 0);
        ok(unsafe { margrave_bot_save(self.0, &raw mut bytes, &raw mut count) });
        unsafe { std::slice::from_raw_parts(bytes, count) }.to_vec()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        unsafe { margrave_bot_free(self.0) }
    }
}

/// The world's setting, its knowledge, and the squads.
fn parts(save: &[u8]) -> [Value; 3] {
    let mut body = envelope::Format::new(b"margrave-c", u8::MAX).open(save).unwrap().body;
    [(); 3].map(|()| ciborium::from_reader(&mut body).unwrap())
}

fn at<'a>(value: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(value, |map, name| {
        let found = map.as_map().unwrap().iter().find(|(key, _)| key.as_text() == Some(name));
        &found.unwrap_or_else(|| panic!("{path} is lost")).1
    })
}

/// Whether `new` is `old`, but for fields that have been added since.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Map(new), Value::Map(old)) => old
            .iter()
            .all(|(key, old)| new.iter().any(|(name, new)| name == key && holds(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

fn tick(save: &[u8]) -> u32 {
    at(&parts(save)[1], "tick").deserialized().unwrap()
}

#[test]
fn the_fixtures_reach_every_variant() {
    let all: Vec<_> = WITH_SQUADS.iter().chain(&WITHOUT_SQUADS).map(|it| fixture(it)).collect();
    let all = format!("{:?}", all.iter().map(|save| parts(save)).collect::<Vec<_>>());
    let variants = "Square4 Square8 Iso Hex IsoHex None X Y Both Unknown Buildable Walkable Water
        Impassable Breeds Feeds Heals Trains Shoots Flag Other Exploration War Clearing Walk Swim Work
        Fight Worker Explorer Warrior Food Material Luxury Spreads Finite Permanent Construction
        Finished Emptying Upgrade Repair Demolition low normal high Healthy Hungry Hurt Idle Working
        Visiting Wait Move Attack Gather BringBack Build Train Steps Circle";
    let mut names = variants.split_whitespace();
    assert_eq!(names.find(|name| !all.contains(&format!("Text({name:?})"))), None);
}

#[test]
fn a_bot_opens_with_its_world_and_its_squads() {
    for name in WITH_SQUADS.into_iter().chain(WITHOUT_SQUADS) {
        let (old, new) = (parts(&fixture(name)), parts(&Bot::restore(&fixture(name)).save()));
        for (part, values) in [
            "team start",
            "tick treasury population_limit deposits enemies allies",
            "jobs limit posts.plans posts.issued",
        ]
        .into_iter()
        .enumerate()
        {
            for path in values.split(' ') {
                let (new, old) = (at(&new[part], path), at(&old[part], path));
                assert!(holds(new, old), "{name}: {path} was {old:?}, and is {new:?}");
            }
        }
        for (part, lists) in [
            "catalogue.buildings catalogue.units catalogue.resources",
            "buildings units foreign_units foreign_buildings.places map.tiles.lengths",
            "posts.plans others",
        ]
        .into_iter()
        .enumerate()
        {
            for path in lists.split(' ') {
                let count = |parts: &[Value]| at(&parts[part], path).as_array().map(Vec::len);
                assert_eq!(count(&new), count(&old), "{name}: {path}");
            }
        }
    }
}

#[test]
fn squads_go_on_giving_commands() {
    // In the first, every unit is busy.
    for name in &WITH_SQUADS[1..] {
        let (bot, start) = (Bot::restore(&fixture(name)), tick(&fixture(name)));
        let commands = (start..start + 50).map(|tick| {
            let mut count = 0;
            ok(unsafe { margrave_bot_play(bot.0, tick, &raw mut count) });
            count
        });
        assert!(commands.sum::<usize>() > 0, "{name}");
    }
}

#[test]
fn a_bot_goes_on_giving_orders() {
    let save = fixture("shared-team");
    let (bot, start) = (Bot::restore(&save), tick(&save));
    let (mut needs, mut order) = (MargraveNeeds::default(), MargraveOrder::default());
    assert!((start..start + 2000).any(|tick| {
        ok(unsafe { margrave_bot_begin_tick(bot.0, tick, &raw mut needs, size_of_val(&needs)) });
        ok(unsafe { margrave_bot_next_order(bot.0, &raw mut order, size_of_val(&order)) });
        order.action != MargraveAction::None as u8
    }));
}
