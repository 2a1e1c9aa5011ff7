//! Squads in a small game, which panics at any command that cannot be carried out or paid for.

use squads::orders::Order;
use squads::world::{
    BuildingId, BuildingKindId, FlagRole, Job, Pos, ResourceId, Stock, Topology, UnitKindId,
};
use squads::{Command, Error, Squads, Work, flag_kind};
use testkit::Rts;
use testkit::proptest::prelude::*;

const HOUSE: BuildingKindId = BuildingKindId(2);

fn square(picture: &str) -> Rts {
    Rts::new(picture, Topology::Square4)
}

fn raise(game: &mut Rts, (x, y): (i32, i32), staff: u8) {
    let kind = flag_kind(&mut game.world.catalogue, FlagRole::War).unwrap();
    game.squads.obey(Order::RaiseFlag { kind, pos: Pos::new(x, y), staff, radius: 2 }).unwrap();
}

fn staff_depot(game: &mut Rts, staff: u8) {
    game.squads.obey(Order::SetStaff { id: game.world.buildings[0].id, staff }).unwrap();
}

fn give(game: &mut Rts, gold: u16) {
    game.world.treasury = Stock::of(ResourceId(0), gold);
}

fn jobs(game: &Rts) -> Vec<Job> {
    game.world.units.iter().map(|unit| unit.job).collect()
}

#[test]
fn workers_empty_one_deposit_after_another_through_a_door() {
    let mut game = square("$..#.W.\n.....WD\n$..#.W.");
    staff_depot(&mut game, 3);
    game.run(2500);
    assert_eq!((game.world.treasury.total(), game.world.deposits.len()), (40, 0));
}

#[test]
fn a_site_is_built_once_it_can_be_paid_for_and_its_ground_is_clear() {
    let mut game = square("W...S.\n......");
    game.squads
        .obey(Order::Build { kind: HOUSE, pos: Pos::new(4, 0), staff: 1, staff_after: 0 })
        .unwrap();
    game.run(60);
    assert!(game.world.buildings.is_empty());
    give(&mut game, 2);
    game.run(60);
    assert_eq!((game.world.buildings[0].pos, game.world.treasury.total()), (Pos::new(4, 0), 0));
}

#[test]
fn a_building_trains_once_for_each_order_even_if_friends_stand_round_it() {
    let mut game = square("DS..\nS...");
    give(&mut game, 5);
    game.squads.obey(Order::Train { id: game.world.buildings[0].id, kind: UnitKindId(0) }).unwrap();
    game.run(100);
    assert_eq!((game.world.units.len(), game.world.treasury.total()), (3, 4));
}

#[test]
fn units_keep_their_posts_and_a_dead_one_is_replaced() {
    let mut game = square("S.S.S.........");
    raise(&mut game, (12, 0), 2);
    game.run(1);
    let first = jobs(&game);
    assert!(matches!(first[..], [Job::Idle, Job::Working(_), Job::Working(_)]));
    for _ in 0..60 {
        game.run(1);
        assert_eq!(jobs(&game), first);
    }
    game.world.units.pop();
    game.run(60);
    assert_eq!(jobs(&game), first[1..]);
    assert!(game.world.units.iter().all(|unit| unit.pos.x >= 10));
}

#[test]
fn no_blow_is_wasted_on_a_foe_that_will_be_dead() {
    // Each soldier reaches both workers, and one blow kills.
    let mut game = square("Sw\nwS");
    game.run(3);
    assert!(game.world.foreign_units.is_empty());
    assert_eq!(game.log.len(), 2);
}

#[test]
fn archers_strike_from_afar_and_keep_their_distance() {
    let mut game = square("..............\n........A....s\n..............");
    game.world.catalogue.units[1].step_ticks = 6;
    raise(&mut game, (13, 1), 1);
    game.run(120);
    assert!(game.world.foreign_units.is_empty());
    assert_eq!(game.world.units[0].hp, 2);
}

#[test]
fn with_little_work_allowed_every_unit_still_arrives() {
    let mut game = square("SSS.........\nSSS.........\nSSS.........");
    game.squads = Squads::with_limit(Work::new(1, 0));
    raise(&mut game, (10, 1), 9);
    for _ in 0..200 {
        game.run(1);
        assert!(game.squads.work().searches <= 1);
    }
    assert!(game.world.units.iter().all(|unit| unit.pos.x > 6));
}

#[test]
fn an_order_that_concerns_no_unit_is_passed_on() {
    let mut game = square("D.W");
    let order = Order::Remove { id: game.world.buildings[0].id };
    game.squads.obey(order.clone()).unwrap();
    game.run(2);
    assert_eq!(game.log, [Command::Other(order)]);
}

#[test]
fn ids_that_cannot_be_told_apart_are_refused() {
    let refusal = |spoil: fn(&mut squads::world::World)| {
        let mut game = square("DHWW");
        spoil(&mut game.world);
        game.squads.commands(&mut game.world).unwrap_err().to_string()
    };
    assert_eq!(refusal(|it| it.units[1].id = it.units[0].id), "two units have the id 3");
    assert_eq!(refusal(|it| it.buildings[1].id = BuildingId(1)), "two buildings have the id 1");
    assert!(refusal(|it| it.buildings[1].id = Squads::FIRST_PLAN_ID).contains("kept for plans"));
}

#[test]
fn a_plan_past_the_limit_is_refused() {
    let mut squads = Squads::default();
    let site = Order::Build { kind: HOUSE, pos: Pos::new(0, 0), staff: 1, staff_after: 0 };
    (0..Squads::MOST_PLANS).for_each(|_| squads.obey(site.clone()).unwrap());
    assert_eq!(squads.obey(site), Err(Error::TooManyPlans));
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
    fn on_any_map_commands_are_legal_and_the_work_is_within_its_limit(
        topology in testkit::topologies(),
        picture in r"D(\.|\.|[#$WSAws]){7}(\n(\.|\.|[#$WSAws]){8}){5}",
        flag in (0..8, 0..6),
    ) {
        let mut game = Rts::new(&picture, topology);
        game.squads = Squads::with_limit(Work::new(4, 500));
        staff_depot(&mut game, 3);
        raise(&mut game, flag, 5);
        for _ in 0..100 {
            game.run(1);
            let work = game.squads.work();
            prop_assert!(work.searches <= 4 && work.imagined_moves <= 500);
        }
    }
}
