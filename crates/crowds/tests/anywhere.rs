//! What holds on any ground, with any units.

mod game;

use crowds::{Crowd, Following, Goal, Job, Kind, Pos, Range, Rect, Status, Unit};
use game::Game;
use proptest::collection::vec;
use proptest::prelude::*;
use testkit::{Edit, Ground, edits, grids, grounds, oracle, places};

/// A start, a goal, and a number that decides all else about a unit.
type Draw = (Pos, Pos, u16);

fn game(ground: &Ground, draws: &[Draw], following: Following, work: u32) -> Game {
    let mut game = Game::new(ground.clone(), following);
    game.crowd = game.crowd.with_work(work);
    let kinds = [Kind::default(), Kind::default(), game.add_kind(1), game.add_kind(2)];
    for &(start, goal, dice) in draws {
        let (start, goal, kind) =
            (ground.place(start), ground.place(goal), kinds[usize::from(dice % 4)]);
        let taken: Vec<_> = game.units.iter().flat_map(|it| game.body(it.kind, it.pos)).collect();
        if game.body(kind, start).any(|tile| taken.contains(&tile)) {
            continue;
        }
        game.add(start, |unit| {
            let unit =
                unit.of_kind(kind).with_pace(1 + dice / 4 % 5 / 3).with_priority((dice % 3) as u8);
            match dice / 20 % 11 {
                0 => unit,
                1 => unit.holding(),
                2 => Unit::foreign(start).of_kind(kind),
                3 => unit.going(Goal::area(Rect::square(goal, 2)).beside()),
                4 => unit.going(Goal::tile(goal).within(Range::Circle(2))),
                5 => unit.going(Goal::any_of([goal, Pos::new(1, 1)])),
                6..9 => unit.going(Goal::around(Pos::new(2, 2))),
                _ => unit.going(goal),
            }
        });
    }
    game
}

fn games() -> impl Strategy<Value = (Game, Vec<Edit>)> {
    let draws = vec((places(), places(), any::<u16>()), 1..30);
    let rules = (any::<bool>(), prop_oneof![Just(Crowd::WORK), Just(3000)]);
    (grounds(grids(3..=14)), draws, rules, vec(edits(), 0..5)).prop_map(
        |(ground, draws, (follows, work), mut edits)| {
            edits.retain(|edit| !matches!(edit, Edit::Resize(_)));
            let following = if follows { Following::Allowed } else { Following::Forbidden };
            (game(&ground, &draws, following, work), edits)
        },
    )
}

fn cost(ground: &Ground, start: Pos, goal: Pos) -> Option<i64> {
    ground.with(|movement| {
        let fits = movement.on(ground.grid()).unwrap().fits(goal);
        oracle::route_cost(ground.grid(), movement, start, &[goal]).filter(|_| fits)
    })
}

/// Ground for units of one tile, on which no link is free.
fn priced_grounds() -> impl Strategy<Value = Ground> {
    grounds(grids(2..=12)).prop_map(|mut ground| {
        ground.unit_size = 1;
        ground.links.retain(|link| link.cost > 0);
        ground
    })
}

/// The most units that can have a job, and the least that it costs, by trying everything.
fn best(costs: &[Vec<Option<i64>>], rooms: &[usize]) -> (i64, i64) {
    let Some((first, others)) = costs.split_first() else { return (0, 0) };
    let with_job = first.iter().enumerate().filter_map(|(job, &cost)| {
        let mut rooms = rooms.to_vec();
        rooms[job] = rooms[job].checked_sub(1)?;
        let (cost, (less_units, sum)) = (cost?, best(others, &rooms));
        Some((less_units - 1, sum + cost))
    });
    with_job.fold(best(others, rooms), Ord::min)
}

proptest! {
    #![proptest_config(testkit::seeded(100))]

    /// `Game` checks every step.
    #[test]
    fn steps_are_lawful_and_do_not_depend_on_saving_or_on_the_order((mut game, edits) in games()) {
        for edit in edits.into_iter().map(Some).chain([None]) {
            let mut twin: Crowd = postcard::from_bytes(&postcard::to_allocvec(&game.crowd)?)?;
            for _ in 0..17 {
                let reversed: Vec<_> = game.units.iter().rev().cloned().collect();
                game.tick();
                prop_assert!(twin.tick(&reversed)?.iter().rev().eq(&game.steps));
            }
            if let Some(edit) = edit { game.edit(edit); }
        }
    }

    #[test]
    fn a_lone_unit_takes_a_cheapest_way(
        ground in priced_grounds(), edits in vec(edits(), 0..4), start in places(), goal in places(),
    ) {
        let (start, goal) = (ground.place(start), ground.place(goal));
        let mut game = Game::new(ground, Following::Allowed);
        game.add(start, |unit| unit.holding().going(goal));
        for edit in edits {
            game.tick();
            if !matches!(edit, Edit::Resize(_) | Edit::AddLink(crowds::Link { cost: 0, .. })) {
                game.edit(edit);
            }
        }
        game.units[0].holds = false;
        let (ground, mut paid) = (game.grounds[0].clone(), 0);
        while let from = game.units[0].pos && { game.tick(); !game.is_still() } {
            paid += ground.with(|movement| {
                let moves = movement.on(ground.grid()).unwrap();
                let steps = moves.steps_from(from).filter(|step| step.to == game.units[0].pos);
                i64::from(steps.map(|step| step.cost).min().unwrap())
            });
        }
        let has_arrived = game.steps[0].status == Status::Arrived;
        prop_assert_eq!(has_arrived.then_some(paid), cost(&ground, start, goal));
    }

    #[test]
    fn an_assignment_is_the_cheapest(
        ground in priced_grounds(),
        starts in vec(places(), 0..6),
        jobs in vec((places(), 0..3_usize, 0..4_u32), 0..6),
    ) {
        let units: Vec<_> = starts.iter().map(|&start| Unit::new(0, ground.place(start))).collect();
        let price = |unit: &Unit, &(goal, _, extra): &(Pos, usize, u32)| {
            Some(cost(&ground, unit.pos, ground.place(goal))? + i64::from(extra))
        };
        let costs: Vec<Vec<_>> = units.iter().map(|unit| jobs.iter().map(|job| price(unit, job)).collect()).collect();
        let mut rooms: Vec<_> = jobs.iter().map(|job| job.1).collect();
        let expected = best(&costs, &rooms);

        let job = |&(goal, room, extra)| Job::new(ground.place(goal)).with_room(room).with_surcharge(extra);
        let crowd = ground.with(|movement| Crowd::new(ground.grid(), movement))?;
        let mut found = (0, 0);
        for (costs, job) in costs.iter().zip(crowd.assign(&units, &jobs.iter().map(job).collect::<Vec<_>>())?) {
            if let Some(job) = job {
                rooms[job] = rooms[job].checked_sub(1).expect("the job has room");
                found = (found.0 - 1, found.1 + costs[job].expect("there is a way"));
            }
        }
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn a_unit_keeps_its_job_unless_another_is_clearly_nearer() {
    let (ground, _) = game::drawn("...........", crowds::Topology::Square4);
    let crowd = Game::new(ground, Following::Allowed).crowd;
    let jobs = [0, 10].map(|x| Job::new(Pos::new(x, 0)));
    let job_at = |x, job: usize| {
        crowd.assign(&[Unit::new(0, Pos::new(x, 0)).going(jobs[job].goal())], &jobs).unwrap()[0]
    };
    assert_eq!([job_at(5, 0), job_at(5, 1), job_at(7, 0)], [Some(0), Some(1), Some(1)]);
}
