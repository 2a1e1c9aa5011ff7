//! Random doors, tunnels, shafts and two-way traffic, on every topology: all arrive.

mod game;
mod layouts;

use crowds::{Following, Goal, Pos, Range, Status, Unit};
use game::Game;
use layouts::{Layout, layouts};
use proptest::prelude::*;
use proptest::sample::select;

/// The rules of a game, apart from its map.
#[derive(Clone, Copy, Debug)]
struct Rules {
    following: Following,
    /// Units take from 1 to so many ticks for a step.
    slowest: u16,
    priorities: u8,
}

fn rules() -> impl Strategy<Value = Rules> {
    (
        select(&[Following::Allowed, Following::Forbidden][..]),
        select(&[1, 1, 3][..]),
        select(&[1, 3][..]),
    )
        .prop_map(|(following, slowest, priorities)| Rules { following, slowest, priorities })
}

impl Rules {
    fn game(self, layout: &Layout, trips: impl Iterator<Item = (Pos, Option<Goal>)>) -> Game {
        let mut game = Game::new(layout.ground.clone(), self.following);
        for (at, (start, goal)) in (0..).zip(trips) {
            let (pace, priority) = (1 + at % self.slowest, (at / 2) as u8 % self.priorities);
            game.add(start, |unit: Unit| unit.with_pace(pace).with_priority(priority));
            game.units[usize::from(at)].goal = goal;
        }
        game
    }

    fn patience(self) -> u32 {
        1500 * u32::from(self.slowest)
    }
}

proptest! {
    #![proptest_config(testkit::seeded(60))]

    #[test]
    fn each_reaches_a_tile_of_its_own(layout in layouts(), rules in rules()) {
        let trips = layout.trips.iter().map(|&(start, goal)| (start, Some(goal.into())));
        let mut game = rules.game(&layout, trips);
        game.settle(rules.patience());
        prop_assert!(game.units.iter().zip(&layout.trips).all(|(unit, trip)| unit.pos == trip.1));
    }

    #[test]
    fn two_groups_change_sides(layout in layouts(), rules in rules()) {
        let place = |at: usize| Goal::around(layout.trips[at % 2].1);
        let trips = layout.trips.iter().enumerate().map(|(at, trip)| (trip.0, Some(place(at))));
        rules.game(&layout, trips).settle(rules.patience());
    }

    #[test]
    fn one_gets_past_idlers(layout in layouts(), rules in rules()) {
        let goal = |at| (at == 0).then(|| layout.trips[0].1.into());
        let trips = layout.trips.iter().enumerate().map(|(at, trip)| (trip.0, goal(at)));
        rules.game(&layout, trips).settle(rules.patience());
    }

    #[test]
    fn those_whose_goals_clash_come_to_rest(layout in layouts(), rules in rules()) {
        let goal = |at: usize| {
            let place = layout.trips[at % 2].1;
            let (tile, range) = (Goal::tile(place), Range::Steps(2));
            [tile.clone(), tile.clone().beside(), tile.within(range), Goal::around(place)].into_iter().nth(at % 5)
        };
        let trips = layout.trips.iter().enumerate().map(|(at, trip)| (trip.0, goal(at)));
        let mut game = rules.game(&layout, trips);
        let is_over = |game: &Game| game.is_still() && game.steps.iter().all(|it| it.status != Status::Moving);
        prop_assert!(game.play(rules.patience(), is_over).is_some(), "{game:?}{}", game.trail());
    }

    #[test]
    fn all_fetch_loads_from_the_far_end(layout in layouts(), rules in rules(), is_mine: bool) {
        let ends = layout.ends.map(|end| if is_mine { Goal::tile(end).beside() } else { end.into() });
        let trips = layout.trips.iter().map(|trip| (trip.0, Some(ends[1].clone())));
        let mut game = rules.game(&layout, trips);
        let mut walks = vec![0; game.units.len()];
        for _ in 0..8 * rules.patience() {
            game.tick();
            for ((unit, step), walks) in game.units.iter_mut().zip(&game.steps).zip(&mut walks) {
                // At a mine, it takes a tick to load or unload.
unit.holds = is_mine && step.status == Status::Arrived && step.to.is_none();
if step.status == Status::Arrived {
                    unit.goal = (*walks < 5).then(|| ends[*walks % 2].clone());
                    *walks += 1;
                }
            }
            if walks.iter().all(|&walks| walks == 6) {
                return Ok(());
            }
        }
        prop_assert!(false, "walks {walks:?} between {:?}:\n{game:?}{}", layout.ends, game.trail());
    }
}
