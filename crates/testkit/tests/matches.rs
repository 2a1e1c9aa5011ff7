//! Generated rulesets, and the scripts in them.

use squads::Command;
use testkit::context::orders::{Order, Player};
use testkit::context::world::*;
use testkit::proptest::{collection::vec, prelude::*, sample::Index};
use testkit::{Facts, Rts, Ruleset, Script, Seat, check_world};

struct Idler;

impl Player for Idler {
    fn next_order(&mut self, _: &World) -> Option<Order> {
        None
    }
}

fn small(seed: u64) -> Ruleset {
    let mut ruleset = Ruleset::generate(seed);
    ruleset.side = 40;
    ruleset
}

#[test]
fn both_seats_begin_alike() {
    for seed in 0..30 {
        let mut ruleset = Ruleset::generate(seed);
        (ruleset.sight, ruleset.side) = (None, ruleset.side.min(64));
        let [one, other] = Seat::BOTH.map(|seat| {
            let world = Rts::duel(&ruleset, Script::Rush, seat).world;
            check_world(&world);
            let gap = |it: &Deposit| {
                it.area()
                    .tiles(world.grid())
                    .map(|pos| world.grid().distance(pos, world.units[0].pos))
                    .min()
            };
            let mut deposits: Vec<_> =
                world.deposits.iter().map(|it| (gap(it), it.resource, it.amount)).collect();
            deposits.sort_unstable();
            (deposits, world.units.len(), world.treasury)
        });
        assert_eq!(one, other, "{ruleset}");
    }
}

#[test]
fn each_script_razes_a_side_that_does_nothing() {
    for (seed, script) in (0..8).zip(Script::ALL.into_iter().cycle()) {
        let ruleset = small(seed);
        let mut game = Rts::duel(&ruleset, script, Seat::Second);
        while !game.is_over() {
            game.step(&[]);
        }
        assert_eq!(game.outcome().winner, Some(Seat::First), "{ruleset}\n{game}");
    }
}

#[test]
fn scripts_finish_their_games_alike_at_any_scale_of_prices() {
    for (seed, script) in (10..14).zip(Script::ALL) {
        let [plain, dear] = [1, 100].map(|factor| {
            let mut ruleset = small(seed).scaled(factor);
            // Repairs are rounded to whole coins.
            ruleset.catalogue.repair_percent = None;
            let mut game = Rts::between(&ruleset, script, Script::Boom);
            game.run(u32::MAX);
            game.outcome()
        });
        assert!(plain.winner.is_some(), "{plain}");
        assert_eq!((plain.winner, plain.ticks), (dear.winner, dear.ticks));
    }
}

#[test]
fn a_catalogue_without_the_optional_facts_can_be_played() {
    let catalogue = Rts::new(".", Topology::Hex).world.catalogue;
    let mut game = Rts::between(&Ruleset::new(catalogue, 1), Script::Rush, Script::Turtle);
    game.run(u32::MAX);
    assert!(game.outcome().winner.is_some(), "{game}");
}

#[test]
fn a_bad_command_is_refused_and_counted() {
    let mut game = Rts::duel(&small(1), Script::Rush, Seat::Second);
    game.step(&[
        Command::Unit(game.world.units[0].id, Action::Move(Pos::new(-5, 0))),
        Command::Unit(UnitId(999), Action::Wait),
    ]);
    assert_eq!(game.outcome().sides.map(|side| side.refused), [0, 2]);
    assert_eq!(game.refusals[0].why, "no step leads there");
}

#[test]
fn fog_and_withheld_facts_keep_their_secrets() {
    let mut ruleset = small(2);
    (ruleset.sight, ruleset.facts) = (Some(7), Facts::Withheld);
    let world = Rts::duel(&ruleset, Script::Rush, Seat::First).world;
    assert!(world.foreign_buildings.is_empty() && world.foreign_units.is_empty());
    assert!(!world.deposits.is_empty() && !world.map.terrain(Footing::Unknown).is_empty());
    assert!(
        world.deposits.iter().all(|it| world.grid().distance(it.pos, world.buildings[0].pos) < 20)
    );
    assert_eq!((world.catalogue.resources[0].load, world.catalogue.blows), (0, None));
}

#[test]
fn a_building_that_was_seen_is_remembered() {
    let has_remembered = |seed| {
        let mut ruleset = small(seed);
        ruleset.sight = Some(7);
        let mut game = Rts::between(&ruleset, Script::Rush, Script::Turtle);
        while !game.is_over() && game.world.foreign_buildings.iter().all(|it| it.hp.is_some()) {
            game.run(20);
            check_world(&game.world);
        }
        !game.is_over()
    };
    assert!((0..4).any(has_remembered));
}

#[test]
fn two_players_can_meet() {
    let mut game = Rts::versus(&small(3));
    game.play_both(&mut Idler, &mut Idler, 10);
    assert_eq!((game.outcome().ticks, game.outcome().winner), (10, None));
}

/// Any action, on a tile so far from `from`.
fn action(sort: u8, kind: u8, from: Pos, (dx, dy): (i32, i32)) -> Action {
    let pos = Pos::new(from.x.saturating_add(dx), from.y.saturating_add(dy));
    match sort {
        0 => Action::Attack(pos),
        1 => Action::Gather(pos),
        2 => Action::BringBack(pos),
        3 => Action::Repair(pos),
        4 => Action::Research(ResearchId(kind)),
        5 | 6 => Action::Build { kind: BuildingKindId(kind), pos },
        7 | 8 => Action::Train { kind: UnitKindId(kind % 4), exit: pos },
        _ => Action::Move(pos),
    }
}

fn offset() -> impl Strategy<Value = i32> {
    prop_oneof![30 => -1..=1, 5 => -3..=4, 1 => Just(i32::MIN), 1 => Just(i32::MAX)]
}

proptest! {
    #![proptest_config(testkit::seeded(24))]

    #[test]
    fn no_commands_put_two_things_on_one_tile(
        seed in 0..1000_u64,
        deeds in vec((any::<Index>(), 0..11_u8, 0..12_u8, (offset(), offset())), 600),
    ) {
        let mut ruleset = small(seed);
        (ruleset.sight, ruleset.funds) = (None, ruleset.clone().scaled(50).funds.plus(&Stock::of(ResourceId(1), 99_999)));
        let mut game = Rts::duel(&ruleset, Script::Rush, Seat::First);
        for (who, sort, kind, offset) in deeds {
            let World { units, buildings, .. } = &game.world;
            let units = units.iter().map(|it| Command::Unit(it.id, action(sort, kind, it.pos, offset)));
            let buildings = buildings.iter().map(|it| Command::Building(it.id, action(sort, kind, it.pos, offset)));
            let commands: Vec<_> = units.chain(buildings).collect();
            game.step(&commands[who.index(commands.len() + 1).saturating_sub(1)..]);
        }
        let (world, grid) = (&game.world, game.world.grid());
        let walks = |kind| world.catalogue.unit(kind).unwrap().travel == Travel::Walks;
        let units = world.units.iter().map(|it| (it.kind, it.pos)).chain(world.foreign_units.iter().map(|it| (it.kind, it.pos)));
        let areas = world.buildings.iter().map(|it| world.footprint(it))
            .chain(world.foreign_buildings.iter().map(|it| world.foreign_footprint(it)))
            .chain(world.deposits.iter().map(Deposit::area))
            .chain(units.filter(|it| walks(it.0)).map(|it| Rect::square(it.1, 1)));
        let mut taken = world.map.terrain(Footing::Impassable).clone();
        for pos in areas.flat_map(|area| area.tiles(grid)) {
            prop_assert!(!taken.contains(pos), "{pos}\n{game}");
            taken.extend([pos]);
        }
    }
}
