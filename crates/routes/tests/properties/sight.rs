//! Lines of sight beside points taken along the line, and what smoothing promises.

use proptest::prelude::*;
use routes::{Grid, Movement, Pos, Topology, Trip, Wrap, in_sight, smooth};
use testkit::{places, seeded};

use crate::oracle::centre;
use crate::world::{any_world, even_world};

/// How far inside `tile` the line gets: 0 if it only grazes it, and less if it misses it.
fn depth(grid: Grid, from: Pos, to: Pos, tile: Pos) -> f64 {
    const POINTS: i32 = 2000;
    let (from, to, own) = (centre(grid, from), centre(grid, to), centre(grid, tile));
    let offsets = grid.topology().offsets(tile.y).iter();
    let others: Vec<_> = offsets.map(|&(dx, dy)| centre(grid, tile.offset(dx, dy))).collect();
    let depths = (0..=POINTS).map(|point| {
        let along = f64::from(point) / f64::from(POINTS);
        let (x, y) = (from.0 + along * (to.0 - from.0), from.1 + along * (to.1 - from.1));
        let distance = |centre: &(f64, f64)| (centre.0 - x).hypot(centre.1 - y);
        others.iter().map(distance).fold(f64::MAX, f64::min) - distance(&own)
    });
    depths.fold(f64::MIN, f64::max)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_pillar_hides_what_the_line_through_it_leads_to(
        world in any_world(),
        places in prop::array::uniform3((2..7, 2..9).prop_map(Pos::from)),
    ) {
        let grid = Grid::new(9, 12, world.grid().topology(), Wrap::None).unwrap();
        let [from, to, pillar] = places;
        let seen = in_sight(grid, Movement::new().obstacles(pillar), from, to).unwrap();
        let depth = if pillar == from || pillar == to { 0.0 } else { depth(grid, from, to, pillar) };
        prop_assert!(seen && depth < 0.6 || !seen && depth > 1e-6);
    }

    #[test]
    fn sight_is_mutual(world in any_world(), one in places(), other in places()) {
        let (grid, one, other) = (world.grid(), world.place(one), world.place(other));
        world.with(|movement| {
            assert_eq!(in_sight(grid, movement, one, other), in_sight(grid, movement, other, one));
        });
    }

    #[test]
    fn no_short_cut_takes_a_body_over_a_wall(mut world in even_world(), start in places(), goal in places()) {
        const POINTS: i32 = 500;
        (world.corners, world.links) = (routes::Corners::BothOpen, Vec::new());
        let (grid, trip) = (world.grid(), Trip::new(world.place(start), world.place(goal)));
        world.with(|movement| {
            let moves = movement.on(grid).unwrap();
            let route = routes::find(grid, movement, trip.or_nearest()).unwrap().unwrap();
            let tiles: Vec<_> = route.tiles().iter().copied().filter(|&it| moves.fits(it)).collect();
            for &[from, to] in smooth(grid, movement, &tiles).unwrap().array_windows() {
                for point in 0..=POINTS {
                    let (x, y) = (from.x * POINTS + (to.x - from.x) * point, from.y * POINTS + (to.y - from.y) * point);
                    let [columns, rows] = [x, y].map(|at| [at / POINTS, (at + POINTS - 1) / POINTS]);
                    assert!(columns.iter().all(|&x| rows.iter().all(|&y| moves.fits(Pos::new(x, y)))));
                }
            }
        });
    }

    #[test]
    fn a_hexagon_keeps_its_width_from_a_pillar(
        topology in prop::sample::select(&[Topology::Hex, Topology::IsoHex]),
        places in prop::array::uniform3((2..7, 2..9).prop_map(Pos::from)),
    ) {
        let (grid, [start, goal, pillar]) = (Grid::new(9, 12, topology, Wrap::None).unwrap(), places);
        prop_assume!(pillar != start && pillar != goal);
        let movement = Movement::new().obstacles(pillar);
        let route = routes::find(grid, movement, Trip::new(start, goal)).unwrap().unwrap();
        for &[from, to] in smooth(grid, movement, route.tiles()).unwrap().array_windows() {
            let ((x, y), (to_x, to_y), at) = (centre(grid, from), centre(grid, to), centre(grid, pillar));
            let is_run = (f64::from(grid.distance(from, to)) - (to_x - x).hypot(to_y - y)).abs() < 1e-9;
            let gap = |along: f64| (x + along * (to_x - x) - at.0).hypot(y + along * (to_y - y) - at.1);
            prop_assert!(is_run || (0..=200).all(|point| gap(f64::from(point) / 200.0) > 1.0 - 1e-9));
        }
    }

    #[test]
    fn each_waypoint_is_straight_ahead_or_in_sight(world in any_world(), start in places(), goal in places()) {
        let (grid, trip) = (world.grid(), Trip::new(world.place(start), world.place(goal)));
        world.with(|movement| {
            let route = routes::find(grid, movement, trip.or_nearest()).unwrap().unwrap();
            let waypoints = smooth(grid, movement, route.tiles()).unwrap();
            assert_eq!((waypoints[0], waypoints.last()), (route.tiles()[0], Some(&route.end())));
            let mut tiles = route.tiles().iter();
            assert!(waypoints.iter().all(|waypoint| tiles.any(|tile| tile == waypoint)));
            for pair in waypoints.windows(2) {
                let is_step = route.tiles().windows(2).any(|step| step == pair);
                let is_run = (0..8).any(|way| {
                    let next = |&pos: &Pos| movement.on(grid).unwrap().step(pos, way).map(|it| it.to);
                    let mut run = std::iter::successors(Some(pair[0]), next).take(route.tiles().len());
                    run.any(|pos| pos == pair[1])
                });
                // A large unit that does not fit at an end may be astride a wall there.
                let is_astride = world.unit_size > 1 && !pair.iter().all(|&it| movement.on(grid).unwrap().fits(it));
                assert!(is_step || is_run || is_astride || in_sight(grid, movement, pair[0], pair[1]).unwrap());
            }
        });
    }
}
