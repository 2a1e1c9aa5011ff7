//! What `general` must get right in any game after the manner of Warcraft.

use std::collections::BTreeSet;

use bot::world::{
    Action, BuildingKindId, Deposit, Growth, Phase, Pos, Reach, ResourceId, ResourceKind,
    ResourceRole, Stock, Topology, UnitRole, Weapon,
};
use bot::{Bot, Profile};
use testkit::{Rts, Ruleset, Script, Seat};

const GOLD: ResourceId = ResourceId(0);
const DEPOT: BuildingKindId = BuildingKindId(0);
const BARRACKS: BuildingKindId = BuildingKindId(1);

fn general(game: &Rts) -> Bot {
    Bot::new(&Profile::general(), &game.world.catalogue, 1).unwrap()
}

/// An open strip of 8 rows, with `rows` at its left end.
fn strip(width: usize, rows: [&str; 3]) -> Rts {
    let row = |y: usize| {
        format!("{:.<width$}\n", y.checked_sub(2).and_then(|y| rows.get(y)).unwrap_or(&""))
    };
    Rts::new(&(0..8).map(row).collect::<String>(), Topology::Square8)
}

#[test]
fn it_gathers_what_is_lacking() {
    let mut game = strip(20, ["....WW", "....WD", "....WW"]);
    let kinds = &mut game.world.catalogue;
    let wood = ResourceKind::new("wood", ResourceRole::Material, Growth::Finite);
    let wood = kinds.add_resource(wood).unwrap();
    kinds.buildings[0].accepts.push(wood);
    kinds.buildings[1].price = [(GOLD, 6), (wood, 6)].into_iter().collect();
    game.world.treasury = Stock::of(wood, 60_000_u32);
    for y in 1..6 {
        game.world.deposits.push(Deposit::new(Pos::new(0, y), GOLD, 500));
        game.world.deposits.push(Deposit::new(Pos::new(10, y), wood, 500));
    }
    let mut bot = general(&game);
    game.play(&mut bot, 600);
    let loads_at = |x| {
        let actions = game.log.iter().filter_map(squads::Command::action);
        actions.filter(|it| matches!(it.1, Action::Gather(tile) if tile.x == x)).count()
    };
    assert!(loads_at(0) > 10 * loads_at(10).max(1), "{} to {}", loads_at(0), loads_at(10));
}

#[test]
fn a_depot_stands_by_the_next_mine_before_the_first_is_empty() {
    let mut game = strip(50, ["....W", "....WD", "....W"]);
    expands_in_time(game.clone());
    // The same where there are no warriors to plan for.
    game.world.catalogue.buildings[1].trains.clear();
    expands_in_time(game);
}

fn expands_in_time(mut game: Rts) {
    let (small, large) = (Pos::new(0, 2), Pos::new(45, 2));
    game.world.deposits.push(Deposit::new(small, GOLD, 120).sized(2, 2));
    game.world.deposits.push(Deposit::new(large, GOLD, 5000).sized(3, 3));
    let mut bot = general(&game);
    while !game.world.buildings.iter().any(|it| it.kind == DEPOT && it.pos.x > 36) {
        let has_gold = game.world.deposits.iter().any(|it| it.pos == small);
        assert!(has_gold && game.world.tick < 20_000, "{game}\n{}", bot.status());
        game.play(&mut bot, 10);
    }
}

#[test]
fn a_slow_site_is_finished() {
    let mut game = strip(20, ["$...W", "$...WD", "$...W"]);
    game.world.catalogue.buildings[1].build_ticks = 2000;
    game.world.treasury = Stock::of(GOLD, 30);
    let mut bot = general(&game);
    game.play(&mut bot, 2600);
    let mut barracks = game.world.buildings.iter().filter(|it| it.kind == BARRACKS);
    assert!(barracks.any(|it| it.phase == Phase::Finished), "{game}\n{}", bot.status());
}

#[test]
fn soldiers_go_at_a_tower_together() {
    let mut game = strip(30, ["$...W", "$...WD....................d", "$...W"]);
    // It kills a soldier in the time that he needs to reach it.
    let (kinds, tower) = (&mut game.world.catalogue, BuildingKindId(4));
    let mut kind = kinds.buildings[2].clone();
    (kind.name, kind.houses, kind.levels[0].hp) = ("tower".into(), 0, 60);
    (kind.weapon, kind.price) = (Some(Weapon::new(2, Reach::Steps(5), 5)), Stock::of(GOLD, 500));
    assert_eq!(kinds.add_building(kind).unwrap(), tower);
    (game.world.foreign_buildings[0].kind, game.world.foreign_buildings[0].hp) = (tower, Some(60));
    game.world.deposits.iter_mut().for_each(|it| it.amount = 500);
    let mut bot = general(&game);
    let (mut lived, mut ticks_of_loss) = (BTreeSet::new(), 0);
    while !game.world.foreign_buildings.is_empty() {
        assert!(game.world.tick < 6000, "{game}\n{}", bot.status());
        game.play(&mut bot, 1);
        lived.extend(game.world.units.iter().map(|it| it.id));
        ticks_of_loss += u32::from(lived.len() > game.world.units.len());
    }
    // The walk from home takes 80 ticks, so no second wave was needed.
    assert!(ticks_of_loss < 80, "it fell {ticks_of_loss} ticks after the first loss");
}

#[test]
fn the_scale_of_prices_changes_little() {
    let town = |factor| {
        let mut ruleset = Ruleset::generate(3).scaled(factor);
        ruleset.side = 64;
        let mut game = Rts::duel(&ruleset, Script::Turtle, Seat::First);
        let (mut bot, step) = (general(&game), game.world.step_ticks());
        game.play(&mut bot, 300 * step);
        let own = game.outcome().sides[Seat::First];
        assert!(own.workers > ruleset.workers, "{own}");
        own.gathered.total() / factor
    };
    let [plain, dear] = [1, 100].map(town);
    assert!(plain.abs_diff(dear) * 5 <= plain, "{plain} and {dear}");
}

/// A generated game, with the enemy so far off and under fog.
fn distant_duel(seed: u64, script: Script) -> Rts {
    let mut rules = Ruleset::generate(seed);
    (rules.side, rules.sight) = (96, Some(8));
    Rts::duel(&rules, script, Seat::First)
}

#[test]
fn an_unseen_enemy_far_off_does_not_stop_the_first_workers() {
    for seed in [1, 3, 4] {
        let mut game = distant_duel(seed, Script::Boom);
        let mut bot = general(&game);
        game.play(&mut bot, 200 * game.world.step_ticks());
        let [ours, theirs] = game.outcome().sides.map(|it| it.workers);
        assert!(ours + 1 >= theirs, "seed {seed}: {ours} workers to {theirs}\n{}", bot.status());
    }
}

#[test]
fn workers_join_an_army_that_is_too_weak_before_its_fight() {
    let mut game = strip(40, ["$WWW...S......sss", "$WWWD..S......sss", "$WW....S"]);
    let mut bot = general(&game);
    game.play(&mut bot, 4);
    assert!(bot.status().contains("troops called: 0, workers: 8"), "{}", bot.status());
}

#[test]
fn workers_stay_at_work_while_a_stronger_army_only_stands_near() {
    let mut game = strip(40, ["$WWW...S..........sss", "$WWWD..S..........sss", "$WW....S"]);
    let mut bot = general(&game);
    game.play(&mut bot, 20 * game.world.step_ticks());
    let status = bot.status();
    assert!(status.contains("waiting among the workers"), "{status}");
    assert!(status.contains("gathering gold: ") && !status.contains("gold: 0"), "{status}");
    assert!(!status.contains("called") || status.contains("workers: 0"), "{status}");
}

#[test]
fn a_town_that_is_left_in_peace_spends_what_it_gathers() {
    for seed in [1, 3, 4] {
        let mut rules = Ruleset::generate(seed);
        (rules.side, rules.sight) = (96, None);
        let mut game = Rts::duel(&rules, Script::Turtle, Seat::First);
        let profile = Profile::parse("based_on = 'general'\narmy.from_tick = 1000000").unwrap();
        let mut bot = Bot::new(&profile, &game.world.catalogue, 1).unwrap();
        game.play(&mut bot, 700 * game.world.step_ticks());
        let own = game.outcome().sides[Seat::First];
        assert!(own.troops >= 8 && 4 * own.funds.total() < own.gathered.total(), "{seed}: {own}");
    }
}

#[test]
fn the_last_room_goes_to_a_soldier_and_not_to_a_worker() {
    let mut game = strip(30, ["$$.WW....KKK", "$$.WWD...KKK", "$$.WW"]);
    game.world.catalogue.buildings.iter_mut().for_each(|kind| kind.houses = 0);
    (game.world.population_limit, game.world.treasury) = (Some(7), Stock::of(GOLD, 5));
    game.play(&mut general(&game), 100);
    let counts = [UnitRole::Worker, UnitRole::Warrior].map(|role| game.world.count(role));
    assert_eq!(counts, [6, 1], "{game}");
}
