//! Influence maps against sums made afresh, tile by tile, on every topology and wrap.

use imap::{Falloff, Grid, Influence, Movement, Pos, Stamp, StampId, Topology};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use testkit::{Ground, grids, grounds, oracle, seeded};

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

/// The cheapest walks, row by row.
fn walks(grid: Grid, movement: Movement, start: Pos) -> Vec<f64> {
    let costs = oracle::reach(grid, movement, start);
    grid.tiles().map(|pos| costs.get(&pos).map_or(f64::INFINITY, |&cost| cost as f64)).collect()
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

/// Steps cost 2 and 3, which is what `Unit::values` reckons with.
fn lands() -> impl Strategy<Value = Ground> {
    grounds(grids(1..=19)).prop_map(|mut ground| {
        ground.step_costs = (2, 3);
        ground
    })
}

/// A unit, where it starts, and what happens to which of the units so far.
type Turn = (Unit, Index, u8, Index, (i32, i32));

fn turns() -> impl Strategy<Value = Turn> {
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

fn follow(grid: Grid, movement: Movement, turns: Vec<Turn>) -> Result<(), TestCaseError> {
    let (mut map, mut units) = (Influence::new(grid), Vec::<(StampId, Unit, Vec<u32>)>::new());
    for (new, tile, action, which, (dx, dy)) in turns {
        let new = Unit { at: grid.pos(tile.index(grid.area())), ..new };
        let old =
            (action > 0 && !units.is_empty()).then(|| units.swap_remove(which.index(units.len())));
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
    Ok(())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn edits_leave_what_summing_afresh_gives(
        ground in lands(),
        turns in prop::collection::vec(turns(), 1..12),
    ) {
        ground.with(|movement| follow(ground.grid(), movement, turns))?;
    }

    #[test]
    fn two_sides_combine_and_meet_as_their_values_say(
        ground in lands(),
        units in prop::collection::vec(turns(), 0..6),
        weights in [-3..=3, -3..=3],
    ) {
        let grid = ground.grid();
        let mut sides = [Influence::new(grid), Influence::new(grid)];
        for (turn, (unit, tile, ..)) in units.into_iter().enumerate() {
            let unit = Unit { at: grid.pos(tile.index(grid.area())), ..unit };
            ground.with(|movement| sides[turn % 2].add(unit.stamp(movement)))?;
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
