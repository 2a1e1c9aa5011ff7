//! The three modules, alone under a controller.

use modules_attack::context::orders::Order;
use modules_attack::context::world::{Ability, Wrap};
use modules_attack::{
    Attack, AttackSettings, Campaign, CampaignSettings, Sapping, SappingSettings,
};
use testkit::proptest::prelude::*;
use testkit::{Host, WARRIOR, catalogue, check_module, lies, plain, seeded, topologies, world_on};

fn campaign() -> Campaign {
    Campaign::new(CampaignSettings::default(), &catalogue()).unwrap()
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn they_survive_any_host(lies in lies()) {
        check_module(Attack::new(AttackSettings::default(), &catalogue()).unwrap(), &lies);
        check_module(campaign(), &lies);
        check_module(Sapping::new(SappingSettings::default()), &lies);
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
