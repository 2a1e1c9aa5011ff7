//! The default profile's way to the top level: which works come first, and with how many workers.

use bot::world::{Ability, Phase, Precedence, ResourceId};

use crate::host::{EXPLORER, Host, WORKER, land, running, wooded};

const WOOD: ResourceId = ResourceId(0);

/// A town whose schools have three levels.
fn college(modules: &str, more: &str, picture: &str) -> Host {
    let mut host = running("margrave", modules, more, picture);
    let school = usize::from(host.kind("school").0);
    let levels = &mut host.world.catalogue.buildings[school].levels;
    *levels = vec![levels[0]; 3];
    host
}

fn works(host: &Host) -> Vec<(i32, u8)> {
    let rising = host.world.buildings.iter().filter(|it| it.phase == Phase::Upgrade);
    rising.map(|it| (it.pos.x, it.level)).collect()
}

#[test]
fn the_highest_school_rises_first_and_hires_first_while_it_does() {
    let mut host = college("'upgrade'", "upgrade.kinds.school.from_units = 0", &wooded(30, 8));
    for (name, x, level) in
        [("barracks", 0, 0), ("barracks", 3, 0), ("school", 6, 0), ("school", 9, 1)]
    {
        host.add(name, x, 0).level = level;
    }
    host.add_units(6, WORKER, &[(Ability::Work, 2)]);
    host.run(20);
    assert_eq!(works(&host), [(9, 2)]);
    host.run(20);
    assert_eq!(host.world.buildings[3].precedence, Precedence::High);
    host.world.buildings[3].phase = Phase::Finished;
    host.run(40);
    assert_eq!(host.world.buildings[3].precedence, Precedence::Normal);
}

#[test]
fn a_hungry_team_upgrades_only_schools() {
    let mut host = college("'inns', 'upgrade'", "", &wooded(30, 8));
    for (name, x) in [("barracks", 0), ("barracks", 3), ("school", 6), ("school", 9), ("inn", 12)] {
        host.add(name, x, 0);
    }
    host.add_units(40, WORKER, &[(Ability::Work, 1)]);
    host.run(200);
    assert!(matches!(works(&host)[..], [(6 | 9, 1)]), "{:?}", works(&host));
}

#[test]
fn works_keep_only_the_workers_that_they_have_loads_for() {
    let mut host = college("'upgrade'", "", &wooded(30, 8));
    host.add("school", 0, 0);
    host.add("school", 3, 0).level = 2;
    host.add_units(30, WORKER, &[(Ability::Work, 1)]);
    for (delivered, crew) in [(0, 4), (2, 2)] {
        host.world.buildings[0].stock.set(WOOD, delivered);
        host.run(100);
        assert_eq!(host.world.buildings[0].staff_wanted, crew);
    }
}

#[test]
fn a_racetrack_does_not_grow_into_the_lanes_between_its_neighbours() {
    for (neighbours, grows) in [(1, true), (2, false)] {
        let mut host = running("margrave", "'upgrade'", "", &wooded(30, 12));
        host.add("racetrack", 4, 4);
        host.add("racetrack", 20, 4).level = 1;
        for x in [2, 9].into_iter().take(neighbours) {
            host.add("wall", x, 5);
        }
        host.add_units(9, WORKER, &[(Ability::Work, 1)]);
        host.run(100);
        assert_eq!(!works(&host).is_empty(), grows);
    }
}

#[test]
fn raiders_are_bred_while_the_top_school_rises_unless_raids_are_far_off() {
    for (from_tick, is_bred) in [(0, true), (30_000, false)] {
        let more = format!("raids.from_tick = {from_tick}");
        let mut host = college("'raids', 'births'", &more, &land(&[('.', 9), ('w', 9)]));
        host.add("swarm", 0, 0);
        let school = host.add("school", 0, 6);
        (school.level, school.phase) = (2, Phase::Upgrade);
        host.add_units(30, WORKER, &[]);
        host.add_units(1, EXPLORER, &[]);
        host.run(50);
        assert_eq!(host.world.buildings[0].ratios.explorers > 0, is_bred);
    }
}
