//! Routes and reach by turns and bends, beside a search of every state that a unit can be in.

use std::collections::BTreeMap;

use grid::Moves;
use proptest::prelude::*;
use routes::{Finder, Pos, Route, Trip, Turns};
use testkit::{grids, grounds, places, seeded};

use crate::oracle::squared;

#[derive(Clone, Copy, Debug)]
struct Rules {
    points: u32,
    first: u32,
    is_lenient: bool,
    most_turns: u32,
    bend: u32,
    /// One in so many steps ends the turn, and one in so many tiles cannot be stopped on.
    rarity: (i32, i32),
}

/// A position, the direction of the last step, and the points that are left.
type State = (Pos, Option<usize>, u32);

impl Rules {
    fn ends_turn(self, from: Pos, to: Pos) -> bool {
        (from.x * 5 + to.x * 3 + to.y * 7 + 1) % self.rarity.0 == 0
    }

    fn is_crowded(self, pos: Pos) -> bool {
        (pos.x * pos.x + pos.y * 3 + 1) % self.rarity.1 == 0
    }

    /// The states that one step leads to within a turn.
    fn steps(self, moves: &Moves, (pos, heading, left): State) -> Vec<State> {
        let after = |to: Pos, way: Option<usize>, price: u32| {
            let left_then = if self.ends_turn(pos, to) { 0 } else { left.saturating_sub(price) };
            (left > 0 && (self.is_lenient || price <= left)).then_some((
                to,
                way.filter(|_| self.bend > 0),
                left_then,
            ))
        };
        steps(moves, pos, heading, self.bend)
            .filter_map(|(to, way, price)| after(to, way, price))
            .collect()
    }

    /// The first turn in which the unit can stop at each position, and the points spent in it.
    fn solve(self, moves: &Moves, start: Pos) -> BTreeMap<Pos, (i64, u32)> {
        let may_stop = |pos| pos == start || !self.is_crowded(pos);
        let turns = testkit::oracle::relax(
            [(((start, None, self.first), true), 1)],
            |(state, is_at_start)| {
                let (pos, heading, _) = state;
                let steps = self.steps(moves, state).into_iter().map(|next| ((next, false), 0));
                let wait = may_stop(pos).then_some((((pos, heading, self.points), is_at_start), 1));
                steps.chain(wait).filter(move |_| is_at_start || moves.fits(pos))
            },
        );
        let mut best = BTreeMap::new();
        for (((pos, _, left), _), turn) in turns {
            if may_stop(pos) && turn <= self.most_turns.into() {
                let known = best.entry(pos).or_insert((i64::MAX, 0));
                *known = (turn, self.points - left).min(*known);
            }
        }
        best
    }

    /// Plays `route` by its stages, and gives the last as [`Self::solve`] does.
    fn play(self, moves: &Moves, route: &Route) -> (i64, u32) {
        let (start, mut stage) = (route.tiles()[0], route.stages()[0]);
        assert_eq!(
            (stage.turn, stage.left, route.stages().len()),
            (1, self.first, route.tiles().len())
        );
        let mut states = vec![(start, None, self.first)];
        for (&[from, to], &next) in route.tiles().array_windows().zip(&route.stages()[1..]) {
            if next.turn != stage.turn {
                assert!(next.turn == stage.turn + 1 && (from == start || !self.is_crowded(from)));
                for state in &mut states {
                    state.2 = self.points;
                }
            }
            states = states.iter().flat_map(|&state| self.steps(moves, state)).collect();
            states.retain(|&(pos, _, left)| (pos, left) == (to, next.left));
            states.sort_unstable();
            states.dedup();
            assert!(!states.is_empty() && (moves.fits(to) || to == route.end()), "{route:?}");
            stage = next;
        }
        (stage.turn.into(), self.points - stage.left)
    }
}

/// The end, direction and price of each step from `pos`.
fn steps(
    moves: &Moves,
    pos: Pos,
    heading: Option<usize>,
    bend: u32,
) -> impl Iterator<Item = (Pos, Option<usize>, u32)> {
    let walked = (0..8).filter_map(move |way| {
        let step = moves.step(pos, way)?;
        Some((
            step.to,
            Some(way),
            step.cost + if heading.is_some_and(|it| it != way) { bend } else { 0 },
        ))
    });
    walked
        .chain(moves.link_steps().filter(move |it| it.from == pos).map(|it| (it.to, None, it.cost)))
}

fn rules() -> impl Strategy<Value = Rules> {
    let rarity = || prop::sample::select(&[2, 5, 1000]);
    let most_turns = prop::sample::select(&[1, 3, u32::MAX, u32::MAX]);
    let bend = prop::sample::select(&[0, 0, 1, 3]);
    (1..12_u32, 0..20_u32, any::<bool>(), most_turns, bend, (rarity(), rarity())).prop_map(
        |(points, first, is_lenient, most_turns, bend, rarity)| Rules {
            points,
            first: first.min(points),
            is_lenient,
            most_turns,
            bend,
            rarity,
        },
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_way_takes_fewer_turns_or_leaves_more_points(
        world in grounds(grids(1..=8)),
        rules in rules(),
        (start, goal) in (places(), places()),
    ) {
        let (grid, start, goal) = (world.grid(), world.place(start), world.place(goal));
        let (ends_turn, is_crowded) = (|from, to| rules.ends_turn(from, to), |pos| rules.is_crowded(pos));
        let turns = if rules.is_lenient { Turns::pay_what_is_left } else { Turns::pay_in_full }(rules.points);
        let turns = turns.left(rules.first).within(rules.most_turns).ended_by(&ends_turn).no_stopping(&is_crowded);
        let trip = Trip::new(start, goal).by_turns(turns).bend_cost(rules.bend);
        world.with(|movement| {
            let moves = &movement.on(grid).unwrap();
            let (mut best, mut finder) = (rules.solve(moves, start), Finder::new(grid, movement).unwrap());
            let least = moves.arrivals(goal).filter_map(|pos| best.get(&pos).copied()).min();
            let route = routes::find(grid, movement, trip).unwrap();
            assert_eq!(route.map(|route| rules.play(moves, &route)), least);
            assert_eq!(finder.find(trip).unwrap().map(|route| rules.play(moves, route)), least);

            best.retain(|&pos, _| pos == start || moves.fits(pos));
            let reach = routes::reach_of(grid, movement, trip).unwrap();
            let played = reach.iter().map(|(pos, _)| (pos, rules.play(moves, &reach.route(pos).unwrap())));
            assert_eq!(best, played.collect());
            assert!(best.iter().all(|(&pos, it)| i64::from(reach.stage(pos).unwrap().turn) == it.0));
            assert_eq!(finder.reach_of(trip), Ok(&reach));

            if least.is_none() && world.unit_size == 1 {
                let route = finder.find(trip.or_nearest()).unwrap().unwrap();
                let nearest = best.iter().map(|(&pos, &time)| (squared(grid, pos, goal), time)).min();
                assert_eq!(Some((squared(grid, route.end(), goal), rules.play(moves, route))), nearest);
                assert!(!route.arrives());
            }
        });
    }

    #[test]
    fn bends_are_paid_for(world in grounds(grids(1..=12)), bend in 1..20_u32, (start, goal) in (places(), places())) {
        let (grid, start, goal) = (world.grid(), world.place(start), world.place(goal));
        world.with(|movement| {
            let moves = &movement.on(grid).unwrap();
            let costs = testkit::oracle::relax([((start, None, true), 0)], |(pos, heading, is_first)| {
                let steps = steps(moves, pos, heading, bend).filter(move |_| is_first || moves.fits(pos));
                steps.map(|(to, way, price)| ((to, way, false), price.into()))
            });
            let arrivals: Vec<_> = moves.arrivals(goal).collect();
            let least = costs.iter().filter(|(state, _)| arrivals.contains(&state.0)).map(|it| *it.1 as u32).min();
            let route = routes::find(grid, movement, Trip::new(start, goal).bend_cost(bend)).unwrap();
            assert_eq!(route.map(|route| route.cost()), least);
        });
    }
}
