//! The modules, alone under a controller.

use modules_attack::context::Controller;
use modules_attack::context::orders::Order;
use modules_attack::context::world::{Ability, Wrap};
use modules_attack::{Attack, AttackSettings, Campaign, CampaignSettings};
use testkit::proptest::prelude::*;
use testkit::{
    Host, WARRIOR, catalogue, check_module, check_stands_down, lies, plain, seeded, topologies,
    world, world_on,
};

fn campaign() -> Campaign {
    Campaign::new(CampaignSettings::default(), &catalogue()).unwrap()
}

/// The reason for the next order that `is_meant`.
fn reason_for(host: &mut Host<Controller<Campaign>>, is_meant: fn(&Order) -> bool) -> String {
    for _ in 0..400 {
        let given = host.log.len();
        host.run(1);
        if host.log.get(given).is_some_and(is_meant) {
            return host.player.last_decision().unwrap().reason.to_string();
        }
    }
    panic!("there was no such order in {:?}", host.log)
}

#[test]
fn a_chase_and_each_removal_have_a_reason_of_their_own() {
    let is_removal = |order: &Order| matches!(order, Order::Remove { .. });
    let mut host = Host::of_module(campaign(), world(&"....................TT..\n".repeat(8)));
    host.add("wall", 0, 0);
    host.add_units(60, WARRIOR, &[(Ability::Fight, 3)]);
    host.show_enemies(1, 17, 4);
    let chase = reason_for(&mut host, |order| matches!(order, Order::MoveFlag { .. }));
    assert_eq!(chase, "chasing a unit: no enemy building is known");

    host.run(50);
    host.world.units.truncate(30);
    assert_eq!(reason_for(&mut host, is_removal), "fewer flags will do for 30 units");

    host.run(50);
    host.world.foreign_units.clear();
    host.add_enemy("wall", 23, 4);
    let none = "no target: of 1 known enemy building, 0 given up and 1 out of reach";
    assert_eq!(reason_for(&mut host, is_removal), none);
}

#[test]
fn no_enemy_is_too_far() {
    let mut host = Host::of_module(campaign(), world(&plain(400, 4)));
    host.add("wall", 0, 0);
    host.add_enemy("wall", 399, 0);
    host.add_units(8, WARRIOR, &[]);
    host.run(100);
    assert_eq!(host.all("war"), [(399, 0, 8)]);
}

#[test]
fn no_flag_calls_more_warriors_than_the_game_allows() {
    let mut host = Host::of_module(campaign(), world(&plain(40, 4)));
    host.world.catalogue.most_staff = Some(3);
    host.add("wall", 0, 0);
    host.add_enemy("wall", 39, 0);
    host.add_units(7, WARRIOR, &[]);
    host.run(100);
    assert_eq!(host.all("war"), [(39, 0, 1), (39, 0, 3), (39, 0, 3)]);
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn they_survive_any_host(lies in lies()) {
        check_module(Attack::new(AttackSettings::default(), &catalogue()).unwrap(), &lies);
        check_module(campaign(), &lies);
        check_stands_down(Attack::new(AttackSettings::default(), &catalogue()).unwrap(), &lies);
        check_stands_down(campaign(), &lies);
    }

    #[test]
    fn the_army_reaches_the_enemy_and_asks_for_no_more_warriors_than_there_are(
        topology in topologies(),
        (x, y) in (20..30, 0..8),
        warriors in 50..70_u8,
    ) {
        let mut host = Host::of_module(campaign(), world_on(&plain(30, 8), topology, Wrap::None));
        host.add("wall", 0, 0);
        host.add_enemy("wall", x, y);
        host.add_units(warriors.into(), WARRIOR, &[(Ability::Fight, 3)]);
        host.run(400);
        let flags = host.all("war");
        prop_assert!(flags.iter().all(|&(column, row, _)| (column, row) == (x, y)), "{:?}", flags);
        prop_assert_eq!(flags.iter().map(|&(.., staff)| staff).sum::<u8>(), warriors);
    }

    #[test]
    fn no_army_marches_on_an_enemy_across_water(topology in topologies(), y in 0..8) {
        let picture = "..........~~~~..........\n".repeat(8);
        let mut host = Host::of_module(campaign(), world_on(&picture, topology, Wrap::None));
        host.add("wall", 0, 0);
        host.add_enemy("wall", 22, y);
        host.add_units(60, WARRIOR, &[(Ability::Fight, 3)]);
        host.run(400);
        let is_overseas = |order: &&Order| {
            matches!(order, Order::RaiseFlag { pos, .. } | Order::MoveFlag { pos, .. } if pos.x >= 10)
        };
        prop_assert_eq!(host.log.iter().find(is_overseas), None);
    }
}
