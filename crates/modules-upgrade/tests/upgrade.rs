//! The module, alone under a controller.

use modules_upgrade::context::orders::Order;
use modules_upgrade::context::world::{Ability, Level, Pos, Rect, Terrain, Tile};
use modules_upgrade::{Upgrade, UpgradeRule, UpgradeSettings};
use testkit::proptest::prelude::*;
use testkit::{Host, WORKER, catalogue, check_module, lies, plain, seeded};

fn upgrade() -> Upgrade {
    let mut settings = UpgradeSettings::default();
    settings.kinds.extend(["inn", "pool"].map(|name| (name.into(), UpgradeRule::default())));
    Upgrade::new(settings, &catalogue()).unwrap()
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn it_survives_any_host(lies in lies()) {
        check_module(upgrade(), &lies);
    }

    #[test]
    fn a_building_grows_just_when_the_room_around_its_centre_is_dry(
        (side, more) in (1..5_u32, 1..3_u32),
        (x, y) in (3..10, 3..10),
    ) {
        let mut host = Host::of_module(upgrade(), testkit::world(&plain(14, 14)));
        let inn = usize::from(host.kind("inn").0);
        host.world.catalogue.buildings[inn].levels = [side, side + more].map(|side| Level::new(side, 1000)).into();
        host.add("inn", 5, 5);
        host.add_units(8, WORKER, &[(Ability::Work, 1)]);
        let (grid, pond) = (host.world.grid(), Pos::new(x, y));
        host.world.map.set(pond, Tile::new(Terrain::Water));
        host.run(100);

        let grown = side + more;
        let corner = (5 + side / 2 - grown / 2) as i32;
        let [old, new] = [(5, side), (corner, grown)].map(|(at, side)| Rect::square(Pos::new(at, at), side));
        let is_in_the_way = new.contains(grid, pond) && !old.contains(grid, pond);
        let grew = host.log.iter().any(|order| matches!(order, Order::Improve { .. }));
        prop_assert_eq!(grew, !is_in_the_way);
    }
}
