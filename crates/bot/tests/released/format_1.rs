//! Format 1.

use std::fmt::Write;

use bot::orders::Player;
use bot::world::{Grid, Pos, TeamId, Topology, World, Wrap};
use bot::{Bot, Profile};

use crate::whole::{assert_bot_kept, assert_profile_kept, body};

const BOTS: [&[u8]; 6] = [
    include_bytes!("../fixtures/v1/every-order.bot"),
    include_bytes!("../fixtures/v1/war.bot"),
    include_bytes!("../fixtures/v1/gathering.bot"),
    include_bytes!("../fixtures/v1/striking.bot"),
    include_bytes!("../fixtures/v1/walled-in.bot"),
    include_bytes!("../fixtures/v1/searching.bot"),
];

const PROFILES: [(&str, &str); 4] = [
    ("margrave@1", include_str!("../fixtures/v1/margrave.toml")),
    ("nicowar@1", include_str!("../fixtures/v1/nicowar.toml")),
    ("rush@1", include_str!("../fixtures/v1/rush.toml")),
    ("idle@1", include_str!("../fixtures/v1/idle.toml")),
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
        assert_bot_kept(bytes, &bot.save());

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
    let released = include_str!("../fixtures/v1/every-order.txt")
        .replace(" 1 enemy warriors", " 1 enemy warrior");
    assert!(log.lines().eq(released.lines()), "{log}");
}

#[test]
fn a_released_profile_opens_and_its_pinned_name_keeps_its_numbers() {
    assert_eq!(Profile::PINNED, PROFILES.map(|(name, _)| name));
    for (name, text) in PROFILES {
        for profile in [text, &format!("based_on = '{name}'")] {
            assert_profile_kept(text, &Profile::parse(profile).unwrap());
        }
    }
}
