//! A person commands the team too.

use bot::orders::{Order, Sharing};
use bot::world::{Area, BuildingId, PerRole, Pos, ResourceId, Wrap};
use bot::{Bot, Profile};

use crate::host::{Host, WORKER, plain, staged};

const RATIOS: PerRole<u8> = PerRole { workers: 1, explorers: 7, warriors: 2 };
const SWARM: BuildingId = BuildingId(0);
/// Where the partner has forbidden a tile.
const KEPT: Pos = Pos::new(20, 20);

/// A town whose swarm, damaged inn, flag and forbidden tile are the partner's.
fn shared(profile: &str) -> Host {
    let picture = format!("{}TTTTTTTTwwwwwwww~~~~~~~~\n", plain(24, 23));
    let mut host = staged(&format!("based_on = '{profile}'"), &picture, Wrap::None);
    host.player.set_sharing(Sharing::WithPartner);
    let swarm = host.add("swarm", 2, 2);
    (swarm.staff_wanted, swarm.ratios) = (17, RATIOS);
    host.add("inn", 10, 2).hp = 500;
    host.add("war", 12, 12).staff_wanted = 9;
    let mut tile = host.world.map.tile(KEPT);
    tile.areas.insert(Area::Forbidden);
    host.world.map.set(KEPT, tile);
    host.add_units(40, WORKER, &[]);
    host
}

#[test]
fn no_profile_touches_what_is_the_partners_yet_each_builds() {
    for profile in Profile::BUILT_IN.iter().filter(|name| !name.starts_with("idle")) {
        let mut host = shared(profile);
        let partners = host.world.buildings.clone();
        host.run(600);
        host.player = Bot::restore(&host.player.save()).unwrap();
        host.run(600);
        assert_eq!(host.world.buildings[..3], partners, "{profile}");
        assert!(host.world.map.area(Area::Forbidden).contains(KEPT), "{profile}");
        assert!(host.log.iter().any(|order| matches!(order, Order::Build { .. })), "{profile}");
    }
}

#[test]
fn it_looks_after_what_it_is_given() {
    let mut host = shared("margrave");
    host.player.give(SWARM);
    host.run(300);
    assert_ne!(host.world.buildings[0].ratios, RATIOS);
    assert_eq!(host.all("war"), [(12, 12, 9)]);
}

#[test]
fn it_takes_over_when_the_partner_leaves() {
    let mut host = shared("margrave");
    host.run(300);
    host.player.set_sharing(Sharing::Alone);
    host.run(300);
    assert_ne!(host.world.buildings[0].ratios, RATIOS);
    assert_eq!(host.all("war"), []);
}

#[test]
fn it_shows_its_inns_once_the_partner_has_left() {
    let is_showing = |host: &Host| host.log.iter().any(|order| matches!(order, Order::Show { .. }));
    let mut host = shared("margrave");
    host.world.buildings[1].stock.set(ResourceId(1), 10);
    host.world.buildings[1].hp = 1000;
    host.run(300);
    assert!(!is_showing(&host));
    host.player.set_sharing(Sharing::Alone);
    host.run(300);
    assert!(is_showing(&host));
}
