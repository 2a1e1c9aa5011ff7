//! Every kind of search beside an oracle, on random maps.

mod frames;
mod oracle;
mod sight;
mod turns;
mod world;

use oracle::Question;
use proptest::prelude::*;
use routes::{Finder, Layer, Progress, Rect, Trip};
use testkit::{Edit, Ground, edits, places, seeded};
use world::{any_world, apply, even_world, wide_world};

fn question() -> impl Strategy<Value = Question> {
    let counts = prop_oneof![12 => Just(1), 4 => 0..4_usize, 1 => Just(40)];
    let goals = counts.prop_flat_map(|count| prop::collection::vec(places(), count));
    let budgets = prop_oneof![4 => Just(u32::MAX), 1 => 0..20_u32, 1 => 0..200_u32];
    (places(), goals, budgets, any::<bool>()).prop_map(|(start, goals, budget, or_nearest)| {
        Question { start, goals, budget, or_nearest }
    })
}

impl Question {
    fn on(&self, world: &Ground) -> Self {
        let goals = self.goals.iter().map(|&goal| world.place(goal)).collect();
        Self { start: world.place(self.start), goals, ..*self }
    }

    fn trip(&self) -> Trip<'_> {
        let trip = Trip::to_any(self.start, &self.goals).budget(self.budget);
        if self.or_nearest { trip.or_nearest() } else { trip }
    }
}

type Story = Vec<(Question, Edit)>;

fn story() -> impl Strategy<Value = Story> {
    prop::collection::vec((question(), edits()), 1..8)
}

/// Asks each question whole, then in slices, and then again with an edit in the middle.
fn follow(mut world: Ground, story: Story, landmarks: bool) {
    let grid = world.grid();
    let mut finder = world.with(|movement| Finder::new(grid, movement)).unwrap();
    if landmarks {
        finder.place_landmarks();
    }
    for (question, edit) in story {
        let question = question.on(&world);
        let whole = finder.find(question.trip()).unwrap().cloned();
        world.with(|it| oracle::check(grid, it, &question, whole.as_ref()));

        finder.begin(question.trip()).unwrap();
        while finder.advance(3).unwrap() == Progress::Searching {}
        assert_eq!(finder.advance(0).unwrap(), Progress::Done(whole.as_ref()));

        finder.begin(question.trip()).unwrap();
        let under_way = finder.advance(1).unwrap() == Progress::Searching;
        let area = apply(&mut world, edit);
        world.with(|movement| finder.update(area, movement)).unwrap();
        if under_way {
            let Progress::Done(route) = finder.advance(u32::MAX).unwrap() else { panic!() };
            world.with(|it| oracle::check(grid, it, &question, route));
        }
    }
}

/// After each round of edits, a plain and a prepared finder give the very routes of a new one.
fn forget(mut world: Ground, rounds: Vec<Vec<Edit>>, questions: &[Question]) {
    let grid = world.grid();
    let fresh = |world: &Ground| world.with(|movement| Finder::new(grid, movement)).unwrap();
    let mut edited = [fresh(&world), fresh(&world)];
    edited[1].place_landmarks();
    for edits in rounds {
        let areas: Vec<_> = edits.into_iter().map(|edit| apply(&mut world, edit)).collect();
        for (finder, area) in areas.iter().flat_map(|&area| [(0, area), (1, area)]) {
            world.with(|movement| edited[finder].update(area, movement)).unwrap();
        }
        let (mut plain, mut prepared) = (fresh(&world), fresh(&world));
        prepared.place_landmarks();
        for question in questions.iter().map(|question| question.on(&world)) {
            let expected = plain.find(question.trip());
            for finder in edited.iter_mut().chain([&mut prepared]) {
                assert_eq!(finder.find(question.trip()), expected, "{question:?} on {world:?}");
            }
        }
    }
}

fn rounds() -> impl Strategy<Value = Vec<Vec<Edit>>> {
    prop::collection::vec(prop::collection::vec(edits(), 1..4), 1..5)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_route_owes_nothing_to_edits_or_landmarks(
        world in prop_oneof![any_world(), even_world()],
        rounds in rounds(),
        questions in prop::collection::vec(question(), 8),
    ) {
        forget(world, rounds, &questions);
    }

    #[test]
    fn ground_that_is_even_again_gives_the_routes_of_even_ground(
        mut world in even_world(),
        (place, cost) in (places(), prop_oneof![Just(1), Just(9)]),
        questions in prop::collection::vec(question(), 8),
    ) {
        world.costs = Some(Layer::filled(world.grid(), 2));
        let [puddle, dried] = [cost, 2].map(|cost| vec![Edit::Cost(Rect::square(place, 3), cost)]);
        forget(world.clone(), vec![puddle.clone(), dried.clone()], &questions);
        apply(&mut world, puddle[0]);
        forget(world, vec![dried], &questions);
    }

    #[test]
    fn one_call_finds_a_cheapest_route(world in any_world(), question in question()) {
        let question = question.on(&world);
        let wall = |pos| world.walls.contains(pos);
        world.with(|stored| {
            for movement in [stored, stored.obstacles(&wall)] {
                let route = routes::find(world.grid(), movement, question.trip()).unwrap();
                oracle::check(world.grid(), movement, &question, route.as_ref());
            }
        });
    }

    #[test]
    fn blocked_tiles_are_obstacles_for_one_trip(
        world in prop_oneof![any_world(), even_world()],
        question in question(),
        blocked in prop::collection::vec(places(), 1..12),
        landmarks: bool,
    ) {
        let (grid, question) = (world.grid(), question.on(&world));
        let blocked: Vec<_> = blocked.into_iter().map(|pos| world.place(pos)).collect();
        let (trip, mut walled) = (question.trip().avoiding(&blocked), world.clone());
        walled.walls.extend(blocked.iter().copied());
        let mut finder = world.with(|movement| Finder::new(grid, movement)).unwrap();
        landmarks.then(|| finder.place_landmarks());
        let before = finder.find(question.trip()).unwrap().cloned();
        let once = world.with(|movement| routes::find(grid, movement, trip)).unwrap();
        walled.with(|movement| {
            oracle::check(grid, movement, &question, once.as_ref());
            oracle::check(grid, movement, &question, finder.find(trip).unwrap());
        });
        assert_eq!(finder.find(question.trip()).unwrap(), before.as_ref());
    }

    #[test]
    fn reach_is_all_within_the_budget(world in any_world(), start in places(), budget in 0..100_u32) {
        let (grid, start) = (world.grid(), world.place(start));
        world.with(|movement| {
            let reach = routes::reach(grid, movement, start, budget).unwrap();
            let expected = oracle::reach(grid, movement, start, budget);
            assert!(grid.tiles().all(|pos| reach.cost(pos) == expected.get(&pos).copied()));
            assert_eq!(expected, reach.iter().collect());
            for (pos, cost) in reach.iter() {
                let route = reach.route(pos).unwrap();
                assert_eq!((route.tiles()[0], route.end(), route.cost()), (start, pos, cost));
                assert_eq!(oracle::walk(&movement.on(grid).unwrap(), route.tiles()), cost);
            }
            assert_eq!(Finder::new(grid, movement).unwrap().reach(start, budget), Ok(&reach));
        });
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_finder_keeps_up_with_edits(world in any_world(), story in story(), landmarks: bool) {
        follow(world, story, landmarks);
    }

    #[test]
    fn jump_points_lose_no_route(world in even_world(), story in story(), landmarks: bool) {
        follow(world, story, landmarks);
    }

    #[test]
    fn pages_and_blocks_meet_without_a_gap(world in wide_world(), story in story()) {
        follow(world, story.into_iter().take(2).collect(), false);
    }

    #[test]
    fn a_finder_needs_no_work_to_see_that_there_is_no_way(
        mut world in prop_oneof![any_world(), even_world(), wide_world()],
        story in prop::collection::vec((question(), edits()), 1..4),
    ) {
        let grid = world.grid();
        let mut finder = world.with(|movement| Finder::new(grid, movement)).unwrap();
        for (question, edit) in story {
            let area = apply(&mut world, edit);
            world.with(|movement| {
                finder.update(area, movement).unwrap();
                let moves = movement.on(grid).unwrap();
                if moves.edges().is_some() || moves.links().iter().any(|link| !link.both_ways) {
                    return;
                }
                let start = world.place(question.start);
                let reach = oracle::reach(grid, movement, start, u32::MAX);
                for goal in grid.tiles().filter(|&goal| moves.fits(goal)) {
                    finder.begin(Trip::new(start, goal)).unwrap();
                    let refused = finder.advance(0).unwrap() == Progress::Done(None);
                    assert_eq!(refused, !reach.contains_key(&goal));
                }
            });
        }
    }
}
