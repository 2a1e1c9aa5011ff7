//! Orders to move and to attack-move.

use squads::world::*;
use squads::{Errand, Progress};
use testkit::Rts;
use testkit::proptest::prelude::*;

use crate::{TIGHT, freeze_enemies, ids, raise, square};

fn send_all(game: &mut Rts, errand: Errand) {
    game.squads.send(&game.world, &ids(game), errand).unwrap();
}

fn first(game: &Rts) -> (Pos, Option<Progress>) {
    (game.world.units[0].pos, game.squads.progress(game.world.units[0].id))
}

#[test]
fn only_an_attack_move_stops_for_enemies() {
    let end = Pos::new(14, 0);
    for (errand, survivors) in [(Errand::Move(end), 1), (Errand::AttackMove(end), 0)] {
        let mut game = square("S..............\n.....w.........");
        freeze_enemies(&mut game);
        send_all(&mut game, errand);
        game.run(150);
        assert_eq!(game.world.foreign_units.len(), survivors);
        assert_eq!(first(&game), (end, Some(Progress::Arrived)));
    }
}

#[test]
fn a_unit_that_has_moved_stays_and_defends_itself_until_it_is_released() {
    let mut game = square("S.....w");
    freeze_enemies(&mut game);
    raise(&mut game, (0, 0), 1);
    send_all(&mut game, Errand::Move(Pos::new(5, 0)));
    game.run(60);
    assert_eq!((first(&game).0.x, game.world.foreign_units.len()), (5, 0));
    game.squads.release(&ids(&game));
    game.run(60);
    assert_eq!(first(&game), (Pos::new(0, 0), None));
}

#[test]
fn a_unit_goes_as_near_as_it_can_and_on_when_a_way_opens() {
    let (mut game, end) = (square("S....$..."), Pos::new(8, 0));
    send_all(&mut game, Errand::Move(end));
    game.run(60);
    assert_eq!(first(&game), (Pos::new(4, 0), Some(Progress::Unreachable)));
    game.world.deposits.clear();
    game.run(60);
    assert_eq!(first(&game), (end, Some(Progress::Arrived)));
}

#[test]
fn a_unit_says_that_a_stranger_bars_its_way() {
    let mut game = square("S...s..");
    freeze_enemies(&mut game);
    game.world.enemies.clear();
    send_all(&mut game, Errand::Move(Pos::new(6, 0)));
    game.run(60);
    assert_eq!(first(&game), (Pos::new(3, 0), Some(Progress::Blocked)));
}

#[test]
fn units_go_round_a_swamp() {
    let mut game = square("S......\n.......\n.......");
    let is_swamp = |pos: Pos| pos.x == 3 && pos.y < 2;
    let costs = Layer::from_fn(game.world.grid(), |pos| if is_swamp(pos) { 9 } else { 1 });
    game.squads.read_map(&game.world, Some(&costs)).unwrap();
    send_all(&mut game, Errand::Move(Pos::new(6, 0)));
    for _ in 0..60 {
        game.run(1);
        assert!(!is_swamp(first(&game).0));
    }
    assert_eq!(first(&game).1, Some(Progress::Arrived));
}

proptest! {
    #![proptest_config(testkit::seeded(60))]

    #[test]
    fn groups_that_meet_in_a_door_all_arrive(
        topology in prop::sample::select(TIGHT.to_vec()),
        sides in prop::array::uniform2(prop::collection::btree_set((0..10, 0..9), 3..6)),
    ) {
        let symbol = |x: i32, y| match x {
            10 => if y == 4 { '.' } else { '#' },
            _ if sides[usize::from(x > 10)].contains(&(x % 11, y)) => 'S',
            _ => '.',
        };
        let picture: String = (0..9).flat_map(|y| (0..21).map(move |x| symbol(x, y)).chain(['\n'])).collect();
        let mut game = Rts::new(&picture, topology);
        let end = |unit: &Unit| Pos::new(if unit.pos.x < 10 { 18 } else { 2 }, 4);
        let ends: Vec<_> = game.world.units.iter().map(end).collect();
        for (id, &end) in ids(&game).into_iter().zip(&ends) {
            game.squads.send(&game.world, &[id], Errand::Move(end)).unwrap();
        }
        game.run(400);
        for (unit, &end) in game.world.units.iter().zip(&ends) {
            prop_assert!(game.world.grid().distance(unit.pos, end) <= 2);
            prop_assert_eq!(game.squads.progress(unit.id), Some(Progress::Arrived));
        }
    }
}
