//! A crowd under edits, new goals and damaged saves, and a plan for its units.
#![no_main]

use std::collections::BTreeSet;

use crowds::{Crowd, Following, Goal, Grid, Job, Kind, Layer, Link, Movement};
use crowds::{Planner, Pos, Range, Rect, Unit};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use margrave_fuzz::{grid, several, tile};

fn area(input: &mut Unstructured, grid: Grid) -> Result<Rect> {
    Ok(Rect::new(tile(input, grid)?, input.int_in_range(0..=4)?, input.int_in_range(0..=4)?))
}

fn goal(input: &mut Unstructured, grid: Grid) -> Result<Goal> {
    let goal = match input.int_in_range(0..=3)? {
        0 => Goal::around(tile(input, grid)?),
        1 => Goal::area(area(input, grid)?),
        2 => Goal::any_of(several(input, 3, |input| tile(input, grid))?),
        _ => Goal::tile(tile(input, grid)?),
    };
    Ok(match input.int_in_range(0..=4)? {
        0 => goal.beside(),
        1 => goal.within(Range::Circle(input.arbitrary()?)),
        _ => goal,
    })
}

/// Kind 0 has one tile, and kind 1 four.
fn body(grid: Grid, unit: &Unit) -> impl Iterator<Item = Pos> + use<> {
    Rect::square(unit.pos, unit.kind.index() as u32 + 1).tiles(grid)
}

fn are_apart(grid: Grid, units: &[Unit]) -> bool {
    let mut taken = BTreeSet::new();
    units.iter().flat_map(|unit| body(grid, unit)).all(|tile| taken.insert(tile))
}

/// Takes a tick's steps, each of which has to be one of its kind's.
fn tick(crowd: &mut Crowd, units: &mut [Unit], movement: Movement) {
    let grid = crowd.grid();
    let steps = crowd.tick(units).unwrap();
    for (unit, to) in units.iter_mut().zip(steps).filter_map(|(unit, step)| Some((unit, step.to?)))
    {
        let moves = movement.unit_size(unit.kind.index() as u32 + 1).on(grid).unwrap();
        assert!(!unit.holds && moves.fits(to) && moves.steps_from(unit.pos).any(|it| it.to == to));
        unit.pos = to;
    }
    assert!(are_apart(grid, units));
}

/// A save with a byte changed is refused, or plays on.
fn damage(input: &mut Unstructured, crowd: &Crowd, units: &[Unit]) -> Result<()> {
    let mut bytes = postcard::to_allocvec(crowd).unwrap();
    let at = input.choose_index(bytes.len())?;
    bytes[at] = input.arbitrary()?;
    if let Ok(mut damaged) = postcard::from_bytes::<Crowd>(&bytes) {
        (0..3).for_each(|_| _ = damaged.tick(units));
    }
    Ok(())
}

fn plan(input: &mut Unstructured, grid: Grid, movement: Movement) -> Result<()> {
    let trips = several(input, 6, |input| Ok((tile(input, grid)?, tile(input, grid)?)))?;
    if let Ok(mut planner) = Planner::new(grid, movement, &trips)
        && planner.advance(3000).is_ok()
        && let Some(plan) = planner.plan()
    {
        assert_eq!(plan.check(&movement.on(grid).unwrap(), &trips), Ok(()));
    }
    Ok(())
}

fn run(input: &mut Unstructured) -> Result<()> {
    let grid = grid(input, 12, 10)?;
    let (straight, diagonal) = *input.choose(&[(1, 1), (10, 14), (40_000, 60_000)])?;
    let link = |input: &mut Unstructured| {
        Ok(Link::one_way(tile(input, grid)?, tile(input, grid)?, *input.choose(&[0, 9, u32::MAX])?))
    };
    let links = several(input, 2, link)?;
    let rules = Movement::new().step_costs(straight, diagonal).links(&links);
    let following = *input.choose(&[Following::Allowed, Following::Forbidden])?;
    let mut crowd = Crowd::new(grid, rules).unwrap().with_following(following);
    let kinds = 1 + u32::from(crowd.add_kind(rules.unit_size(2)).is_ok());

    let (mut costs, mut units) = (Layer::filled(grid, 1_u16), Vec::<Unit>::new());
    for id in 0..input.int_in_range(1..=60)? {
        let (area, cost) = (area(input, grid)?, *input.choose(&[0, 0, 1, 1, 5, 60_000])?);
        area.tiles(grid).for_each(|pos| *costs.get_mut(pos).unwrap() = cost);
        let movement = rules.tile_costs(&costs);
        crowd.update(area, &[movement, movement.unit_size(2)][..kinds as usize]).unwrap();
        let kind = Kind::new(u32::from(input.ratio(1, 5)?) % kinds);
        units.push(
            Unit::new(id, tile(input, grid)?).of_kind(kind).with_priority(input.arbitrary()?),
        );
        units.truncate(units.len() - usize::from(!are_apart(grid, &units)));
        let (chosen, goal) = (input.choose_index(units.len())?, goal(input, grid)?);
        match input.int_in_range(0..=9)? {
            0 => units[chosen].holds ^= true,
            1 => units[chosen].goal = None,
            2 => _ = crowd.assign(&units, &[Job::new(goal).with_room(chosen)]).unwrap(),
            3 => damage(input, &crowd, &units)?,
            4 => plan(input, grid, movement)?,
            _ => units[chosen].goal = Some(goal),
        }
        (0..input.int_in_range(0..=12)?).for_each(|_| tick(&mut crowd, &mut units, movement));
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = run(&mut Unstructured::new(bytes));
});
