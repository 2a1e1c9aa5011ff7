//! The modules, alone under a controller.

use modules_defense::context::world::{Pos, TeamId, Wrap};
use modules_defense::{Defense, DefenseSettings, Guard, GuardSettings};
use testkit::proptest::prelude::*;
use testkit::{Host, check_module, lies, plain, seeded, topologies, world_on};

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn they_survive_any_host(lies in lies()) {
        check_module(Defense::new(DefenseSettings::default()), &lies);
        check_module(Guard::new(GuardSettings::default()), &lies);
    }

    #[test]
    fn a_building_under_attack_gets_a_warrior_for_each_enemy_within_three_steps(
        topology in topologies(),
        (x, y) in (0..16, 0..16),
        steps in [0..8_usize, 0..8, 0..8],
        enemies in 1..30_u8,
    ) {
        let world = world_on(&plain(16, 16), topology, Wrap::Both);
        let grid = world.grid();
        let step = |pos, turn| grid.neighbours(pos).cycle().nth(turn).unwrap();
        let enemy = steps.into_iter().fold(Pos::new(x, y), step);
        let mut host = Host::of_module(Defense::new(DefenseSettings::default()), world);
        host.add("wall", x, y);
        host.show_enemies(enemies.into(), enemy.x, enemy.y);
        for _ in 0..10 {
            host.world.buildings[0].hp -= 1;
            host.run(12);
        }
        prop_assert_eq!(host.all("war"), [(x, y, enemies.min(20))]);
    }

    #[test]
    fn the_guard_stands_on_the_enemy_and_goes_when_he_does(
        topology in topologies(),
        (x, y) in (6..11, 6..11),
    ) {
        let world = world_on(&plain(16, 16), topology, Wrap::None);
        let mut host = Host::of_module(Guard::new(GuardSettings::default()), world);
        host.add("wall", 8, 8);
        host.show_enemies(2, x, y);
        host.run(100);
        let flags: Vec<_> = host.all("war").into_iter().map(|(x, y, _)| (x, y)).collect();
        prop_assert_eq!(flags, [(x, y)]);
        host.show_enemies(0, 0, 0);
        host.run(1000);
        prop_assert_eq!(host.all("war"), []);
    }
}

#[test]
fn an_ally_under_attack_is_helped() {
    let mut host = Host::of_module(Guard::default(), testkit::world(&plain(40, 2)));
    host.add("wall", 0, 0);
    host.add_enemy("wall", 39, 0);
    host.world.foreign_buildings[0].team = TeamId(7);
    host.show_enemies(2, 36, 0);
    host.run(100);
    assert_eq!(host.all("war"), []);
    host.world.allies.push(TeamId(7));
    host.run(100);
    assert_eq!(host.all("war"), [(36, 0, 6)]);
}
