//! The general profile in a game with a treasury. The game panics at whatever cannot be paid for.

use bot::world::{Catalogue, ResourceId, Stock, Topology};
use bot::{Bot, Profile};
use testkit::Rts;
use testkit::proptest::prelude::*;

const VALLEY: &str = "
    $$............#.........
    $.W...........#.........
    ...D..........#.........
    ..............#.........
    ........................
    ........................
    ..............#....s....
    $.............#......d..
    $.............#....s....
    ..............#.........";

fn start(topology: Topology, more: &str) -> (Rts, Bot) {
    let mut game = Rts::new(VALLEY, topology);
    game.world.population_limit = Some(5);
    let profile = Profile::parse(&format!("based_on = 'general'\n{more}")).unwrap();
    let bot = Bot::new(&profile, &game.world.catalogue, 1).unwrap();
    (game, bot)
}

fn count(game: &Rts, name: &str) -> usize {
    let kind = game.world.catalogue.building_named(name);
    game.world.buildings.iter().filter(|building| Some(building.kind) == kind).count()
}

#[test]
fn it_builds_what_is_required_and_room_for_more_units() {
    let (mut game, mut bot) = start(Topology::Square4, "");
    // A forge repays its price only with gold for many archers, who are much better than soldiers.
    game.world.catalogue.units[2].hp *= 3;
    game.world.treasury = Stock::of(ResourceId(0), 20);
    game.world.deposits.iter_mut().for_each(|it| it.amount = 500);
    game.play(&mut bot, 1200);
    assert!(count(&game, "barracks") > 0 && count(&game, "house") > 0, "{}", bot.status());
    assert_eq!(count(&game, "forge"), 1, "{}", bot.status());
    assert!(game.world.units.len() > 5);
}

#[test]
fn it_says_what_it_is_saving_up_for() {
    let (mut game, mut bot) =
        start(Topology::Square4, "construction.purposes.trainer.from_units = 1");
    game.play(&mut bot, 8);
    let status = bot.status();
    for words in ["worker lacks 1 gold", "not building: saving up", "saving up 6 gold"] {
        assert!(status.contains(words), "no `{words}` in\n{status}");
    }
}

#[test]
fn cheap_units_do_not_starve_a_dear_building() {
    let (mut game, mut bot) = start(Topology::Square4, "training.rush_tiles = 200");
    game.world.population_limit = None;
    game.play(&mut bot, 600);
    assert_ne!(count(&game, "barracks"), 0);
}

#[test]
fn it_builds_no_houses_past_the_games_cap() {
    let (mut game, mut bot) = start(Topology::Square4, "");
    for _ in 0..1000 {
        game.world.population_limit = game.world.population_limit.min(Some(7));
        game.play(&mut bot, 1);
    }
    assert_eq!(count(&game, "house"), 1);
}

#[test]
fn workers_alone_found_a_town() {
    let (mut game, mut bot) = start(Topology::Square4, "");
    game.world.buildings.clear();
    game.world.treasury = Stock::of(ResourceId(0), 10);
    game.play(&mut bot, 4);
    assert!(bot.status().contains("no gold is gathered"), "{}", bot.status());
    game.play(&mut bot, 150);
    assert_eq!(count(&game, "depot"), 1);
}

#[test]
fn it_resumes_exactly() {
    let (mut game, mut bot) = start(Topology::Square8, "");
    game.play(&mut bot, 300);
    let (mut resumed, mut restored) = (game.clone(), Bot::restore(&bot.save()).unwrap());
    game.play(&mut bot, 300);
    resumed.play(&mut restored, 300);
    assert_eq!(resumed.log, game.log);
}

#[test]
fn it_names_the_role_that_a_game_lacks() {
    let refusal = |spoil: fn(&mut Catalogue)| {
        let mut catalogue = Rts::new(".", Topology::Hex).world.catalogue;
        spoil(&mut catalogue);
        Bot::new(&Profile::general(), &catalogue, 1).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(|catalogue| catalogue.buildings[0].accepts.clear()),
        "the module `gathering` needs a kind of building that `accepts` a resource, and this game has none"
    );
    assert!(refusal(|it| it.units.clear()).contains("the role of worker"));
    assert!(refusal(|it| it.buildings[0].trains.clear()).contains("`trains` workers"));
    assert!(
        refusal(|it| it.units.iter_mut().for_each(|kind| kind.weapon = None)).contains("`weapon`")
    );
}

proptest! {
    #![proptest_config(testkit::seeded(10))]

    #[test]
    fn it_wins_on_every_topology(topology in testkit::topologies(), gold in 0..12_u16) {
        let (mut game, mut bot) = start(topology, "");
        game.world.treasury = Stock::of(ResourceId(0), gold);
        while game.world.tick < 3000 && !game.world.foreign_buildings.is_empty() {
            game.play(&mut bot, 50);
        }
        prop_assert!(game.world.foreign_buildings.is_empty(), "{}", bot.status());
    }

    #[test]
    fn it_survives_any_host(lies in testkit::lies()) {
        let (mut game, mut bot) = start(Topology::Square8, "");
        for lie in lies {
            lie.tell(&mut game.world);
            _ = game.squads.play(&mut bot, &mut game.world);
            _ = game.squads.play(&mut bot, &mut game.world);
        }
        prop_assert!(Bot::restore(&bot.save()).is_ok());
    }
}

#[test]
fn troops_come_first_next_door_to_an_enemy_whose_workers_kill_at_a_blow() {
    let is_pressed = |rush_tiles: u32| {
        let more = format!("training.rush_tiles = {rush_tiles}\ntraining.match_percent = 0");
        let (mut game, mut bot) = start(Topology::Square4, &more);
        game.world.catalogue.units[0].hp = 1;
        game.play(&mut bot, 8);
        bot.status().contains("troops first")
    };
    assert_eq!([0, 200].map(is_pressed), [false, true]);
}
