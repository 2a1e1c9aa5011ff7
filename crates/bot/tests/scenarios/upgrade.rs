use bot::{
    orders::Order,
    world::{Ability, Phase},
};

use crate::host::{Host, WORKER, assert_status, running, wooded};

fn town(base: &str, inns: i32, graduates: usize) -> Host {
    let mut host = running(base, "'upgrade'", "upgrade.kinds.inn.from_units = 0", &wooded(40, 8));
    for inn in 0..inns {
        host.add("inn", 4 * inn, 2).staff_wanted = 2;
    }
    host.add_units(graduates, WORKER, &[(Ability::Work, 1)]);
    host
}

fn phases(host: &Host) -> Vec<Phase> {
    host.world.buildings.iter().map(|building| building.phase).collect()
}

#[test]
fn an_upgrade_takes_four_graduates_and_gives_the_old_staff_back() {
    let mut host = town("nicowar", 1, 3);
    host.add_units(9, WORKER, &[]);
    host.run(200);
    assert_eq!(host.log, []);
    host.add_units(2, WORKER, &[(Ability::Work, 3)]);
    host.run(50);
    assert_eq!((phases(&host), host.all("inn")), (vec![Phase::Upgrade], vec![(0, 2, 4)]));

    host.world.buildings[0].phase = Phase::Finished;
    host.run(50);
    assert_eq!(host.all("inn"), [(0, 2, 2)]);
    assert!(!host.player.status().contains("builders"));
}

#[test]
fn two_untrained_workers_repair() {
    let mut host = town("nicowar", 1, 0);
    host.add_units(2, WORKER, &[]);
    host.world.buildings[0].hp = 500;
    host.run(100);
    assert_eq!(phases(&host), [Phase::Repair]);
}

#[test]
fn a_refused_upgrade_leaks_no_workers_and_is_not_repeated_at_once() {
    let mut host = town("nicowar", 1, 8);
    host.refuses = |order| matches!(order, Order::Improve { .. });
    host.run(100);
    assert_status(&host, "0 used, 7 reserved");
    host.run(1000);
    assert!(!host.player.status().contains("builders"));
    assert_eq!(host.log.len(), 1);
}

#[test]
fn a_building_that_takes_the_id_and_tile_of_destroyed_works_inherits_nothing() {
    let mut host = town("nicowar", 1, 8);
    host.run(100);
    assert_status(&host, "4 used");
    host.world.buildings.clear();
    host.add("inn", 0, 2).phase = Phase::Construction;
    host.log.clear();
    host.run(200);
    assert_eq!((&host.log, host.player.records()), (&vec![], 1));
}

#[test]
fn margrave_never_closes_its_only_inn() {
    for (inns, closed) in [(1, 0), (6, 1)] {
        let mut host = town("margrave", inns, 40);
        host.run(300);
        assert_eq!(phases(&host).iter().filter(|&&phase| phase == Phase::Upgrade).count(), closed);
    }
}
