use bot::{
    orders::Order,
    world::{Ability, Footing, KnownTile, Pos},
};

use crate::host::{Host, WARRIOR, assert_status, plain, running};

fn at_war(base: &str, modules: &str, more: &str, picture: &str, warriors: usize) -> Host {
    let mut host = running(base, modules, more, picture);
    host.add("barracks", 0, 0);
    host.add_units(warriors, WARRIOR, &[(Ability::Fight, 1)]);
    host
}

fn columns(host: &Host) -> Vec<i32> {
    let mut columns: Vec<_> = host.all("war").iter().map(|flag| flag.0).collect();
    columns.dedup();
    columns
}

#[test]
fn a_target_across_water_waits_for_swimmers() {
    for (base, module) in [("nicowar", "'attack'"), ("margrave@1", "'campaign'")] {
        let mut host = at_war(base, module, "", ".....~.....", 40);
        host.add_enemy("wall", 3, 0);
        host.add_enemy("wall", 9, 0);
        host.run(200);
        assert_eq!(columns(&host), [3], "{module}");

        host.world.foreign_buildings.remove(0);
        host.run(200);
        assert_eq!(columns(&host), [], "{module}");
        assert!(host.world.units.iter().all(bot::world::Unit::is_free));

        host.add_units(40, WARRIOR, &[(Ability::Fight, 1), (Ability::Swim, 1)]);
        host.run(200);
        assert_eq!(columns(&host), [9], "{module}");
    }
}

#[test]
fn kinds_are_attacked_in_order_with_a_warrior_for_each_defender_in_the_wider_zone() {
    let mut host = at_war("nicowar", "'attack'", "", &plain(90, 4), 25);
    for (name, x) in [("wall", 10), ("inn", 40), ("hospital", 80)] {
        host.add_enemy(name, x, 0);
    }
    host.show_enemies(13, 70, 0);
    host.run(200);
    assert_eq!(host.all("war"), [(41, 1, 8), (81, 1, 13)]);
    assert_eq!(host.world.buildings[1].min_level, 1);

    host.world.enemies.clear();
    host.run(50);
    assert_eq!(host.all("war"), []);
    assert_status(&host, "60 requested, 0 used");
}

#[test]
fn warriors_are_requested_in_chunks_up_to_the_cap() {
    for (owned, total) in [(0, 35), (4, 35), (5, 40), (80, 96)] {
        let mut host = at_war("nicowar", "'attack'", "", "...", owned);
        host.run(80);
        assert_status(&host, &format!("{total} requested"));
    }
}

#[test]
fn the_level_is_the_rounded_mean_or_the_best_training() {
    for (choice, untrained, level) in [("mean", 2, 1), ("mean", 3, 0), ("best-training", 3, 2)] {
        let mut host =
            at_war("nicowar", "'attack'", &format!("attack.level = '{choice}'"), "...", 2);
        host.world.buildings[0].level = 1;
        host.add_units(untrained, WARRIOR, &[]);
        host.run(80);
        assert_status(&host, &format!("warriors of level {level}:"));
    }
}

#[test]
fn a_walled_in_barracks_raises_no_army() {
    let mut host = at_war("nicowar", "'attack'", "", ".T...", 20);
    host.add_enemy("wall", 4, 0);
    host.run(200);
    assert_eq!(host.log, []);
}

#[test]
fn the_army_gathers_strikes_and_falls_back_when_outnumbered() {
    let more = "campaign = { launch_warriors = 10, rally_tiles = 15, retreat_percent = 150 }";
    let mut host = at_war("margrave@1", "'campaign'", more, &plain(60, 1), 10);
    host.add_enemy("wall", 51, 0);
    host.run(60);
    assert!(matches!(host.log[0], Order::RaiseFlag { pos: Pos { x: 35, .. }, .. }));
    assert_eq!(columns(&host), [51]);

    host.log.clear();
    host.show_enemies(16, 50, 0);
    host.run(8);
    assert!(matches!(host.log[0], Order::MoveFlag { pos: Pos { x: 35, .. }, .. }));
}

#[test]
fn a_target_that_takes_no_damage_is_given_up_and_the_last_units_are_hunted() {
    let more = "campaign = { launch_warriors = 10, give_up_ticks = 300 }";
    let mut host = at_war("margrave@1", "'campaign'", more, &plain(60, 3), 10);
    host.add_enemy("wall", 30, 0);
    host.add_enemy("wall", 50, 0);
    host.run(200);
    assert_eq!(columns(&host), [30]);
    host.run(300);
    assert_eq!(columns(&host), [50]);
    host.world.foreign_buildings.clear();
    host.show_enemies(1, 58, 2);
    host.run(20);
    assert_eq!(columns(&host), [58]);
}

#[test]
fn sappers_cut_from_the_near_side_until_the_way_is_open() {
    let mut host = at_war("margrave@1", "'sapping'", "", "....TT....", 40);
    host.add_enemy("wall", 9, 0);
    for x in [4, 5] {
        host.run(60);
        assert_eq!(host.all("clearing").iter().map(|flag| flag.0).collect::<Vec<_>>(), [x]);
        host.world.map.set(Pos::new(x, 0), KnownTile::new(Footing::Buildable));
    }
    host.run(60);
    assert_eq!(host.all("clearing"), []);
}

#[test]
fn the_army_waits_until_it_outnumbers_the_warriors_that_it_has_seen() {
    let more =
        "campaign = { launch_warriors = 5, odds_percent = 150 }\ncontroller.forget_ticks = 100";
    let mut host = at_war("margrave@1", "'campaign'", more, &plain(60, 1), 12);
    host.add_enemy("wall", 50, 0);
    host.show_enemies(10, 50, 0);
    host.run(20);
    host.show_enemies(0, 0, 0);
    host.run(150);
    assert_eq!(columns(&host), []);
    host.run(100);
    assert_eq!(columns(&host), [50]);
}
