//! What the default profile does when the first attack does not decide the game.

use bot::orders::Order;
use bot::world::{Ability, Area, Footing, KnownTile, PerRole, Pos, Precedence, ResourceId};

use crate::host::{EXPLORER, Host, WARRIOR, WORKER, assert_status, land, plain, running};

const WOOD: ResourceId = ResourceId(0);
const WHEAT: ResourceId = ResourceId(1);

/// Sites are never finished here, so other kinds would hold all builders for good.
const BUILDERS_FOR_ALL: &str = "construction.draft_percent = 1000\nconstruction.most_sites = 60";

fn columns(host: &Host, kind: &str) -> Vec<i32> {
    host.all(kind).iter().map(|&(x, ..)| x).collect()
}

fn wants_none(host: &Host, kind: &str) -> bool {
    let reasons = host.player.reasons_not_to_build();
    let (_, why) = reasons.iter().find(|(name, _)| name == kind).unwrap();
    why.contains("want 0;")
}

fn ratios(host: &Host) -> PerRole<u8> {
    host.world.buildings[0].ratios
}

#[test]
fn a_swarm_far_from_wheat_gives_its_workers_to_a_new_one_by_the_field() {
    let picture = land(&[('T', 1), ('.', 60), ('w', 4)]);
    let mut host = running("margrave", "'births', 'construction'", "", &picture);
    host.add("swarm", 2, 2);
    host.add_units(5, WORKER, &[]);
    host.run(300);
    let swarms = host.all("swarm");
    assert!(matches!(swarms[..], [(2, 2, 0), (53.., _, 1..)]), "{swarms:?}");
}

#[test]
fn a_start_far_from_wheat_breeds_an_explorer_first_and_sends_it_to_the_field() {
    let picture = land(&[('.', 40), ('w', 1), ('.', 9)]);
    let mut host = running("margrave", "'births', 'breakout'", "", &picture);
    host.add("swarm", 2, 2).stock.set(WHEAT, 1);
    host.add_units(4, WORKER, &[]);
    for pos in host.world.grid().tiles().filter(|pos| pos.x > 40) {
        host.world.map.set(pos, KnownTile::new(Footing::Unknown));
    }
    host.run(100);
    assert_eq!(ratios(&host), PerRole { workers: 0, explorers: 1, warriors: 0 });
    host.add_units(1, EXPLORER, &[]);
    host.run(100);
    assert_eq!((ratios(&host).explorers, columns(&host, "exploration")), (0, vec![40]));
}

#[test]
fn inns_far_from_wheat_are_left_to_the_near_ones_and_hunger_stops_other_works() {
    let picture = land(&[('T', 1), ('.', 70), ('w', 4)]);
    let mut host = running("margrave", "'inns', 'construction'", "", &picture);
    let inn = host.kind("inn");
    host.world.catalogue.buildings[usize::from(inn.0)].levels[0].places = 4;
    for (x, y) in [(2, 2), (68, 1), (68, 6)] {
        host.add("inn", x, y);
    }
    host.add_units(30, WORKER, &[]);
    host.run(200);
    let staff: Vec<_> = host.world.buildings[..3].iter().map(|inn| inn.staff_wanted).collect();
    assert!(matches!(staff[..], [0, 1..=20, 1..=20]), "{staff:?}");
    assert_status(&host, "food is short, so only what feeds is built");
    host.world.buildings[1].stock.set(WHEAT, 10);
    host.run(200);
    assert!(!host.player.status().contains("food is short"));
}

#[test]
fn an_army_that_razes_nothing_goes_home_to_a_guard_area_and_comes_back() {
    let more = "campaign.stall_ticks = 500";
    let mut host = running("margrave", "'campaign', 'guard'", more, &plain(60, 30));
    host.add("barracks", 0, 0);
    host.add_units(20, WARRIOR, &[(Ability::Fight, 1)]);
    host.add_enemy("wall", 50, 0);
    host.add_enemy("wall", 55, 0);
    let is_at_home_after = |host: &mut Host, ticks| {
        host.run(ticks);
        let is_at_home = host.all("war").is_empty();
        assert_eq!(host.world.map.area(Area::Guard).is_empty(), !is_at_home);
        is_at_home
    };
    assert!(!is_at_home_after(&mut host, 400));
    host.world.foreign_buildings.pop();
    assert!(!is_at_home_after(&mut host, 400));
    assert!(is_at_home_after(&mut host, 300));
    assert!(!is_at_home_after(&mut host, 500));
}

#[test]
fn a_few_stalks_are_no_new_ground() {
    let mut picture = land(&[('.', 60)]);
    picture.replace_range(55..58, "www");
    let mut host = running("margrave", "'construction'", "", &picture);
    host.add("swarm", 2, 2);
    host.add_units(5, WORKER, &[]);
    host.run(300);
    assert_eq!(columns(&host, "swarm"), [2]);
}

#[test]
fn an_army_gets_an_inn_on_a_long_way() {
    let mut picture = land(&[('w', 2), ('.', 118)]);
    for row in 0..4 {
        picture.replace_range(121 * row + 45..121 * row + 53, "Twwwwwww");
    }
    let more = &format!(
        "{BUILDERS_FOR_ALL}\nconstruction.kinds.inn = {{ units_per_building = 1000, march_tiles = 70 }}"
    );
    for (warriors, enemy, is_built) in [(20, 115, true), (19, 115, false), (20, 70, false)] {
        let mut host = running("margrave", "'construction'", more, &picture);
        host.add("inn", 3, 0);
        host.add_enemy("wall", enemy, 5);
        host.add_units(90, WORKER, &[]);
        host.add_units(warriors, WARRIOR, &[]);
        host.run(600);
        let inns = columns(&host, "inn");
        assert_eq!(inns.iter().any(|x| (38..60).contains(x)), is_built, "{inns:?}");
    }
}

#[test]
fn schools_wait_for_the_end_of_the_opening_and_multiply_once_one_is_at_the_top() {
    let more = "births.opening_tiles = 68";
    let mut host = running("margrave", "'births', 'construction'", more, &plain(90, 20));
    host.add("wall", 0, 0);
    host.add_enemy("wall", 40, 0);
    host.add_units(60, WORKER, &[]);
    let wanted = |host: &mut Host| {
        host.run(100);
        let status = host.player.status();
        let (_, school) = status.split_once("    school\n").unwrap();
        school.split([' ', ';']).filter_map(|word| word.parse::<u32>().ok()).nth(1).unwrap()
    };
    assert_eq!(wanted(&mut host), 0);
    host.world.foreign_buildings[0].pos.x = 79;
    assert_eq!(wanted(&mut host), 3);
    host.add("school", 2, 10).level = 2;
    assert_eq!(wanted(&mut host), 11);
}

#[test]
fn on_a_small_map_the_opening_holds_against_an_enemy_overseas() {
    for (width, is_opening) in [(64, true), (65, false)] {
        let picture = land(&[('T', 1), ('.', 40), ('~', 1), ('.', width - 42)]);
        let more = "births.opening_tiles = 52";
        let mut host = running("margrave", "'births', 'construction'", more, &picture);
        host.add("wall", 2, 0);
        host.add_enemy("wall", 50, 0);
        host.add_units(70, WORKER, &[]);
        host.run(100);
        assert_eq!(wants_none(&host, "school"), is_opening);
    }
}

#[test]
fn a_kind_without_a_place_nearby_looks_further_after_a_while() {
    let mut host =
        running("margrave", "'construction'", BUILDERS_FOR_ALL, &land(&[('.', 70), ('T', 1)]));
    for pos in host.world.grid().tiles().filter(|pos| pos.x < 55) {
        host.world.map.set(pos, KnownTile::new(Footing::Walkable));
    }
    host.add("wall", 0, 0);
    host.add_units(10, WORKER, &[]);
    for sites in [0, 1] {
        host.run(70);
        assert_eq!(host.all("barracks").len(), sites);
    }
}

#[test]
fn a_distant_enemy_leaves_time_for_more_workers() {
    for (enemy, breeds_warriors) in [(40, true), (99, false)] {
        let more = "births = { explore_from_workers = 99, crop_percent = 0 }";
        let mut host = running("margrave", "'births'", more, &land(&[('w', 1), ('.', 100)]));
        host.add_units(4, WARRIOR, &[(Ability::Fight, 1)]);
        host.add("swarm", 2, 0);
        host.add_enemy("wall", enemy, 0);
        host.add_units(20, WORKER, &[]);
        host.run(100);
        assert_eq!(ratios(&host).warriors > 0, breeds_warriors, "{enemy}");
    }
}

#[test]
fn warriors_wait_for_training_and_for_workers_to_keep_them() {
    let more = "births.opening_units = 0\nbirths.explore_from_workers = 99";
    for (warriors, level, breeds_warriors) in [(17, 0, true), (18, 0, false), (40, 1, false)] {
        let mut host = running("margrave", "'births'", more, &land(&[('.', 6), ('w', 4)]));
        host.add("swarm", 0, 0);
        host.add_units(20, WORKER, &[]);
        host.add_units(warriors, WARRIOR, &[(Ability::Fight, level)]);
        host.run(100);
        assert_eq!(ratios(&host).warriors > 0, breeds_warriors, "{warriors}");
    }
}

#[test]
fn births_stop_at_what_the_inns_can_seat() {
    let mut host = running("margrave", "'births'", "", &land(&[('.', 9), ('w', 4)]));
    let inn = host.kind("inn");
    host.world.catalogue.buildings[usize::from(inn.0)].levels[0].places = 4;
    host.add("swarm", 0, 0);
    host.add_units(30, WORKER, &[]);
    host.run(100);
    assert_eq!(host.all("swarm"), [(0, 0, 0)]);
    host.add("inn", 5, 5).stock.set(WHEAT, 10);
    host.run(100);
    assert_eq!(host.all("swarm"), [(0, 0, 14)]);
}

#[test]
fn an_empty_inn_hires_first_until_it_is_well_stocked() {
    let mut host = running("margrave", "'inns'", "", &plain(4, 4));
    host.add("inn", 0, 0);
    for (wheat, precedence) in
        [(1, Precedence::High), (5, Precedence::High), (8, Precedence::Normal)]
    {
        host.world.buildings[0].stock.set(WHEAT, wheat);
        host.run(100);
        assert_eq!(host.world.buildings[0].precedence, precedence, "{wheat}");
    }
}

#[test]
fn swimming_workers_cut_through_what_grows_in_the_water() {
    let mut host = running("margrave", "'sapping'", "", "...~~~~...");
    let mut weed = KnownTile::new(Footing::Water);
    weed.resource = Some(WOOD);
    host.world.map.set(Pos::new(5, 0), weed);
    host.add("wall", 0, 0);
    host.add_enemy("wall", 9, 0);
    host.add_units(5, WARRIOR, &[(Ability::Swim, 1)]);
    for flags in [&[][..], &[5]] {
        host.add_units(4, WORKER, &[(Ability::Swim, 1)]);
        host.run(100);
        assert_eq!(columns(&host, "clearing"), flags);
    }
}

#[test]
fn on_a_large_map_too_the_army_waits_just_short_of_a_pass() {
    let more = "campaign = { from_tick = 50, launch_warriors = 99, muster_tiles = 8 }";
    let mut host = running("margrave", "'campaign'", more, &plain(90, 90));
    for y in (0..90).filter(|y| !(40..43).contains(y)) {
        host.world.map.set(Pos::new(30, y), KnownTile::new(Footing::Water));
    }
    host.add("barracks", 17, 40);
    host.add_enemy("wall", 89, 41);
    host.add_units(20, WARRIOR, &[(Ability::Fight, 1)]);
    host.run(50);
    assert_eq!(host.all("war"), [], "an army that is held back does not leave the town");
    host.run(50);
    assert_status(&host, "waiting at");
    assert!(matches!(columns(&host, "war")[..], [27..30, 27..30, 27..30]), "{:?}", host.all("war"));
    host.run(1500);
    assert_eq!(host.all("war"), [], "it goes home to train");
}

#[test]
fn raids_wait_for_their_tick_and_split_into_flights() {
    let mut host = running("margrave", "'raids'", "raids.from_tick = 200", &plain(60, 4));
    host.add("inn", 0, 0);
    for x in [30, 50] {
        host.add_enemy("inn", x, 0);
    }
    host.add_units(20, EXPLORER, &[(Ability::Fight, 3)]);
    host.run(150);
    assert_eq!(host.all("exploration"), []);
    host.run(150);
    assert_eq!(host.all("exploration"), [(30, 0, 10), (50, 0, 10)]);
}

#[test]
fn flags_that_draw_nobody_show_that_the_enemy_is_overseas() {
    let picture = land(&[('T', 1), ('.', 70), ('~', 1)]);
    for (is_hired, wants_pools) in [(true, false), (false, true)] {
        let mut host = running("margrave", "'campaign', 'construction'", "", &picture);
        host.add("barracks", 2, 0);
        host.add_enemy("wall", 40, 0);
        host.add_units(10, WARRIOR, &[(Ability::Fight, 1)]);
        if !is_hired {
            host.refuses = |order| matches!(order, Order::RaiseFlag { .. });
        }
        host.run(600);
        assert_eq!(!wants_none(&host, "pool"), wants_pools, "{}", host.player.status());
    }
}

#[test]
fn an_army_spreads_over_the_buildings_near_its_target() {
    let mut host = running("margrave", "'campaign'", "", &plain(90, 4));
    host.add("barracks", 0, 0);
    for x in [40, 50, 80] {
        host.add_enemy("wall", x, 0);
    }
    host.add_units(24, WARRIOR, &[(Ability::Fight, 1)]);
    host.run(100);
    assert_eq!(host.all("war"), [(40, 0, 8), (40, 0, 8), (50, 0, 8)]);
}

#[test]
fn a_swarm_that_is_full_frees_its_workers_and_one_that_is_empty_gets_no_twin() {
    let more = &format!("{BUILDERS_FOR_ALL}\nbirths = {{ opening_units = 0, crop_percent = 0 }}");
    for (wheat, staff, is_doubled) in [(0, 14, false), (18, 2, true)] {
        let picture = land(&[('T', 1), ('.', 19), ('w', 4)]);
        let mut host = running("margrave", "'births', 'construction'", more, &picture);
        let swarm = usize::from(host.kind("swarm").0);
        host.world.catalogue.buildings[swarm].levels[0].capacity.set(WHEAT, 20);
        host.add("swarm", 12, 0).stock.set(WHEAT, wheat);
        host.world.buildings[0].staff_wanted = 1;
        host.add_units(30, WORKER, &[]);
        host.run(300);
        assert_eq!(host.world.buildings[0].staff_wanted, staff);
        assert_eq!(host.all("swarm").len() > 1, is_doubled);
    }
}

#[test]
fn a_team_with_all_its_workers_breeds_no_warriors_that_would_only_queue() {
    let more = "births = { most_workers = 20, explore_from_workers = 99, first_workers = 9 }";
    for (recruits, breeds_warriors) in [(17, true), (18, false)] {
        let mut host = running("margrave", "'births'", more, &land(&[('.', 6), ('w', 4)]));
        host.add("swarm", 0, 0);
        host.add_units(20, WORKER, &[]);
        host.add_units(recruits, WARRIOR, &[]);
        host.run(100);
        assert_eq!((ratios(&host).workers, ratios(&host).warriors > 0), (0, breeds_warriors));
    }
}

#[test]
fn there_is_no_opening_while_the_army_is_held_back() {
    for (from_tick, is_opening) in [(0, true), (30_000, false)] {
        let more = format!("campaign.from_tick = {from_tick}\nbirths.opening_tiles = 68");
        let mut host =
            running("margrave", "'campaign', 'births', 'construction'", &more, &plain(70, 12));
        host.add("wall", 2, 0);
        host.add_enemy("wall", 50, 0);
        host.add_units(70, WORKER, &[]);
        host.run(100);
        assert_eq!(wants_none(&host, "school"), is_opening);
    }
}

#[test]
fn few_warriors_are_bred_for_an_army_that_is_held_back_or_has_no_enemy() {
    for (from_tick, enemies, breeds_warriors) in [(0, 1, true), (30_000, 1, false), (0, 0, false)] {
        let more = format!(
            "campaign.from_tick = {from_tick}\nbirths = {{ explore_from_workers = 99, crop_percent = 0 }}"
        );
        let picture = land(&[('.', 6), ('w', 6), ('.', 60)]);
        let mut host = running("margrave", "'campaign', 'births'", &more, &picture);
        host.add("swarm", 0, 0);
        host.world.enemies.truncate(enemies);
        host.add_units(20, WORKER, &[]);
        host.add_units(10, WARRIOR, &[(Ability::Fight, 1)]);
        host.run(100);
        assert_eq!(
            (ratios(&host).warriors > 0, ratios(&host).workers > 0),
            (breeds_warriors, !breeds_warriors)
        );
    }
}
