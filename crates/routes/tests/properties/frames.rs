//! Work that is spread over frames, while the map is edited.

use proptest::prelude::*;
use routes::{Finder, Pos, Progress, Rect, Trip, Turns};
use testkit::{Edit, Ground, edits, places, seeded};

use crate::world::{any_world, apply, even_world, large_world};
use crate::{oracle, question};

fn finder(world: &Ground) -> Finder {
    world.with(|movement| Finder::new(world.grid(), movement)).unwrap()
}

fn edit(world: &mut Ground, finder: &mut Finder, edit: Edit) {
    let area = apply(world, edit);
    world.with(|movement| finder.update(area, movement)).unwrap();
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_search_ends_with_an_open_way_though_an_edit_comes_before_each_slice(
        mut world in prop_oneof![any_world(), even_world()],
        (start, goal) in (places(), places()),
        sites in prop::collection::vec(places(), 1..40),
        (landmarks, or_nearest, by_turns) in any::<(bool, bool, bool)>(),
    ) {
        let (mut finder, start, goal) = (finder(&world), world.place(start), world.place(goal));
        landmarks.then(|| finder.place_landmarks());
        let trip = Trip::new(start, goal);
        let trip = if or_nearest { trip.or_nearest() } else { trip };
        finder.begin(if by_turns { trip.by_turns(Turns::pay_what_is_left(5)) } else { trip }).unwrap();
        let mut sites = sites.iter().cycle().take(10_000);
        let route = loop {
            if let Progress::Done(route) = finder.advance(2).unwrap() {
                break route.cloned();
            }
            let site = world.place(*sites.next().expect("the search ends"));
            let change = if world.walls.contains(site) { Edit::Open } else { Edit::Block };
            edit(&mut world, &mut finder, change(Rect::square(site, 1)));
        };
        world.with(|movement| {
            let moves = movement.on(world.grid()).unwrap();
            let Some(route) = route else {
                return assert_eq!(testkit::oracle::route_cost(world.grid(), movement, start, &[goal]).filter(|_| !by_turns), None);
            };
            let cost = oracle::walk(&moves, route.tiles());
            assert!(route.tiles()[0] == start && (cost == route.cost() || by_turns));
            assert!(!route.arrives() || moves.arrivals(goal).any(|pos| pos == route.end()));
        });
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn landmarks_that_are_half_placed_or_out_of_date_change_no_route(
        mut world in prop_oneof![any_world(), even_world()],
        story in prop::collection::vec((question(), edits(), 0..600_u32), 1..12),
    ) {
        let (mut prepared, mut old) = (finder(&world), finder(&world));
        old.place_landmarks();
        for (question, change, work) in story {
            prepared.prepare(work);
            edit(&mut world, &mut prepared, change);
            let (question, mut plain, mut loaded) = (question.on(&world), finder(&world), finder(&world));
            let saved = if work % 2 == 0 { &old } else { &prepared }.save_landmarks();
            loaded.load_landmarks(&saved).unwrap();
            assert_eq!(prepared.find(question.trip()), plain.find(question.trip()));
            assert_eq!(loaded.find(question.trip()), plain.find(question.trip()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn cells_give_the_routes_of_tiles(
        mut world in large_world(),
        story in prop::collection::vec((edits(), prop::collection::vec((question(), places()), 8)), 2),
    ) {
        let mut prepared = finder(&world);
        prepared.prepare(0);
        for (change, questions) in story {
            edit(&mut world, &mut prepared, change);
            let mut plain = finder(&world);
            for (at, (question, other)) in questions.into_iter().enumerate() {
                let (question, others) = (question.on(&world), [world.place(other)]);
                let trip = question.trip().avoiding(&others[..at % 2]);
                let trip = if at > 1 { trip.budget(u32::MAX) } else { trip };
                prepared.begin(trip).unwrap();
                while prepared.advance(700).unwrap() == Progress::Searching {
                    prepared.prepare(600);
                }
                assert_eq!(prepared.advance(0), plain.find(trip).map(Progress::Done), "{question:?}");
            }
        }
    }
}

/// The work that it takes to get round a long wall on hexes.
fn work_of(finder: &mut Finder) -> usize {
    finder.begin(Trip::new(Pos::new(0, 0), Pos::new(0, 47))).unwrap();
    (0..u32::MAX).take_while(|_| finder.advance(1).unwrap() == Progress::Searching).count()
}

#[test]
fn landmarks_help_alike_whether_placed_at_once_or_in_slices_or_loaded() {
    let grid = routes::Grid::new(48, 48, routes::Topology::Hex, routes::Wrap::None).unwrap();
    let mut world = Ground::new(grid);
    world.walls.insert_rect(Rect::new(Pos::new(0, 24), 44, 1));
    let [mut plain, mut whole, mut sliced, mut loaded] = [(); 4].map(|()| finder(&world));
    whole.place_landmarks();
    assert!((0..u32::MAX).take_while(|_| !sliced.prepare(100)).count() > 17 * 48 * 48 / 100);
    loaded.load_landmarks(&whole.save_landmarks()).unwrap();
    let work = work_of(&mut whole);
    assert!(2 * work < work_of(&mut plain));
    assert_eq!([work_of(&mut sliced), work_of(&mut loaded)], [work; 2]);

    // A short cut takes more work than an edit may, which `prepare` does.
    edit(&mut world, &mut whole, Edit::Open(Rect::square(Pos::new(4, 24), 1)));
    assert!(!whole.prepare(0));
    assert!(whole.prepare(u32::MAX));
}
