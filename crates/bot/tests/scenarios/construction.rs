use bot::{
    orders::Order,
    world::{ResourceId, Wrap},
};

use crate::host::{Host, WARRIOR, WORKER, assert_status, running, staged, wooded};

fn building_inns(more: &str, picture: &str, workers: usize) -> Host {
    let profile = format!(
        "modules = ['construction']\n[construction]\n{more}\n\
         kinds.inn = {{ units_per_building = 8, sites_at_once = 2, near_percent = {{ wheat = 100 }} }}"
    );
    let mut host = staged(&profile, picture, Wrap::None);
    host.add_units(workers, WORKER, &[]);
    host
}

#[test]
fn each_of_the_five_reasons_is_reported() {
    for (more, side, workers, sites, reason) in [
        ("most_sites = 1", 20, 30, 1, "too many sites in all (1 of at most 1)"),
        (
            "kinds.hospital = { strict = 2, units_per_building = 1, sites_at_once = 9 }",
            20,
            9,
            1,
            "too few workers (0 to spare, 2 needed)",
        ),
        ("", 20, 30, 2, "too many sites of this kind (2 of at most 2)"),
        ("", 20, 7, 1, "no more are wanted (have 1, want 1; the next waits for 8 units)"),
        ("", 2, 30, 0, "no place (it needs 3 by 3 tiles of known, free ground)"),
    ] {
        let mut host = building_inns(more, &wooded(side, side), workers);
        host.run(200);
        assert_eq!(host.all("inn").len(), sites, "{reason}");
        assert_eq!(host.player.reasons_not_to_build().pop(), Some(("inn".into(), reason.into())));
        assert_status(&host, reason);
    }
}

#[test]
fn no_site_is_ordered_while_the_game_would_drop_it() {
    let mut host = building_inns("", &wooded(20, 20), 30);
    host.world.set_tally("site_ban", 200);
    host.run(200);
    assert_eq!(host.all("inn"), []);
    assert_status(&host, "the game takes no site so soon after an empty one was lost");
    host.world.set_tally("site_ban", 0);
    host.run(200);
    assert_eq!(host.all("inn").len(), 2);
}

#[test]
fn every_kind_has_a_line_after_its_first_round_and_is_told_what_it_waits_for() {
    let more = "kinds.hospital = { from_units = 9, essential_tick = 300 }";
    let mut host = building_inns(more, &wooded(20, 20), 7);
    host.run(100);
    assert_status(&host, "(have 0, want 0; the next waits for 9 units, or tick 300)");
    let mut was_due = false;
    for _ in 0..300 {
        host.run(1);
        let reasons = host.player.reasons_not_to_build();
        assert_eq!(reasons.len(), 2);
        was_due |= reasons[0].1 == "it is about to be ordered (have 0, want 1)";
    }
    assert!(was_due);
}

#[test]
fn a_site_that_is_only_ordered_is_said_to_be() {
    let mut host = building_inns("", &wooded(20, 20), 30);
    host.refuses = |_| true;
    host.run(200);
    let reason = "too many sites of this kind (2 of at most 2; 2 ordered but not yet on the map)";
    assert_eq!(host.player.reasons_not_to_build()[0].1, reason);
}

#[test]
fn sites_go_near_their_resource_on_seen_land_with_padding_and_room_to_grow() {
    let mut host =
        building_inns("", &format!("T...........?w\n{}", "............?w\n".repeat(5)), 30);
    host.run(200);
    assert_eq!(host.all("inn"), [(5, 0, 3), (9, 0, 3)]);
    let unusable = host.player.unusable_tiles(&host.world).to_string();
    assert_eq!(unusable.lines().nth(1), Some("....##########"));
}

#[test]
fn strict_kinds_come_first_and_then_the_lowest_weak_share() {
    let mut host = running("nicowar", "'construction'", "", &wooded(40, 30));
    host.add("swarm", 4, 4);
    host.add_units(19, WORKER, &[]);
    host.run(300);
    let kinds = host.log.iter().filter_map(|order| match order {
        Order::Build { kind, .. } => Some(*kind),
        _ => None,
    });
    let expected =
        ["inn", "hospital", "inn", "inn", "hospital", "racetrack"].map(|name| host.kind(name));
    assert_eq!(kinds.collect::<Vec<_>>(), expected);
}

#[test]
fn a_refused_site_frees_its_slot_and_is_tried_elsewhere() {
    let mut host = building_inns("", &wooded(20, 8), 7);
    host.refuses = |order| matches!(order, Order::Build { pos, .. } if (pos.x, pos.y) == (1, 0));
    host.run(500);
    assert_eq!(host.all("inn"), [(5, 0, 3)]);
    assert_status(&host, "3 used");
}

#[test]
fn a_site_stays_on_this_shore_and_out_of_the_ford() {
    let picture = "
        ........~~~~~....w
        ........~~~~~.....
        ........~~~~~.....
        ..................
        ..................
        ..................
        T.......~~~~~~~~~~";
    let mut host = building_inns("", picture, 7);
    host.add("wall", 0, 0);
    host.run(200);
    let [(x, ..)] = host.all("inn")[..] else { panic!("{:?}", host.log) };
    assert!(!(6..13).contains(&x), "at {x} it would close the ford");

    let mut host = building_inns(
        "",
        &picture
            .replace("..................", "........~~~~~.....")
            .replace('T', ".")
            .replace('w', "T"),
        7,
    );
    host.add("wall", 0, 0);
    host.run(200);
    assert_eq!(host.all("inn"), [], "the wood is out of reach");
}

#[test]
fn an_essential_building_does_not_wait_for_population_or_for_its_wood_to_be_seen() {
    let profile = "modules = ['construction']\n[construction]\n\
                   kinds.inn = { from_units = 50, essential_tick = 300 }";
    let mut host = staged(profile, &testkit::plain(12, 12), Wrap::None);
    host.add("wall", 0, 0);
    host.add_units(4, WORKER, &[]);
    for sites in [0, 1] {
        host.run(250);
        assert_eq!(host.all("inn").len(), sites);
    }
}

#[test]
fn a_site_that_gets_no_deliveries_is_given_up() {
    let mut host = building_inns("stall_ticks = 300", &wooded(12, 12), 7);
    let removals =
        |host: &Host| host.log.iter().filter(|order| matches!(order, Order::Remove { .. })).count();
    host.run(300);
    host.world.buildings[0].stock.set(ResourceId(0), 1);
    host.run(250);
    assert_eq!(removals(&host), 0);
    host.run(100);
    assert_eq!(removals(&host), 1);
}

#[test]
fn pools_are_built_once_the_enemy_is_found_overseas() {
    let profile = "modules = ['construction']\n[construction]\n\
                   kinds.pool = { from_units = 99, stranded_per_building = 5, sites_at_once = 9 }";
    let picture = format!("{}~...\n", ".".repeat(30)).repeat(12).replacen("....", "...T", 1);
    let mut host = staged(profile, &picture, Wrap::None);
    host.add("wall", 0, 0);
    host.add_units(20, WORKER, &[]);
    host.add_units(7, WARRIOR, &[]);
    host.add_enemy("wall", 29, 0);
    host.run(200);
    assert_eq!(host.all("pool"), []);
    host.world.foreign_buildings[0].pos.x = 33;
    host.run(200);
    assert_eq!(host.all("pool").len(), 2);
}

#[test]
fn idle_workers_join_a_site_that_began_short_handed() {
    let mut host = building_inns("most_sites = 1", &wooded(20, 20), 6);
    host.world.units[2..].iter_mut().for_each(|unit| unit.condition = bot::world::Condition::Hurt);
    while host.all("inn").is_empty() {
        assert!(host.world.tick < 200, "no site was started");
        host.run(1);
    }
    assert_eq!(host.all("inn")[0].2, 2);
    host.add_units(4, WORKER, &[]);
    host.run(200);
    assert_eq!(host.all("inn")[0].2, 3, "an inn takes three loads");
}

#[test]
fn every_profile_begins_an_inn_though_its_swarm_could_take_all_three_workers() {
    for base in ["margrave", "nicowar"] {
        let picture = format!("{}{}", wooded(20, 12), "w".repeat(20));
        let mut host =
            running(base, "'births', 'construction'", "", &picture.replacen('T', ".", 9));
        host.add("swarm", 2, 6);
        host.add_units(3, WORKER, &[]);
        host.run(1000);
        assert!(matches!(host.all("inn")[..], [(_, _, 1..)]), "{}", host.player.status());
    }
}

#[test]
fn with_no_kind_named_it_builds_by_role() {
    let mut host = staged("modules = ['construction']", &wooded(30, 30), Wrap::None);
    host.add_units(30, WORKER, &[]);
    host.run(400);
    for kind in ["swarm", "inn", "hospital", "barracks"] {
        assert!(!host.all(kind).is_empty(), "no {kind}");
    }
    assert_eq!(host.all("tower"), []);
}
