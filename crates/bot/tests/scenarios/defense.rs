use bot::world::{Ability, Wrap};

use crate::host::{Host, WARRIOR, assert_status, plain, running, staged};

/// Runs ten iterations in which the first building loses hit points.
fn besiege(host: &mut Host) {
    for _ in 0..10 {
        host.world.buildings[0].hp -= 1;
        host.run(12);
    }
}

#[test]
fn a_building_across_both_seams_gets_one_flag_with_a_warrior_for_each_enemy() {
    let mut host =
        staged("based_on = 'nicowar'\nmodules = ['defense']", &plain(16, 16), Wrap::Both);
    host.add("swarm", 14, 14);
    host.show_enemies(3, 2, 15);
    besiege(&mut host);
    assert_eq!(host.all("war"), [(0, 0, 3)]);
    assert_eq!(host.world.buildings[1].radius, 5);
    assert_status(&host, "10 requested, 3 used");

    host.show_enemies(30, 13, 1);
    besiege(&mut host);
    assert_eq!(host.all("war"), [(0, 0, 20)]);

    host.show_enemies(30, 7, 7);
    host.run(30);
    assert_eq!(host.all("war"), []);
    assert_status(&host, "10 requested, 0 used");
}

#[test]
fn a_flag_that_somebody_deletes_frees_its_warriors() {
    let mut host = running("nicowar", "'defense'", "", &plain(16, 16));
    host.add("swarm", 4, 4);
    host.show_enemies(3, 3, 3);
    besiege(&mut host);
    host.run(30);
    host.world.buildings.truncate(1);
    host.run(30);
    assert_status(&host, "10 requested, 0 used");
    assert_eq!(host.player.records(), 2, "the swarm and the standing request");
}

#[test]
fn a_flag_that_no_module_raised_is_removed() {
    let mut host = running("nicowar", "'defense'", "", &plain(8, 8));
    host.add("war", 4, 4);
    host.run(60);
    assert_eq!(host.all("war"), []);
}

#[test]
fn the_guard_meets_enemies_before_they_strike_and_follows_them_with_one_flag() {
    let mut host = running("margrave@1", "'guard'", "guard.answer_percent = 200", &plain(40, 8));
    host.add("swarm", 0, 0);
    host.show_enemies(4, 35, 2);
    host.run(60);
    assert_eq!(host.all("war"), []);
    for x in [9, 4] {
        host.show_enemies(4, x, 2);
        host.run(12);
        assert_eq!(host.all("war"), [(x, 2, 8)]);
    }
    host.show_enemies(0, 0, 0);
    host.run(1000);
    assert_eq!(host.all("war"), []);
}

#[test]
fn a_grave_alarm_recalls_the_army() {
    let more =
        "guard = { answer_percent = 200, recall_at_enemies = 4 }\ncampaign.launch_warriors = 10";
    let mut host = running("margrave@1", "'guard', 'campaign'", more, &plain(60, 8));
    host.add("swarm", 0, 0);
    host.add_enemy("wall", 55, 2);
    host.add_units(20, WARRIOR, &[(Ability::Fight, 1)]);
    host.run(100);
    assert_eq!(host.all("war"), [(55, 2, 20)]);
    host.show_enemies(6, 5, 2);
    host.run(100);
    assert_eq!(host.all("war"), [(5, 2, 12), (55, 2, 8)]);
}

#[test]
fn recruits_are_left_to_train_unless_the_trained_are_too_few() {
    let more = "guard = { level = 1, levy_percent = 100 }";
    let mut host = running("margrave@1", "'guard'", more, &plain(8, 8));
    host.add("barracks", 0, 0);
    host.add_units(4, WARRIOR, &[(Ability::Fight, 1)]);
    for (enemies, level) in [(4, 1), (5, 0)] {
        host.show_enemies(enemies, 2, 2);
        host.run(30);
        assert_eq!(host.world.buildings[1].min_level, level);
    }
}
