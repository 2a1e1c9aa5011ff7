//! Plans: lawful, found wherever there is one, and never worse for more work.

mod layouts;

use std::collections::BTreeSet;

use crowds::{
    Error, Fault, Grid, Layer, Movement, Moves, Plan, Planner, Pos, Progress, Rect, Topology, Wrap,
};
use layouts::layouts;
use proptest::collection::vec;
use proptest::prelude::*;
use testkit::{Ground, grids, grounds, oracle, places};

type Trip = (Pos, Pos);

/// Those of `draws` that have a way, and whose ends are open and nobody else's.
fn trips_on(ground: &Ground, moves: &Moves, draws: &[Trip]) -> Vec<Trip> {
    let mut trips: Vec<Trip> = Vec::new();
    for (start, goal) in
        draws.iter().map(|&(start, goal)| (ground.place(start), ground.place(goal)))
    {
        let (grid, body) = (ground.grid(), |pos| Rect::square(pos, ground.unit_size));
        let meet = |one, other| body(one).tiles(grid).any(|tile| body(other).contains(grid, tile));
        let is_shared = trips.iter().any(|trip| meet(trip.0, start) || meet(trip.1, goal));
        let has_way =
            ground.with(|it| oracle::route_cost(ground.grid(), it, start, &[goal])).is_some();
        if moves.fits(start) && moves.fits(goal) && has_way && !is_shared {
            trips.push((start, goal));
        }
    }
    trips
}

/// Whether there is a plan, by visiting every arrangement of the units.
fn is_solvable(moves: &Moves, trips: &[Trip]) -> bool {
    let (starts, goals): (Vec<_>, Vec<_>) = trips.iter().copied().unzip();
    let (mut open, mut seen) = (vec![starts.clone()], BTreeSet::from([starts]));
    while let Some(now) = open.pop() {
        let mut nexts = vec![Vec::new()];
        for &from in &now {
            let steps = moves.steps_from(from).map(|step| step.to).filter(|&to| moves.fits(to));
            let extend = |next: Vec<Pos>| {
                let is_lawful = |&to: &Pos| {
                    next.iter().zip(&now).all(|(&a, &b)| a != to && (a, b) != (from, to))
                };
                let lawful = steps.clone().chain([from]).filter(is_lawful);
                lawful.map(|to| [&next[..], &[to]].concat()).collect::<Vec<_>>()
            };
            nexts = nexts.into_iter().flat_map(extend).collect();
        }
        open.extend(nexts.into_iter().filter(|next| seen.insert(next.clone())));
    }
    seen.contains(&goals)
}

fn small(mut ground: Ground) -> Ground {
    ground.unit_size = 1;
    ground
}

proptest! {
    #![proptest_config(testkit::seeded(40))]

    #[test]
    fn narrows_are_solved_and_then_improved(layout in layouts()) {
        layout.ground.with(|movement| {
            let (grid, trips) = (layout.ground.grid(), &layout.trips);
            let mut planner = Planner::new(grid, movement, trips)?;
            prop_assert_ne!(planner.solve(200_000)?, Progress::Searching);
            let mut cost = u64::MAX;
            for _ in 0..3 {
                let plan = planner.plan().expect("the room lets them get into any order");
                prop_assert_eq!(plan.check(&movement.on(grid)?, trips), Ok(()));
                prop_assert!((planner.lower_bound().unwrap()..=cost).contains(&plan.sum_of_costs()));
                cost = plan.sum_of_costs();
                _ = planner.advance(10_000)?;
            }
            Ok(())
        })?;
    }

    #[test]
    fn there_is_a_plan_just_where_trying_everything_finds_one(
        ground in grounds(grids(1..=3)).prop_map(small), draws in vec((places(), places()), 0..5),
    ) {
        ground.with(|movement| {
            let moves = movement.on(ground.grid())?;
            let trips = trips_on(&ground, &moves, &draws);
            let mut planner = Planner::new(ground.grid(), movement, &trips)?;
            prop_assert_ne!(planner.solve(u64::MAX)?, Progress::Searching);
            let checked = planner.plan().map(|plan| plan.check(&moves, &trips));
            prop_assert_eq!(checked, is_solvable(&moves, &trips).then_some(Ok(())));
            Ok(())
        })?;
    }

    #[test]
    fn a_plan_is_lawful_on_any_ground_and_however_the_work_is_sliced(
        ground in grounds(grids(4..=12)), draws in vec((places(), places()), 0..30),
    ) {
        ground.with(|movement| {
            let moves = movement.on(ground.grid())?;
            let trips = trips_on(&ground, &moves, &draws);
            let mut whole = Planner::new(ground.grid(), movement, &trips)?;
            let mut sliced = whole.clone();
            (0..100).try_for_each(|_| sliced.advance(200).map(drop))?;
            prop_assert_eq!((whole.advance(20_000)?, whole.plan()), (sliced.advance(0)?, sliced.plan()));
            prop_assert_eq!(whole.plan().and_then(|plan| plan.check(&moves, &trips).err()), None);
            Ok(())
        })?;
    }
}

#[test]
fn work_halves_the_delay_of_two_way_traffic_in_aisles() {
    let grid = Grid::new(24, 13, Topology::Square4, Wrap::None).unwrap();
    let shelf = |pos: Pos| pos.y % 2 == 1 && (4..20).contains(&pos.x) && pos.x % 6 != 3;
    let sides = grid.tiles().filter(|pos| !(2..22).contains(&pos.x));
    let trips: Vec<_> = sides.map(|pos| (pos, Pos::new(23 - pos.x, pos.y * 5 % 13))).collect();
    let mut planner = Planner::new(grid, Movement::new().obstacles(&shelf), &trips).unwrap();
    let delay = |it: &Planner| it.plan().unwrap().sum_of_costs() - it.lower_bound().unwrap();
    assert_eq!(planner.solve(u64::MAX), Ok(Progress::Solved));
    let first = delay(&planner);
    assert_eq!(planner.advance(400_000), Ok(Progress::Solved));
    assert!(2 * delay(&planner) < first, "from {first} to {}", delay(&planner));
}

#[test]
fn large_units_take_turns_in_a_gate_and_their_plan_is_improved() {
    for topology in [Topology::Square4, Topology::Square8, Topology::Hex] {
        let grid = Grid::new(21, 12, topology, Wrap::None).unwrap();
        let wall = |pos: Pos| pos.x == 10 && !(5..7).contains(&pos.y);
        let movement = Movement::new().obstacles(&wall).unit_size(2);
        let starts = (0..12).map(|at| Pos::new(at % 2 * 19, at / 2 * 2));
        let trips: Vec<_> = starts.map(|it| (it, Pos::new(19 - it.x, 10 - it.y))).collect();
        let mut planner = Planner::new(grid, movement, &trips).unwrap();
        assert_eq!(planner.solve(1_000_000), Ok(Progress::Solved));
        let first = planner.plan().unwrap();
        assert_eq!(planner.advance(50_000), Ok(Progress::Solved));
        let (better, moves) = (planner.plan().unwrap(), movement.on(grid).unwrap());
        assert_eq!([first.check(&moves, &trips), better.check(&moves, &trips)], [Ok(()); 2]);
        assert!(better.sum_of_costs() < first.sum_of_costs());

        let (a, b, c) = (Pos::new(0, 0), Pos::new(1, 1), Pos::new(5, 5));
        let overlapping = [(a, a), (b, c)];
        assert_eq!(Planner::new(grid, movement, &overlapping).err(), Some(Error::SharedTile(b)));
        let plan = Plan::new(vec![vec![a], vec![b]]);
        assert_eq!(plan.check(&moves, &[(a, a), (b, b)]), Err(Fault::Collision(0, 1, 0)));
    }
}

#[test]
fn the_check_names_each_kind_of_fault() {
    let grid = Grid::new(4, 1, Topology::Square4, Wrap::None).unwrap();
    let moves = Movement::new().obstacles(Pos::new(3, 0)).on(grid).unwrap();
    let check = |paths: &[&[i32]], trips: &[(i32, i32)]| {
        let at = |&x: &i32| Pos::new(x, 0);
        let trips: Vec<_> = trips.iter().map(|(start, goal)| (at(start), at(goal))).collect();
        Plan::new(paths.iter().map(|path| path.iter().map(at).collect()).collect())
            .check(&moves, &trips)
    };
    assert_eq!(check(&[&[0, 1], &[1, 2]], &[(0, 1), (1, 2)]), Ok(()));
    assert_eq!(check(&[&[0, 1]], &[(0, 2)]), Err(Fault::Ends(0)));
    assert_eq!(check(&[&[0, 1]], &[(0, 1), (2, 2)]), Err(Fault::Ends(1)));
    assert_eq!(check(&[&[0, 2]], &[(0, 2)]), Err(Fault::Step(0, 1)));
    assert_eq!(check(&[&[2, 3, 2]], &[(2, 2)]), Err(Fault::Step(0, 1)));
    assert_eq!(check(&[&[0, 0, 1, 2], &[1]], &[(0, 2), (1, 1)]), Err(Fault::Collision(0, 1, 2)));
    assert_eq!(check(&[&[0, 1], &[1, 0]], &[(0, 1), (1, 0)]), Err(Fault::Swap(0, 1, 1)));
}

#[test]
fn bad_trips_are_refused_by_name() {
    let map = Layer::parse("..#.", Topology::Square4, Wrap::None).unwrap();
    let walls = map.select(|&c| c == '#');
    let movement = Movement::new().obstacles(&walls);
    let solve = |movement, trips: &[Trip]| Planner::new(map.grid(), movement, trips)?.solve(1000);
    let [a, b, wall, beyond, off] = [0, 1, 2, 3, 4].map(|x| Pos::new(x, 0));
    assert_eq!(solve(movement, &[(a, a), (a, b)]), Err(Error::SharedTile(a)));
    assert_eq!(solve(movement, &[(a, b), (b, b)]), Err(Error::SharedGoal(b)));
    assert_eq!(solve(movement, &[(wall, a)]), Err(Error::StartBarred(wall)));
    assert_eq!(solve(movement, &[(a, wall)]), Err(Error::GoalBarred(wall)));
    assert_eq!(solve(movement, &[(a, off)]), Err(Error::GoalOffMap(off)));
    assert_eq!(solve(movement, &[(a, beyond)]), Err(Error::NoWay(a, beyond)));
    assert_eq!(solve(movement, &[(a, b), (b, a)]), Ok(Progress::Impossible));
}
