//! How the default profile makes the most of its land: lanes, room, soil, and a start far from food.

use bot::world::{Condition, Footing, KnownTile, Phase, Pos, Precedence, ResourceId, Wrap};

use crate::host::{EXPLORER, Host, WORKER, assert_status, land, running, staged};

const WHEAT: ResourceId = ResourceId(1);

/// A town with an inn, a hospital and workers enough to cut.
fn wooded_town(runs: &[(char, usize)]) -> Host {
    let mut host = running("margrave", "'lanes'", "", &land(runs));
    host.add("inn", 0, 0);
    host.add("hospital", 0, 4);
    host.add_units(12, WORKER, &[]);
    host.run(50);
    host
}

fn cuts(host: &Host) -> Vec<i32> {
    host.all("clearing").iter().map(|&(x, ..)| x).collect()
}

#[test]
fn a_lane_is_cut_to_a_field_behind_trees_until_it_is_open() {
    let mut host = wooded_town(&[('.', 10), ('T', 2), ('w', 4)]);
    assert_eq!(cuts(&host), [10]);
    for pos in [Pos::new(10, 1), Pos::new(11, 1)] {
        host.world.map.set(pos, KnownTile::new(Footing::Buildable));
    }
    host.run(100);
    assert_eq!(cuts(&host), []);
}

#[test]
fn no_lane_is_cut_to_a_distant_field() {
    assert_eq!(cuts(&wooded_town(&[('.', 30), ('T', 2), ('w', 4)])), []);
}

#[test]
fn room_is_cut_only_where_it_is_lacking() {
    assert_eq!(cuts(&wooded_town(&[('.', 4), ('T', 9)])), [4]);
    assert_eq!(cuts(&wooded_town(&[('.', 10), ('T', 9)])), []);
}

#[test]
fn a_field_by_the_water_bears_more_units_than_a_dry_one() {
    for (beyond, breeds) in [('~', true), ('.', false)] {
        let more = "births = { opening_units = 0, explore_from_workers = 99 }";
        let picture = land(&[('.', 12), ('w', 3), (beyond, 12)]).repeat(2);
        let mut host = running("margrave", "'births'", more, &picture);
        host.add("swarm", 7, 0);
        host.add_units(80, WORKER, &[]);
        host.run(100);
        let ratios = host.world.buildings[0].ratios;
        assert_eq!(ratios.workers + ratios.warriors > 0, breeds, "{}", host.player.status());
        assert_status(&host, "tiles of good soil");
    }
}

#[test]
fn land_that_will_bear_few_more_units_gets_no_further_swarm() {
    let more = "births.opening_units = 0";
    let picture = land(&[('T', 1), ('.', 20), ('w', 3)]);
    let mut host = running("margrave", "'births', 'construction'", more, &picture);
    host.add("swarm", 16, 0).stock.set(WHEAT, 10);
    host.add_units(30, WORKER, &[]);
    host.run(100);
    assert_eq!(host.all("swarm").len(), 1);
    assert_status(&host, "few more units are wanted or can be fed");
}

#[test]
fn a_few_workers_far_from_food_all_build_the_swarm_by_it_and_nothing_else() {
    let picture = land(&[('T', 1), ('.', 60), ('w', 4)]);
    let more = "construction.draft_percent = 200";
    let mut host = running("margrave", "'births', 'construction'", more, &picture);
    host.world.tick = 3000;
    host.add("swarm", 2, 2).stock.set(WHEAT, 1);
    host.add("inn", 8, 2);
    host.add_units(4, WORKER, &[]);
    host.run(200);
    let [.., site] = host.world.buildings[..] else { panic!() };
    assert_eq!((site.kind, site.staff_wanted), (host.kind("swarm"), 3));
    assert_eq!((site.precedence, host.all("hospital")), (Precedence::High, vec![]));
    assert_status(&host, "the team is moving to its food first");

    host.world.buildings[2].phase = Phase::Finished;
    host.run(200);
    assert_eq!(
        (host.world.buildings[2].precedence, host.all("hospital").len()),
        (Precedence::Normal, 1)
    );
}

#[test]
fn a_small_team_breeds_workers_although_it_has_seen_enemies() {
    for (workers, breeds_workers) in [(6, true), (10, false)] {
        let mut host = running("margrave", "'births'", "", &land(&[('.', 6), ('w', 4)]));
        host.add("swarm", 0, 0);
        host.add_units(workers, WORKER, &[]);
        host.add_units(1, EXPLORER, &[]);
        host.show_enemies(9, 5, 9);
        host.run(50);
        assert_eq!(host.world.buildings[0].ratios.workers > 0, breeds_workers);
    }
}

#[test]
fn a_further_racetrack_waits_for_room_in_the_town() {
    for (town_tiles, racetracks) in [(12, 1), (0, 2)] {
        let profile = format!(
            "modules = ['construction']\nconstruction.kinds.racetrack.town_tiles = {town_tiles}"
        );
        let mut host = staged(&profile, &land(&[('.', 38), ('T', 1)]), Wrap::None);
        for pos in host.world.grid().tiles().filter(|pos| pos.x < 25) {
            host.world.map.set(pos, KnownTile::new(Footing::Walkable));
        }
        host.add("racetrack", 0, 5);
        host.add_units(20, WORKER, &[]);
        host.run(250);
        assert_eq!(host.all("racetrack").len(), racetracks);
    }
}

#[test]
fn the_site_of_an_inn_has_its_crew_although_hungry_inns_claim_every_worker() {
    let picture = land(&[('T', 1), ('.', 70), ('w', 4)]);
    let mut host = running("margrave", "'inns', 'construction'", "", &picture);
    for x in 0..6 {
        host.add("inn", 2 + 3 * x, 2);
    }
    host.add_units(28, WORKER, &[]);
    host.world.units[10..].iter_mut().for_each(|unit| unit.condition = Condition::Hurt);
    host.run(200);
    let site = host.world.buildings.iter().find(|it| it.phase == Phase::Construction).unwrap();
    assert!(site.pos.x > 60 && site.staff_wanted > 0, "{site:?}");
}
