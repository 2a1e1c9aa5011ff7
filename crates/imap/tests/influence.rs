//! Influence maps against sums made afresh, tile by tile, on every topology and wrap.

use imap::{
    Corners, Falloff, Grid, Influence, Layer, Link, Movement, Pos, Stamp, StampId, Topology, Wrap,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

#[derive(Clone, Copy, Debug)]
enum Way {
    Steps,
    Straight,
    Walking,
}

#[derive(Clone, Copy, Debug)]
struct Unit {
    at: Pos,
    range: u32,
    strength: u32,
    falloff: Falloff,
    way: Way,
}

impl Unit {
    fn stamp(self, movement: Movement) -> Stamp {
        let stamp = Stamp::new(self.at, self.range, self.strength).falloff(self.falloff);
        match self.way {
            Way::Steps => stamp,
            Way::Straight => stamp.straight(),
            Way::Walking => stamp.walking(movement),
        }
    }

    fn values(self, grid: Grid, movement: Movement) -> Vec<u32> {
        let (distances, step) = match self.way {
            Way::Steps => (walks(grid, Movement::new(), self.at), 1.0),
            Way::Straight => (grid.tiles().map(|to| straight(grid, self.at, to)).collect(), 1.0),
            Way::Walking => (walks(grid, movement, self.at), 2.0),
        };
        let (range, strength) = (f64::from(self.range), f64::from(self.strength));
        let value = |distance: f64| {
            let (left, whole) = (range + step - distance, range + step);
            match self.falloff {
                _ if distance > range => 0.0,
                Falloff::Linear => strength * left / whole,
                Falloff::Quadratic => strength * left * left / (whole * whole),
                _ => strength,
            }
        };
        distances.into_iter().map(|distance| value(distance) as u32).collect()
    }
}

/// The cheapest walks, by relaxing every step until nothing changes.
fn walks(grid: Grid, movement: Movement, start: Pos) -> Vec<f64> {
    let (moves, index) = (movement.on(grid).unwrap(), |pos| grid.index(pos).unwrap());
    let steps =
        grid.tiles().flat_map(|pos| moves.steps_from(pos)).filter(|step| moves.fits(step.to));
    let steps: Vec<_> = steps.map(|step| (index(step.from), index(step.to), step.cost)).collect();
    let (mut costs, mut before) = (vec![f64::INFINITY; grid.area()], Vec::new());
    costs[index(start)] = 0.0;
    while costs != before {
        before.clone_from(&costs);
        for &(from, to, cost) in &steps {
            costs[to] = costs[to].min(costs[from] + f64::from(cost));
        }
    }
    costs
}

/// The distance between the tiles' centres in the plane, rounded up to 1/256.
fn straight(grid: Grid, from: Pos, to: Pos) -> f64 {
    let (root2, root3) = (2_f64.sqrt(), 3_f64.sqrt());
    let (shift, column, row) = match grid.topology() {
        Topology::Iso => (0.5, root2, root2 / 2.0),
        Topology::Hex => (0.5, 1.0, root3 / 2.0),
        Topology::IsoHex => (0.5, root3, 0.5),
        _ => (0.0, 1.0, 1.0),
    };
    let short = |length: f64, side: u32, wraps| {
        if wraps { length.abs().min(f64::from(side) - length.abs()) } else { length }
    };
    let x = |pos: Pos| f64::from(pos.x) + shift * f64::from(pos.y % 2);
    let across = short(x(to) - x(from), grid.width(), grid.wrap().x());
    let down = short(f64::from(to.y - from.y), grid.height(), grid.wrap().y());
    ((across * column).hypot(down * row) * 256.0 - 1e-7).ceil() / 256.0
}

/// Tolls of 0 to 2, and a few edges that are closed one way.
fn fences(from: Pos, to: Pos) -> Option<u32> {
    let draw = (3 * from.x + 5 * from.y + to.x + 2 * to.y) as u32 % 11;
    (draw < 10).then_some(draw / 4)
}

fn grounds() -> impl Strategy<Value = Layer<u8>> {
    use Topology::{Hex, Iso, IsoHex, Square4, Square8};
    let topology = select(&[Square4, Square8, Iso, Hex, IsoHex]);
    let wrap = select(&[Wrap::None, Wrap::X, Wrap::Y, Wrap::Both]);
    (1..20_u32, 1..9_u32, topology, wrap).prop_flat_map(|(width, pairs, topology, wrap)| {
        let grid = Grid::new(width, 2 * pairs, topology, wrap).unwrap();
        let costs = prop::collection::vec(select(&[0, 1, 1, 1, 3]), grid.area());
        costs.prop_map(move |costs| Layer::from_vec(grid, costs).unwrap())
    })
}

/// A unit, where it starts, and what happens to which of the units so far.
fn turns() -> impl Strategy<Value = (Unit, Index, u8, Index, (i32, i32))> {
    let falloff = select(&[Falloff::Constant, Falloff::Linear, Falloff::Quadratic]);
    let way = select(&[Way::Steps, Way::Straight, Way::Walking]);
    let unit = (select(&[0, 1, 2, 3, 5, 9, 70]), select(&[0, 7, 1000]), falloff, way).prop_map(
        |(range, strength, falloff, way)| Unit {
            at: Pos::default(),
            range,
            strength,
            falloff,
            way,
        },
    );
    (unit, any::<Index>(), 0..6_u8, any::<Index>(), (-3..=3, -3..=3))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn edits_leave_what_summing_afresh_gives(
        ground in grounds(),
        turns in prop::collection::vec(turns(), 1..12),
        unit_size in select(&[1, 1, 2]),
        has_fences in any::<bool>(),
    ) {
        let grid = ground.grid();
        let links = [Link::one_way(Pos::new(0, 0), grid.pos(grid.area() / 2), 1)];
        let movement = Movement::new().tile_costs(&ground).step_costs(2, 3).links(&links);
        let movement = movement.corners(Corners::BothOpen).unit_size(unit_size);
        let movement = if has_fences { movement.edges(&fences) } else { movement };
        let (mut map, mut units) = (Influence::new(grid), Vec::<(StampId, Unit, Vec<u32>)>::new());
        for (new, tile, action, which, (dx, dy)) in turns {
            let new = Unit { at: grid.pos(tile.index(grid.area())), ..new };
            let old = (action > 0 && !units.is_empty()).then(|| units.swap_remove(which.index(units.len())));
            match old {
                None => units.push((map.add(new.stamp(movement))?, new, new.values(grid, movement))),
                Some((id, ..)) if action == 1 => map.remove(id)?,
                Some((id, old, _)) => {
                    let moved = grid.normalize(old.at.offset(dx, dy)).filter(|_| action > 2);
                    let unit = moved.map_or(new, |at| Unit { at, ..old });
                    map.update(id, unit.stamp(movement))?;
                    units.push((id, unit, unit.values(grid, movement)));
                }
            }
            let sum = |tile| units.iter().map(|(.., values)| values[tile]).sum();
            prop_assert_eq!(map.values(), (0..grid.area()).map(sum).collect::<Vec<u32>>());
        }

        let (from, budget) = (grid.pos(grid.area() / 3), 9);
        let costs = walks(grid, movement, from);
        let near = (0..grid.area()).filter(|&tile| costs[tile] <= f64::from(budget));
        let safest = near.min_by_key(|&tile| (map.values()[tile], costs[tile] as u32)).unwrap();
        prop_assert_eq!(map.safest_near(from, budget, movement)?, grid.pos(safest));
    }

    #[test]
    fn two_sides_combine_and_meet_as_their_values_say(
        ground in grounds(),
        units in prop::collection::vec(turns(), 0..6),
        weights in [-3..=3, -3..=3],
    ) {
        let grid = ground.grid();
        let mut sides = [Influence::new(grid), Influence::new(grid)];
        for (turn, (unit, tile, ..)) in units.into_iter().enumerate() {
            let unit = Unit { at: grid.pos(tile.index(grid.area())), ..unit };
            sides[turn % 2].add(unit.stamp(Movement::new().tile_costs(&ground)))?;
        }
        let [ours, theirs] = &sides;
        let weighed = |pos, [a, b]: [i32; 2]| a * ours.get(pos) as i32 + b * theirs.get(pos) as i32;
        let sum = Influence::combine(grid, &[(ours, weights[0]), (theirs, weights[1])])?;
        let front = ours.front_line(theirs)?;
        let lead = |pos| weighed(pos, [1, -1]);
        for pos in grid.tiles() {
            prop_assert_eq!(sum.get(pos) as i32, weighed(pos, weights).max(0));
            let faces_them = grid.tiles().any(|to| lead(to) < 0 && grid.distance(pos, to) == 1);
            let is_last = lead(pos) == 0 || lead(pos) > 0 && faces_them;
            prop_assert_eq!(front.contains(pos), ours.get(pos) > 0 && is_last, "{}", pos);
        }
    }
}
