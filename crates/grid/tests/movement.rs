//! The rules of movement, one at a time.

use grid::{Corners, Grid, GridError, Layer, Link, Movement, MovementError, Moves, Pos};
use grid::{Topology, Wrap};
use proptest::prelude::*;

fn flat(width: u32, height: u32, topology: Topology) -> Grid {
    Grid::new(width, height, topology, Wrap::None).unwrap()
}

fn cost(moves: &Moves, from: (i32, i32), to: (i32, i32)) -> Option<u32> {
    moves.steps_from(from.into()).filter(|step| step.to == to.into()).map(|step| step.cost).min()
}

#[test]
fn a_step_pays_for_the_tile_that_it_enters() {
    let movement = Movement::new().tile_costs(&[1_u8, 0, 1, 9]).step_costs(10, 14);
    let moves = movement.on(flat(2, 2, Topology::Square8)).unwrap();
    assert_eq!(cost(&moves, (1, 1), (0, 0)), Some(14));
    assert_eq!(cost(&moves, (0, 0), (1, 1)), Some(126));
    assert_eq!(cost(&moves, (0, 0), (1, 0)), Some(10));
    assert!(!moves.fits(Pos::new(1, 0)));
}

#[test]
fn a_diagonal_step_goes_round_its_corner() {
    let grid = flat(2, 2, Topology::Square8);
    let river = |from: Pos, to: Pos| Some(if from.x == to.x { 0 } else { 5 + from.y as u32 });
    let wall = |from: Pos, to: Pos| (from.x == to.x).then_some(0);
    let stub = |from: Pos, to: Pos| (from.y + to.y > 0).then_some(0);
    let across = |movement: Movement| cost(&movement.on(grid).unwrap(), (0, 0), (1, 1));
    assert_eq!(across(Movement::new().edges(&river)), Some(6));
    assert_eq!(across(Movement::new().edges(&wall)), None);
    let past_stub = Movement::new().edges(&stub).corners(Corners::OneOpen);
    assert_eq!(across(past_stub), Some(1));
    assert_eq!(across(past_stub.obstacles(Pos::new(0, 1))), None);
    assert_eq!(across(past_stub.corners(Corners::BothOpen)), None);
}

#[test]
fn a_large_unit_pays_for_its_dearest_tile_and_edge_and_straddles_no_wall() {
    let grid = flat(4, 2, Topology::Square4);
    let river = |from: Pos, to: Pos| Some(if from.x + to.x == 3 { 10 + to.y as u32 } else { 0 });
    let large = Movement::new().unit_size(2);
    let moves = large.tile_costs(&[1_u8, 1, 1, 1, 1, 1, 3, 1]).edges(&river).on(grid).unwrap();
    assert_eq!(cost(&moves, (0, 0), (1, 0)), Some(3 + 11));
    assert_eq!(cost(&moves, (1, 0), (2, 0)), Some(3));

    let fence = |from: Pos, to: Pos| (from.y == to.y || from.x < 3).then_some(0);
    let moves = large.edges(&fence).on(grid).unwrap();
    assert_eq!([0, 1, 2, 3].map(|x| moves.fits(Pos::new(x, 0))), [true, true, false, false]);
}

#[test]
fn a_large_unit_arrives_by_covering_a_goal_that_it_cannot_stand_on() {
    let movement = Movement::new().obstacles(Pos::new(2, 2)).unit_size(2);
    let moves = movement.on(flat(5, 5, Topology::Square4)).unwrap();
    let arrivals = |x, y| moves.arrivals(Pos::new(x, y)).map(|p| (p.x, p.y)).collect::<Vec<_>>();
    assert_eq!(arrivals(2, 2), [(1, 1), (2, 1), (1, 2), (2, 2)]);
    assert_eq!(arrivals(3, 3), [(3, 3)]);
    assert_eq!(arrivals(4, 4), [(3, 3)]);
    assert_eq!(arrivals(5, 0), []);
    let giant = movement.unit_size(u32::MAX).on(moves.grid()).unwrap();
    assert_eq!(giant.arrivals(Pos::new(2, 2)).count(), 0);
}

#[test]
fn bad_descriptions_are_refused() {
    let refusal = |movement: Movement| movement.on(flat(2, 2, Topology::Hex)).unwrap_err();
    let nowhere = Link::one_way(Pos::new(0, 0), Pos::new(2, 0), 1);
    assert_eq!(refusal(Movement::new().links(&[nowhere])), MovementError::LinkOffMap(nowhere));
    assert_eq!(refusal(Movement::new().step_costs(1, 0)), MovementError::FreeStep);
    assert_eq!(refusal(Movement::new().unit_size(0)), MovementError::EmptyUnit);
    let short = MovementError::Grid(GridError::Length { expected: 4, found: 1 });
    assert_eq!(refusal(Movement::new().tile_costs(&[1_u8])), short);
    assert_eq!(refusal(Movement::new().obstacles(&[true])), short);
}

proptest! {
    #![proptest_config(testkit::seeded(256))]

    #[test]
    fn the_steps_into_tiles_are_the_steps_out_of_them(
        topology in testkit::topologies(),
        wrap in prop::sample::select(&[Wrap::None, Wrap::X, Wrap::Y, Wrap::Both]),
        corners in prop::sample::select(&[Corners::Cut, Corners::OneOpen, Corners::BothOpen]),
        costs in prop::collection::vec(0..4_u8, 20),
        side in 1..3_u32,
    ) {
        let grid = Grid::new(5, 4, topology, wrap).unwrap();
        let costs = Layer::from_vec(grid, costs).unwrap();
        let toll = |from: Pos, to: Pos| ((from.x + 3 * to.y) as u32 % 5).checked_sub(1);
        let links = [
            Link::one_way(Pos::new(0, 0), Pos::new(3, 2), 0),
            Link::both_ways(Pos::new(1, 3), Pos::new(4, 0), 7),
        ];
        let movement = Movement::new().tile_costs(&costs).edges(&toll).links(&links);
        let moves = movement.step_costs(2, 3).corners(corners).unit_size(side).on(grid).unwrap();
        let mut out: Vec<_> = grid.tiles().flat_map(|pos| moves.steps_from(pos)).collect();
        let mut into: Vec<_> = grid.tiles().flat_map(|pos| moves.steps_into(pos)).collect();
        for steps in [&mut out, &mut into] {
            steps.sort_by_key(|step| (step.from, step.to, step.cost));
        }
        prop_assert_eq!(out, into);
    }
}

proptest! {
    #![proptest_config(testkit::seeded(200))]

    #[test]
    fn a_large_unit_pays_for_every_edge_into_a_new_tile(
        ground in testkit::grounds(testkit::grids(1..=8)),
        side in 2..6_u32,
    ) {
        let grid = ground.grid();
        let toll = |from: Pos, to: Pos| Some((from.x * 7 + from.y * 13 + to.x * 29 + to.y) as u32 % 97);
        let moves = Movement::new().edges(&toll).unit_size(side).on(grid).unwrap();
        let next = |pos: Pos, direction: usize| {
            let (dx, dy) = grid.topology().offsets(pos.y)[direction];
            grid.normalize(pos.offset(dx, dy))
        };
        let sides = if grid.topology().offsets(0).len() == 6 { 6 } else { 4 };
        for (from, direction) in grid.tiles().flat_map(|pos| (0..sides).map(move |it| (pos, it))) {
            let Some(to) = next(from, direction) else { continue };
            let [before, after] = [from, to].map(|pos| grid::Rect::square(pos, side));
            let edges = before.tiles(grid).filter_map(|tile| Some((tile, next(tile, direction)?)));
            let front = edges.filter(|&(_, it)| after.contains(grid, it) && !before.contains(grid, it));
            let dearest = front.filter_map(|(from, to)| toll(from, to)).max().unwrap_or(0);
            prop_assert_eq!(moves.step(from, direction).unwrap().cost, 1 + dearest);
        }
    }

    #[test]
    fn a_run_of_tiles_reads_as_each_does(ground in testkit::grounds(testkit::grids(1..=64))) {
        let grid = ground.grid();
        let flags: Vec<_> = grid.tiles().map(|pos| ground.walls.contains(pos)).collect();
        let bytes: Vec<_> = flags.iter().map(|&is_wall| u8::from(!is_wall) << 7).collect();
        let list: Vec<_> = ground.walls.iter().collect();
        let test = |pos| ground.walls.contains(pos);
        let first = Pos::new(grid.width() as i32 / 3, grid.height() as i32 / 2);
        ground.with(|it| {
            for movement in [it, it.obstacles(&flags), it.obstacles(&list), it.obstacles(&test), it.obstacles(grid::Tiles::zeros(&bytes))] {
                let moves = movement.unit_size(1).on(grid).unwrap();
                let mut costs = vec![1; grid.width() as usize - first.x as usize];
                let open = moves.read_run(first, &mut costs);
                assert!((0..64).all(|x| {
                    let pos = first.offset(x, 0);
                    let cost = costs.get(x as usize).map(|&cost| cost.max(1));
                    cost.is_none_or(|cost| cost == moves.entry_cost(pos))
                        && (open >> x & 1 == 1) == (cost.is_some() && moves.fits(pos))
                }));
            }
        });
    }
}
