//! Every kernel that the CPU has, and every way to change a field, against the oracle.

mod case;
mod dice;

use std::cell::Cell;

use case::{Case, assert_values};
use dice::{Dice, TOPOLOGIES};
use fearless_simd::Level;
use gradients::{Edit, Error, Field, Layer, Options, Pos, Rect, Sources, Topology};
use proptest::test_runner::{RngAlgorithm, TestRng};

const SQUARES: [Topology; 3] = [Topology::Square8, Topology::Square8, Topology::Square4];

fn for_seeds(seeds: u32, check: impl Fn(&mut Dice)) {
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut bytes = [0; 32];
        bytes[..4].copy_from_slice(&seed.to_le_bytes());
        check(&mut Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &bytes)));
    }
}

fn every_kernel(case: &Case) -> Vec<(&'static str, Field)> {
    let field = case.field();
    let mut fields = field.for_each_kernel();
    fields.push(("no vectors", field.keeping_to(Level::fallback())));
    fields
}

/// Each kernel computes the case twice, the second time over its own leftovers.
fn check_every_kernel(mut case: Case, dice: &mut Dice) {
    let mut fields = every_kernel(&case);
    for _ in 0..2 {
        case.move_sources(dice);
        let expected = case.expected();
        for (kernel, field) in &mut fields {
            case.with_sources(|sources| field.recompute(sources).unwrap());
            assert_values(field, &expected, kernel);
        }
    }
}

#[test]
fn step_counts_on_squares_are_right_with_every_kernel() {
    for_seeds(150, |dice| check_every_kernel(Case::plain(dice, &SQUARES, (12, 90)), dice));
}

#[test]
fn step_counts_are_right_on_every_topology() {
    for_seeds(100, |dice| check_every_kernel(Case::plain(dice, &TOPOLOGIES, (1, 60)), dice));
    for_seeds(150, |dice| check_every_kernel(Case::plain(dice, &TOPOLOGIES, (16, 90)), dice));
}

#[test]
fn step_counts_in_corridors_are_right() {
    for_seeds(100, |dice| {
        let mut case = Case::plain(dice, &SQUARES, (16, 140));
        let (grid, doors) = (case.grid(), dice.pick(&[2, 4, 9]));
        let is_wall =
            |&Pos { x, y }: &Pos| x & y & 1 == 1 || (x ^ y) & 1 == 1 && dice.below(doors) == 0;
        case.ground.walls.clear();
        case.ground.walls.extend(grid.tiles().filter(is_wall));
        check_every_kernel(case, dice);
    });
}

#[test]
fn all_options_are_right_with_every_kernel() {
    for_seeds(400, |dice| check_every_kernel(Case::any(dice, (1, 12)), dice));
    for_seeds(150, |dice| check_every_kernel(Case::any(dice, (12, 50)), dice));
}

#[test]
fn every_movement_is_right_with_every_kernel() {
    for_seeds(600, |dice| check_every_kernel(Case::moving(dice, (1, 12)), dice));
    for_seeds(150, |dice| check_every_kernel(Case::moving(dice, (14, 40)), dice));
}

#[test]
fn slices_give_the_same_field_and_are_as_many_with_every_kernel() {
    for_seeds(200, |dice| {
        let make = dice.pick(&[Case::any, Case::moving]);
        let (mut case, work) = (make(dice, (4, 40)), dice.pick(&[1, 7, 100]));
        let fields = every_kernel(&case);
        case.move_sources(dice);
        let (expected, (_, slices)) =
            (case.expected(), case.in_slices(Field::new(case.grid()), work));
        for (kernel, field) in fields {
            let (field, count) = case.in_slices(field, work);
            assert_values(&field, &expected, kernel);
            assert_eq!(count, slices, "with {kernel}");
        }
    });
}

fn check_edits(mut case: Case, dice: &mut Dice, keep_plain: bool) {
    let (mut repaired, mut updated) = (every_kernel(&case), case.field());
    for _ in 0..8 {
        let count = dice.pick(&[1, 1, 3]);
        let edits: Vec<_> = (0..count).map(|_| case.edit(dice, keep_plain)).collect();
        let expected = case.expected();
        case.load_into(&mut updated);
        assert_values(&updated, &expected, "update");
        for (kernel, field) in &mut repaired {
            field.repair(&edits).unwrap();
            assert_values(field, &expected, kernel);
            assert!(field.distances().iter().eq(updated.distances().iter()));
        }
        let (fresh, from) = (case.field(), dice.pos(case.grid()));
        for field in [&repaired[0].1, &updated] {
            assert!(field.path(from).eq(fresh.path(from)));
            assert_eq!(field.straight_path(from), fresh.straight_path(from));
        }
    }
}

#[test]
fn repaired_and_updated_fields_equal_fresh_ones() {
    for_seeds(300, |dice| check_edits(Case::any(dice, (1, 24)), dice, false));
    for_seeds(150, |dice| check_edits(Case::plain(dice, &SQUARES, (16, 45)), dice, true));
    for_seeds(30, |dice| check_edits(Case::plain(dice, &SQUARES, (45, 110)), dice, true));
}

#[test]
fn repairs_keep_up_with_every_movement() {
    for_seeds(500, |dice| check_edits(Case::moving(dice, (1, 10)), dice, false));
    for_seeds(60, |dice| check_edits(Case::moving(dice, (14, 28)), dice, false));
}

#[test]
fn an_overflow_changes_neither_the_values_nor_the_inputs() {
    let overflows = Cell::new(0);
    for_seeds(400, |dice| {
        let mut case = Case::moving(dice, (2, 10));
        case.limit = None;
        let (mut field, mut dear) = (case.field(), case.clone());
        let mut edits: Vec<_> = (0..6).map(|_| dear.edit(dice, false)).collect();
        let ends = [i32::MIN, i32::MAX].map(|start| (dice.pos(case.grid()), start));
        edits.push(Edit::Terrain(Rect::square(Pos::new(0, 0), 10), u16::MAX));
        edits.extend(ends.map(|(pos, start)| Edit::AddSource(pos, start)));
        let dearest = Options::new().step_costs(u16::MAX, u16::MAX).terrain(&|_| u16::MAX);
        let outcome = match dice.below(3) {
            0 => field.update(Sources::valued(&ends), dearest),
            1 => field.recompute(Sources::valued(&ends)),
            _ => field.repair(edits),
        };
        if outcome == Err(Error::Overflow) {
            overflows.set(overflows.get() + 1);
            assert_values(&field, &case.expected(), "an overflow");
            field.repair([case.edit(dice, false)]).unwrap();
            assert_values(&field, &case.expected(), "an edit after an overflow");
        }
    });
    assert!(overflows.get() > 100, "{overflows:?}");
}

/// What it costs to follow `path`, with the value of the source at its end.
fn cost_of(case: &Case, path: &[Pos]) -> i64 {
    let cheapest = |ways: Vec<(Pos, i64)>, to: Pos| {
        ways.into_iter().filter(|&(pos, _)| pos == to).map(|(_, cost)| cost).min().unwrap()
    };
    let steps = path.windows(2).map(|step| cheapest(case.ways_in(step[0]), step[1]));
    steps.sum::<i64>() + cheapest(case.ends(), path[path.len() - 1])
}

#[test]
fn both_kinds_of_path_are_cheapest_walks_to_the_nearest_source() {
    for_seeds(500, |dice| {
        let make = dice.pick(&[Case::any, Case::moving, Case::moving]);
        let case = make(dice, (1, 14));
        let (field, mut nearest) = (case.field(), Layer::filled(case.grid(), None));
        field.nearest_all(&mut nearest);
        for pos in case.grid().tiles().step_by(3) {
            for path in
                [field.path(pos).take(case.grid().area()).collect(), field.straight_path(pos)]
            {
                assert_eq!(path.first(), field.get(pos).and(Some(&pos)));
                assert_eq!(Some(&path.last().copied()), nearest.get(pos));
                assert_eq!(path.first().map(|_| cost_of(&case, &path)), field.signed(pos));
            }
        }
    });
}

#[test]
fn descent_takes_the_first_cheapest_step_and_ends_on_the_nearest_source() {
    for_seeds(300, |dice| {
        let case = Case::any(dice, (1, 16));
        let (field, values) = (case.field(), case.expected());
        let (value, ends) = (|pos| *values.get(pos).unwrap(), case.ends());
        let mut nearest = Layer::filled(case.grid(), None);
        field.nearest_all(&mut nearest);
        for pos in case.grid().tiles() {
            let Some(own) = value(pos) else {
                assert_eq!((field.downhill(pos), field.path(pos).count()), (None, 0));
                assert_eq!(nearest.get(pos), Some(&None));
                continue;
            };
            let is_end = ends.contains(&(pos, own));
            let step =
                case.ways_in(pos).into_iter().find(|&(from, cost)| value(from) == Some(own - cost));
            let step = if is_end { None } else { Some(step.unwrap().0) };
            assert_eq!(field.downhill(pos), step);
            assert_eq!(field.path(pos).nth(1), step);
            assert_eq!(field.nearest(pos), step.map_or(Some(pos), |next| field.nearest(next)));
            assert_eq!(nearest.get(pos), Some(&field.nearest(pos)));
        }
    });
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_field_comes_back_the_same_and_damage_is_no_panic() {
    for_seeds(400, |dice| {
        let make = dice.pick(&[Case::any, Case::moving]);
        let case = make(dice, (1, 12));
        let mut bytes = postcard::to_allocvec(&case.field()).unwrap();
        let loaded: Field = postcard::from_bytes(&bytes).unwrap();
        assert_values(&loaded, &case.expected(), "serde");
        assert_eq!(postcard::to_allocvec(&loaded).unwrap(), bytes);
        for _ in 0..20 {
            let at = dice.below(bytes.len() as u32) as usize;
            bytes[at] = dice.below(256) as u8;
            _ = postcard::from_bytes::<Field>(&bytes);
        }
    });
}
