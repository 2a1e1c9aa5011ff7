//! Format 2. Beside each bot is the world in which it was saved.

use std::fs;
use std::path::Path;

use bot::context::scheduler::{Module, Progress, Status};
use bot::context::{Context, Plugin, Staff, UnknownKind, orders::Handle};
use bot::orders::{Player, Sharing};
use bot::world::{Catalogue, World, stored::Reader};
use bot::{Bot, Profile, Registry};

use crate::whole::{assert_bot_kept, assert_profile_kept, body};

const BOTS: &str = "every-order own-module shared-team intercepting walled-in scouting
    nicowar-early nicowar-war margrave-gathering margrave-overseas easy-cramped grower
    general-homeless general-saving general-all-in general-searching";

const PROFILES: &str = "margrave easy normal hard margrave@1 nicowar@1 rush@1 idle@1
    sparring/blitz sparring/grower";

/// The modules of format 2, and the variants of the enums in a saved bot.
const VARIANTS: &str = "
    attack births breakout campaign clearing construction defense exploration farms gathering guard
    hospitality inns interception orchards raids sapping scouting swarms towers training upgrade
    Build RaiseFlag Improve CancelWorks Remove SetStaff SetPrecedence SetRatios SetRadius
    SetMinLevel MoveFlag Paint Train ShowFood HideFood
    Staff Precedence Ratios Radius MinLevel Move
    routine stray building_hit enemies_near all_clear target target_gone outnumbered hunting cut_off
    way_open available army_level wanted finished stalled damaged shortfall stock unfed regrowth
    overgrowth undiscovered own deposit hands counter searching no_target chasing too_few surplus
    no_enemy_near enemy_found works_over unneeded
    Ordered Found Given Alone WithPartner Reserved Booked Add Forbidden Guard Clearing
    Construction Finished Emptying Upgrade Repair Demolition
    Supply Explore Fight low medium-low medium medium-high high normal neediest by-priority
    Resource Plenty Water OwnBuildings EnemyBuildings Start Deposits
    straight walking swimming dredging AsMapped ClosedOnFoot
    Resting Gathering Striking Searching
    TooManySites TooFewWorkers KindAtLimit Enough NoPlace Prerequisite SavingUp Queued
    units workers warriors recruits patients guests dots patches checkerboard all everything weeds
    any reachable mean best-training never last-resort depot housing trainer prerequisite";

/// The module of `own-module`, which is not a stock one.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
struct Sentry(SentrySettings, Option<Handle>);

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
struct SentrySettings {
    warriors: Staff,
}

impl Plugin for Sentry {
    const NAME: &'static str = "sentry";
    type Settings = SentrySettings;
    fn create(settings: SentrySettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self(settings, None))
    }
}

impl Module<Context<'_>> for Sentry {
    fn act(&mut self, _: usize, _: &mut Context) -> Progress {
        Progress::Done
    }
    fn report(&self, status: &mut Status) {
        status.line(format_args!("{} on watch: {}", self.0.warriors.get(), self.1.is_some()));
    }
}

fn fixture(file: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2").join(file)).unwrap()
}

fn restore(bytes: &[u8]) -> Bot {
    Bot::restore_with(bytes, &Registry::default().with::<Sentry>().unwrap()).unwrap()
}

fn open(name: &str) -> (Bot, World) {
    let world = Reader::new(&fixture(&format!("{name}.world"))).world(64 * 64).unwrap();
    (restore(&fixture(&format!("{name}.bot"))), world)
}

#[test]
fn the_fixtures_reach_every_module_and_variant() {
    let all: Vec<_> =
        BOTS.split_whitespace().map(|name| body(&fixture(&format!("{name}.bot")))).collect();
    let all = format!("{all:?}");
    let mut names = VARIANTS.split_whitespace();
    assert_eq!(names.find(|name| !all.contains(&format!("Text({name:?})"))), None);
}

#[test]
fn a_bot_opens_whole() {
    for name in BOTS.split_whitespace() {
        let (bot, _) = open(name);
        assert_bot_kept(&fixture(&format!("{name}.bot")), &bot.save());
        assert_eq!(bot.sharing() == Sharing::WithPartner, name == "shared-team", "{name}");
    }
    assert!(open("own-module").0.status().contains("4 on watch: true"));
}

#[test]
fn a_bot_plays_on_and_alike_when_saved_again() {
    for name in BOTS.split_whitespace() {
        let (mut bot, mut world) = open(name);
        let (mut saved_again, iteration) = (restore(&bot.save()), bot.iteration());
        while bot.iteration() < iteration + 2 {
            world.tick += 1;
            assert!(world.tick < 30_000, "{name} stands still");
            assert_eq!(bot.next_order(&world), saved_again.next_order(&world), "{name}");
        }
    }
}

#[test]
fn waiting_orders_come_first_with_their_reasons() {
    let (mut bot, world) = open("every-order");
    let released = String::from_utf8(fixture("every-order.txt")).unwrap();
    let mut reasons = Vec::new();
    for line in released.lines() {
        let order = bot.next_order(&world).unwrap();
        let line = line.replace("Food { ", " { role: Feeds, ");
        assert!(line.starts_with(&format!("{order:?}: ")), "{order:?} is not {line}");
        reasons.push(bot.last_decision().unwrap().reason.to_string());
    }
    assert!(reasons.contains(&"the omens are good, für wahr".into()), "{reasons:?}");
}

#[test]
fn a_profile_opens_whole_and_gives_orders() {
    let bot = |name: &str, world: &World| {
        let text = String::from_utf8(fixture(&format!("profiles/{name}.toml"))).unwrap();
        let profile = Profile::parse(&text).unwrap();
        assert_profile_kept(&text, &profile);
        Bot::new(&profile, &world.catalogue, 1).unwrap()
    };
    let in_the_arena = PROFILES.split_whitespace().map(|name| (name, "nicowar-early"));
    for (name, game) in in_the_arena.chain([("general", "general-searching")]) {
        let (_, mut world) = open(game);
        let mut bot = bot(name, &world);
        let gives_orders = (0..1000).any(|_| {
            world.tick += 1;
            bot.next_order(&world).is_some()
        });
        assert_eq!(gives_orders, name != "idle@1", "{name}");
    }
}

#[test]
fn a_profile_based_on_general_keeps_what_it_said_of_its_troops() {
    let text = String::from_utf8(fixture("profiles/general.toml")).unwrap();
    let mut stated: toml::Table = text.parse().unwrap();
    stated.remove("modules");
    stated.insert("based_on".into(), "general".into());
    stated["campaign"].as_table_mut().unwrap().insert("from_tick".into(), 777.into());
    let profile = Profile::parse(&stated.to_string()).unwrap();
    let played: toml::Table = profile.to_string().parse().unwrap();
    for key in ["from_tick", "odds_percent", "launch_warriors"] {
        assert_eq!(played["army"][key], stated["campaign"][key], "{key}");
    }
}
