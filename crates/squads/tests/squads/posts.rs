//! Flags, sites and training.

use squads::orders::{Order, Player};
use squads::world::*;
use squads::{Command, Squads, Work};
use testkit::Rts;
use testkit::proptest::prelude::*;

use crate::{HOUSE, give, ids, raise, square, staff_depot};

fn jobs(game: &Rts) -> Vec<Option<BuildingId>> {
    ids(game).into_iter().map(|id| game.squads.post_of(id)).collect()
}

fn train(game: &mut Rts, kind: u8) -> Order {
    let order = Order::Train { id: game.world.buildings[0].id, kind: UnitKindId(kind) };
    game.squads.obey(order.clone()).unwrap();
    order
}

#[test]
fn a_site_is_built_once_it_can_be_paid_for_and_its_ground_is_clear() {
    let mut game = square("W...S.\n......");
    raise(&mut game, (4, 0), 1);
    let site = Order::Build { kind: HOUSE, pos: Pos::new(4, 0), staff: 1, staff_after: 0 };
    game.squads.obey(site).unwrap();
    game.run(60);
    assert!(game.world.buildings.is_empty());
    give(&mut game, 2);
    game.run(60);
    assert_eq!((game.world.buildings[0].pos, game.world.treasury.total()), (Pos::new(4, 0), 0));
}

#[test]
fn a_crowd_leaves_a_large_site() {
    let mut game = square(".......\nW.SSS..\n..SSS..\n.......");
    raise(&mut game, (3, 1), 6);
    give(&mut game, 6);
    let (kind, pos) = (BuildingKindId(1), Pos::new(2, 1));
    game.squads.obey(Order::Build { kind, pos, staff: 1, staff_after: 0 }).unwrap();
    game.run(100);
    assert_eq!(game.world.buildings.len(), 1);
}

#[test]
fn a_building_trains_once_for_each_order_even_if_friends_stand_round_it() {
    let mut game = square("DS..\nS...\n....");
    give(&mut game, 5);
    (0..3).for_each(|_| _ = train(&mut game, 0));
    game.run(200);
    assert_eq!((game.world.units.len(), game.world.treasury.total()), (5, 2));
}

#[test]
fn training_waits_for_room() {
    let mut game = square("D..SSSSS");
    give(&mut game, 1);
    game.world.population_limit = Some(5);
    train(&mut game, 0);
    game.run(30);
    game.world.units.pop();
    game.run(30);
    assert_eq!(game.world.count(UnitRole::Worker), 1);
}

#[test]
fn units_keep_their_posts_and_a_dead_one_is_replaced() {
    let mut game = square("S.S.S.........");
    let flag = Some(raise(&mut game, (12, 0), 2));
    for _ in 0..60 {
        game.run(1);
        assert_eq!(jobs(&game), [None, flag, flag]);
    }
    game.world.units.pop();
    game.run(60);
    assert_eq!(jobs(&game), [flag, flag]);
    assert!(game.world.units.iter().all(|unit| unit.pos.x >= 10));
}

#[test]
fn the_last_of_many_flags_is_served() {
    let mut game = square("S.....");
    (0..1000).for_each(|_| _ = raise(&mut game, (0, 0), 0));
    raise(&mut game, (5, 0), 1);
    game.run(30);
    assert_eq!(game.world.units[0].pos, Pos::new(5, 0));
}

#[test]
fn with_little_work_allowed_every_unit_still_arrives() {
    let mut game = square(&format!("{:.<100}\n", "SSS").repeat(3));
    game.squads = Squads::with_limit(Work::new(1, 0));
    (90..99).for_each(|x| _ = raise(&mut game, (x, 1), 1));
    game.run(1);
    assert!(game.log.len() < 3);
    game.run(700);
    assert!(game.world.units.iter().all(|unit| unit.pos.x > 85));
}

#[test]
fn an_order_that_the_squads_cannot_carry_out_is_passed_on() {
    let mut game = square("D.W");
    let removal = Order::Remove { id: game.world.buildings[0].id };
    let archer = train(&mut game, 2);
    game.squads.obey(removal.clone()).unwrap();
    game.run(2);
    assert_eq!(game.log, [archer, removal].map(Command::Other));
}

/// Raises a flag of the kind that it is shown, and keeps the last world that it saw.
struct Herald(Option<Pos>, Option<World>);

impl Player for Herald {
    fn next_order(&mut self, world: &World) -> Option<Order> {
        self.1 = Some(world.clone());
        let kind = world.catalogue.building_for(BuildingRole::Flag(FlagRole::War))?;
        Some(Order::RaiseFlag { kind, pos: self.0.take()?, staff: 1, radius: 1 })
    }
}

#[test]
fn a_player_sees_its_plans_and_the_game_does_not() {
    let (mut game, mut herald) = (square("DS..."), Herald(Some(Pos::new(4, 0)), None));
    give(&mut game, 3);
    train(&mut game, 0);
    let before = game.world.clone();
    let commands = game.squads.play(&mut herald, &mut game.world).unwrap();
    assert_eq!(commands[0].action(), Some((2, Action::Move(Pos::new(2, 0)))));
    assert_eq!(game.world, before);

    let World { buildings, units, treasury, .. } = herald.1.unwrap();
    assert_eq!((buildings[0].trainee(), treasury.total()), (Some(UnitKindId(0)), 2));
    assert_eq!((buildings[1].staff, units[0].job), (1, Job::Working(Squads::FIRST_PLAN_ID)));
}

#[test]
fn a_players_flag_off_the_map_is_passed_on() {
    let mut game = square("S");
    game.play(&mut Herald(Some(Pos::new(4, 0)), None), 2);
    assert!(matches!(game.log[..], [Command::Other(Order::RaiseFlag { .. })]));
}

proptest! {
    #![proptest_config(testkit::seeded(24))]

    #[test]
    fn an_army_gets_through_a_door(topology in testkit::topologies(), door in 0..3_usize, rows in 1..4_usize) {
        // Isometric rows are half a tile high.
        let doors = door..door + if matches!(topology, Topology::Iso | Topology::IsoHex) { 3 } else { 1 };
        let line = |y| format!("{}.{}.......\n", if y < rows { "SSS" } else { "..." }, if doors.contains(&y) { '.' } else { '#' });
        let mut game = Rts::new(&(0..5).map(line).collect::<Vec<_>>().concat(), topology);
        raise(&mut game, (10, 2), 9);
        game.run(400);
        prop_assert!(game.world.units.iter().all(|unit| unit.pos.x > 4), "{:?}", game.world.units);
    }

    #[test]
    fn on_any_map_commands_are_legal_and_the_same_after_a_load(
        topology in testkit::topologies(),
        picture in r"D(\.|\.|[#$WSAws]){7}(\n(\.|\.|[#$WSAws]){8}){5}",
        flag in (0..8, 0..6),
        saved_at in 0..60_u32,
    ) {
        let mut game = Rts::new(&picture, topology);
        game.squads = Squads::with_limit(Work::new(1, 500));
        staff_depot(&mut game, 3);
        train(&mut game, 0);
        raise(&mut game, flag, 5);
        game.run(saved_at);
        let mut loaded = game.clone();
        loaded.squads = serde_json::from_str(&serde_json::to_string(&game.squads).unwrap()).unwrap();
        game.run(60);
        loaded.run(60);
        prop_assert_eq!(loaded.log, game.log);
    }
}
