//! What users stored with a release opens whole and plays on. The fixtures are never made again.

use std::fmt::Write;

use bot::orders::Player;
use bot::world::{Grid, Pos, TeamId, Topology, World, Wrap};
use bot::{Bot, Profile};
use ciborium::Value;

const BOTS: [&[u8]; 6] = [
    include_bytes!("fixtures/v1/every-order.bot"),
    include_bytes!("fixtures/v1/war.bot"),
    include_bytes!("fixtures/v1/gathering.bot"),
    include_bytes!("fixtures/v1/striking.bot"),
    include_bytes!("fixtures/v1/walled-in.bot"),
    include_bytes!("fixtures/v1/searching.bot"),
];

const PROFILES: [(&str, &str); 4] = [
    ("margrave@1", include_str!("fixtures/v1/margrave.toml")),
    ("nicowar@1", include_str!("fixtures/v1/nicowar.toml")),
    ("rush@1", include_str!("fixtures/v1/rush.toml")),
    ("idle@1", include_str!("fixtures/v1/idle.toml")),
];

/// The modules of format 1, and the variants of each enum that it holds, a line for each.
const VARIANTS: &str = "
    attack births campaign clearing construction defense exploration farms guard inns sapping
    scouting swarms towers upgrade
    Build RaiseFlag Improve CancelWorks Remove SetStaff SetPrecedence SetRatios SetRadius
    SetMinLevel MoveFlag Paint
    Staff Precedence Ratios Radius MinLevel Move
    routine stray building_hit enemies_near all_clear target target_gone gathering outnumbered
    hunting cut_off way_open available army_level wanted finished stalled damaged shortfall stock
    unfed regrowth overgrowth undiscovered
    Ordered Found Reserved Booked Add Forbidden Guard Clearing
    Construction Finished Emptying Upgrade Repair Demolition
    Supply Explore Fight low medium-low medium medium-high high normal
    Resource Plenty Water OwnBuildings EnemyBuildings Start straight walking swimming
    Resting Gathering Striking
    TooManySites TooFewWorkers KindAtLimit Enough NoPlace
    units workers warriors recruits patients guests patches checkerboard all weeds
    reachable best-training";

fn body(bytes: &[u8]) -> Value {
    let format = envelope::Format::new(b"margrave bot\n", u8::MAX);
    let opened = format.with_first(envelope::FirstFrame::Bare).open(bytes).unwrap();
    ciborium::from_reader(opened.body).unwrap()
}

fn field<'a>(map: &'a Value, name: &str) -> Option<&'a Value> {
    map.as_map()?.iter().find(|(key, _)| key.as_text() == Some(name)).map(|(_, value)| value)
}

/// Asserts that all of `old` stands in `new`, which may have more fields.
fn assert_kept(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Map(module), _) if path.ends_with(".modules[]") => {
            assert_eq!(field(new, "name"), Some(&module[0].0));
            assert_kept(&module[0].1, field(new, "state").unwrap(), &format!("{path}.state"));
        }
        (Value::Map(old), Value::Map(new)) => {
            for (key, value) in old {
                let path = format!("{path}.{}", key.as_text().unwrap_or("?"));
                let kept = new.iter().find(|(other, _)| other == key);
                assert_kept(value, &kept.unwrap_or_else(|| panic!("{path} is lost")).1, &path);
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            assert_eq!(old.len(), new.len(), "{path}");
            let path = format!("{path}[]");
            old.iter().zip(new).for_each(|(old, new)| assert_kept(old, new, &path));
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

fn blank_world(width: u32, height: u32, wrap: Wrap) -> World {
    let grid = Grid::new(width, height, Topology::Square8, wrap).unwrap();
    World::new(arena::glob2::catalogue(), grid, TeamId(0), Pos::new(0, 0))
}

#[test]
fn the_fixtures_reach_every_module_and_variant() {
    let all = BOTS.map(|bytes| format!("{:?}", body(bytes))).concat();
    let mut names = VARIANTS.split_whitespace();
    assert_eq!(names.find(|name| !all.contains(&format!("Text({name:?})"))), None);
}

#[test]
fn a_released_bot_loses_nothing_and_plays_on() {
    for bytes in BOTS {
        let mut bot = Bot::restore(bytes).unwrap();
        assert_kept(&body(bytes), &body(&bot.save()), "");

        let mut saved_again = Bot::restore(&bot.save()).unwrap();
        let (mut world, iteration) = (blank_world(24, 8, Wrap::None), bot.iteration());
        for tick in 0..400 {
            world.tick = tick;
            assert_eq!(bot.next_order(&world), saved_again.next_order(&world));
        }
        assert!(bot.iteration() > iteration);
    }
}

#[test]
fn waiting_orders_come_with_their_reasons() {
    let (mut bot, world) = (Bot::restore(BOTS[0]).unwrap(), blank_world(8, 8, Wrap::Both));
    let mut log = String::new();
    while let Some(order) = bot.next_order(&world) {
        writeln!(log, "{order:?}: {}", bot.last_decision().unwrap().reason).unwrap();
    }
    // The release had no singular.
    let released = include_str!("fixtures/v1/every-order.txt")
        .replace(" 1 enemy warriors", " 1 enemy warrior");
    assert!(log.lines().eq(released.lines()), "{log}");
}

#[test]
fn a_pinned_name_is_the_released_text() {
    assert_eq!(Profile::PINNED, PROFILES.map(|(name, _)| name));
    for (name, text) in PROFILES {
        assert_eq!(Profile::built_in_toml(name), Some(text));
    }
}
