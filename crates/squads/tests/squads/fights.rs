//! Blows and ranks.

use std::collections::BTreeSet;

use squads::orders::Order;
use squads::world::*;
use squads::{Command, flag_kind};
use testkit::Rts;

use crate::{TIGHT, freeze_enemies, raise, square};

#[test]
fn no_blow_is_wasted_on_a_foe_that_will_be_dead() {
    // Each soldier reaches both workers, and one blow kills.
    let mut game = square("Sw\nwS");
    game.run(3);
    assert!(game.world.foreign_units.is_empty());
    assert_eq!(game.log.len(), 2);
}

#[test]
fn archers_strike_from_afar_and_keep_their_distance() {
    for blows in [Blows::CanBeDodged, Blows::Follow] {
        let mut game = square("..............\n........A....s\n..............");
        game.world.catalogue.blows = Some(blows);
        game.world.catalogue.units[1].step_ticks = if blows == Blows::Follow { 9 } else { 6 };
        raise(&mut game, (13, 1), 1);
        game.run(120);
        assert!(game.world.foreign_units.is_empty(), "{blows:?}");
        assert_eq!(game.world.units[0].hp, 2, "{blows:?}");
    }
}

#[test]
fn ranks_sort_themselves_so_that_all_strike() {
    for (picture, place) in [
        ("AAA.........d", (12, 0)),
        ("AAAA........w", (12, 0)),
        (".......#.....\nSSSS.A.....d.\n.......#.....", (11, 1)),
        ("....#######..\nSSS.AA.....d.\n....######...", (11, 1)),
    ] {
        for topology in TIGHT {
            let mut game = Rts::new(picture, topology);
            game.world.foreign_buildings.iter_mut().for_each(|it| it.hp = Some(10_000));
            game.world.foreign_units.iter_mut().for_each(|it| it.hp = Some(10_000));
            freeze_enemies(&mut game);
            raise(&mut game, place, 9);
            game.run(400);
            game.log.clear();
            game.run(10);
            let blows = game.log.iter().filter_map(Command::action);
            let blows = blows.filter(|(_, action)| matches!(action, Action::Attack(_)));
            let strikers: BTreeSet<_> = blows.map(|(id, _)| id).collect();
            assert_eq!(
                strikers.len(),
                game.world.units.len(),
                "{topology:?}\n{picture}\n{:?}",
                game.world.units.iter().map(|it| it.pos).collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn archers_shoot_over_a_wall_that_has_no_door() {
    let mut game = square("A.......#..d");
    raise(&mut game, (11, 0), 1);
    game.run(100);
    assert!(game.world.foreign_buildings.is_empty());
}

#[test]
fn a_worker_leaves_the_militia_before_the_blow_that_would_kill_him() {
    let mut game = square("............\n.....Ws.....\n............");
    let kinds = &mut game.world.catalogue;
    (kinds.blows, kinds.units[0].hp) = (Some(Blows::Follow), 5);
    let damage = kinds.units[1].weapon.unwrap().damage;
    let kind = flag_kind(kinds, FlagRole::Militia).unwrap();
    game.world.foreign_units[0].hp = Some(10_000);
    freeze_enemies(&mut game);
    game.squads.obey(Order::RaiseFlag { kind, pos: Pos::new(6, 1), staff: 1, radius: 2 }).unwrap();
    let first_action = |hp| {
        let mut game = game.clone();
        game.world.units[0].hp = hp;
        game.run(1);
        game.log.iter().find_map(Command::action).map(|it| it.1)
    };
    assert_eq!(first_action(5), Some(Action::Attack(Pos::new(6, 1))));
    assert!(matches!(first_action(damage), Some(Action::Move(_))));
}
