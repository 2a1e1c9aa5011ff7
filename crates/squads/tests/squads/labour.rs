//! Workers and their deposits.

use squads::Command;
use squads::world::*;
use testkit::Rts;
use testkit::proptest::prelude::*;

use crate::{TIGHT, freeze_enemies, raise, square, staff_depot};

/// Plays so many ticks, and gives the columns of the deposits that were used in them.
fn columns_used(game: &mut Rts, ticks: u32) -> Vec<i32> {
    game.log.clear();
    game.run(ticks);
    let column = |command: &Command| match command.action()?.1 {
        Action::Gather(pos) => Some(pos.x),
        _ => None,
    };
    let mut columns: Vec<_> = game.log.iter().filter_map(column).collect();
    columns.dedup();
    columns
}

/// Plays until all gold is home, if that takes no more than `ticks`.
fn brings_all_home(game: &mut Rts, ticks: u32) -> bool {
    let gold: u32 = game.world.deposits.iter().map(|deposit| deposit.amount).sum();
    (0..ticks).any(|_| {
        game.run(1);
        game.world.treasury.total() == gold
    })
}

#[test]
fn workers_in_each_others_way_bring_all_gold_home() {
    for picture in [
        "$..#.WWW\n.......D\n$..#.W..",
        "$..#.W.\n.....WD\n$..#.W.",
        "#######WW.\n$......W.D\n#######WW.",
    ] {
        for topology in TIGHT {
            let mut game = Rts::new(picture, topology);
            staff_depot(&mut game, 5);
            assert!(
                brings_all_home(&mut game, 4000),
                "{topology:?}\n{picture}\n{:?}",
                game.world.treasury
            );
        }
    }
}

#[test]
fn the_nearest_deposit_is_the_nearest_by_walking() {
    for last_row in ["...#................", "...................."] {
        let row = |y| match y {
            3 => ".$.#..DW.......$....\n",
            0..6 => ".$.#................\n",
            _ => "...#................\n",
        };
        let mut game = square(&((0..11).map(row).collect::<String>() + last_row));
        staff_depot(&mut game, 1);
        assert_eq!(columns_used(&mut game, 300), [15]);
    }
}

#[test]
fn the_worker_with_the_shortest_walk_is_hired() {
    // The first worker is behind a wall, which has a gap or none. The second is near or far.
    for (last_row, gap) in [("#", 6), (".", 6), ("#", 40)] {
        let rows = [
            format!("W#D{}W$\n", ".".repeat(gap)),
            format!(".#{}\n", ".".repeat(gap + 3)).repeat(8),
        ];
        let mut game = square(&format!("{}.{last_row}{}", rows.concat(), ".".repeat(gap + 3)));
        staff_depot(&mut game, 1);
        game.run(1);
        let is_hired = |unit: &Unit| game.squads.post_of(unit.id).is_some();
        assert_eq!(game.world.units.iter().map(is_hired).collect::<Vec<_>>(), [false, true]);
    }
}

#[test]
fn workers_shun_a_guarded_deposit_until_the_guard_has_left() {
    for guard in ["s", "a"] {
        let mut game = square(&format!("{guard}$.....D...........$\n.......W............"));
        freeze_enemies(&mut game);
        staff_depot(&mut game, 1);
        assert_eq!(columns_used(&mut game, 300), [19]);
        let guard = game.world.foreign_units.pop().unwrap();
        game.run(100);
        assert_eq!(columns_used(&mut game, 200), [1]);
        game.world.foreign_units.push(guard);
        assert_eq!(columns_used(&mut game, 300), [19]);
    }
}

#[test]
fn the_last_loads_come_home_though_their_bearers_are_wanted_elsewhere() {
    for is_wanted in [false, true] {
        let mut game = square("$......WD\n.......W.\n.......W.");
        game.world.deposits[0].amount = 3;
        staff_depot(&mut game, 3);
        while !game.world.deposits.is_empty() {
            game.run(1);
        }
        staff_depot(&mut game, 0);
        raise(&mut game, (0, 2), if is_wanted { 3 } else { 0 });
        game.run(200);
        assert_eq!(game.world.treasury.total(), 3);
    }
}

#[test]
fn a_forest_is_felled_from_its_edge() {
    let mut game = square(&format!("$$$$$.WD\n{}", "$$$$$.W.\n".repeat(3)));
    game.world.deposits.iter_mut().for_each(|tree| tree.amount = 1);
    staff_depot(&mut game, 4);
    assert!(brings_all_home(&mut game, 1000));
}

proptest! {
    #![proptest_config(testkit::seeded(24))]

    #[test]
    fn all_gold_comes_through_any_door_or_shaft(
        topology in prop::sample::select(TIGHT.to_vec()),
        (door, length, workers) in (0..4_usize, 1..6_usize, 1..7_usize),
    ) {
        let row = |y| {
            let rock = if y == door { "." } else { "#" }.repeat(length);
            let crew = "W".repeat(workers.saturating_sub(2 * y).min(2));
            format!("{}.{rock}..{crew:.<3}{}\n", if y == 1 { '$' } else { '.' }, if y == 2 { 'D' } else { '.' })
        };
        let mut game = Rts::new(&(0..4).map(row).collect::<String>(), topology);
        staff_depot(&mut game, 6);
        prop_assert!(brings_all_home(&mut game, 4000), "{:?}", game.world.treasury);
    }
}
