//! Routes in one call and by a finder under edits, against an oracle in 64 bits.
#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use margrave_fuzz::{grid, several, tile};
use routes::{Corners, Error, Finder, Grid, Layer, Link, Movement, Pos, Rect, Route, Trip, Turns};
use testkit::oracle;

const STEP_COSTS: [(u16, u16); 6] = [(1, 1), (10, 14), (2, 3), (5, 2), (1, 200), (40_000, 60_000)];
const TILE_COSTS: [u16; 5] = [0, 1, 2, 9, 30_000];
const TOLLS: [u32; 5] = [0, 1, 30, 1 << 31, u32::MAX];

/// The cost of `route`, whose steps must add up to it.
fn walk(grid: Grid, movement: Movement, route: &Route) -> u32 {
    let moves = movement.on(grid).unwrap();
    let cheapest = |pair: &[Pos]| {
        let steps = moves.steps_from(pair[0]).filter(|step| step.to == pair[1]);
        steps.map(|step| step.cost).min().unwrap()
    };
    assert_eq!(route.tiles().windows(2).map(cheapest).sum::<u32>(), route.cost());
    routes::smooth(grid, movement, route.tiles()).unwrap();
    route.cost()
}

fn ask(input: &mut Unstructured, finder: &mut Finder, movement: Movement) -> Result<()> {
    let grid = finder.grid();
    let (start, goals) = (tile(input, grid)?, several(input, 3, |input| tile(input, grid))?);
    let budget = *input.choose(&[u32::MAX, u32::MAX, u32::MAX - 1, 100, 5])?;
    let least = oracle::route_cost(grid, movement, start, &goals);
    let expected = match least.map(|cost| u32::try_from(cost).unwrap_or(u32::MAX)) {
        Some(u32::MAX) if budget == u32::MAX => Err(Error::Overflow),
        cost => Ok(cost.filter(|&cost| cost <= budget)),
    };
    let trip = Trip::to_any(start, &goals).budget(budget);
    let mut answers =
        |trip| [routes::find(grid, movement, trip), finder.find(trip).map(Option::<&_>::cloned)];
    let cost = |route: Option<Route>| route.map(|route| walk(grid, movement, &route));
    for answer in answers(trip) {
        assert_eq!(answer.map(cost), expected);
    }
    let [once, found] = answers(trip.or_nearest()).map(|answer| answer.map(cost));
    assert_eq!(once, found);

    let blocked = several(input, 3, |input| tile(input, grid))?;
    let pay = if input.arbitrary()? { Turns::pay_in_full } else { Turns::pay_what_is_left };
    let turns = pay(*input.choose(&TOLLS)?).no_stopping(&|pos| (pos.x + pos.y) % 3 == 1);
    let trip = Trip::to_any(start, &goals).avoiding(&blocked).bend_cost(*input.choose(&TOLLS)?);
    let [once, found] = answers(trip).map(|answer| answer.map(|route| route.map(|it| it.cost())));
    assert_eq!(once, found);
    let last_stage = |route: Option<Route>| route.map(|route| route.stages().last().copied());
    // Of two ways that take equally long, only one may have a cost that overflows.
    if let [Ok(once), Ok(found)] = answers(trip.by_turns(turns)) {
        assert_eq!(last_stage(once), last_stage(found));
    }
    Ok(())
}

fn link(input: &mut Unstructured, grid: Grid) -> Result<Link> {
    let link = if input.arbitrary()? { Link::both_ways } else { Link::one_way };
    Ok(link(tile(input, grid)?, tile(input, grid)?, *input.choose(&TOLLS)?))
}

fn run(input: &mut Unstructured) -> Result<()> {
    // Jump points are scanned for a word of tiles at a time, and cells need 16 rows.
    let widest = *input.choose(&[12, 12, 70])?;
    let grid = grid(input, widest, 18)?;
    let (straight, diagonal) = *input.choose(&STEP_COSTS)?;
    let corners = *input.choose(&[Corners::Cut, Corners::OneOpen, Corners::BothOpen])?;
    let rules = Movement::new().step_costs(straight, diagonal).corners(corners);
    let rules = rules.unit_size(*input.choose(&[1, 1, 1, 2, 3])?);
    let tolls: [u8; 16] = input.arbitrary()?;
    let toll = |from: Pos, to: Pos| {
        TOLLS.get(usize::from(tolls[(from.x + 3 * to.x + 5 * to.y) as usize % 16] % 6)).copied()
    };
    let rules = if input.ratio(1, 4)? { rules.edges(&toll) } else { rules };
    let palette = &TILE_COSTS[..*input.choose(&[2, 2, 4, 5])?];

    let (mut costs, mut links) = (Layer::filled(grid, 1), Vec::new());
    let mut finder = Finder::new(grid, rules).unwrap();
    for _ in 0..input.int_in_range(1..=24)? {
        let area =
            Rect::new(tile(input, grid)?, input.int_in_range(0..=6)?, input.int_in_range(0..=6)?);
        match input.int_in_range(0..=9)? {
            0 => links = several(input, 3, |input| link(input, grid))?,
            1 => finder.place_landmarks(),
            2 => {
                let mut saved = finder.save_landmarks();
                let at = input.choose_index(saved.len())?;
                saved[at] = input.arbitrary()?;
                _ = finder.load_landmarks(&saved);
            }
            _ => {
                let cost = *input.choose(palette)?;
                area.tiles(grid).for_each(|pos| *costs.get_mut(pos).unwrap() = cost);
            }
        }
        let movement = rules.tile_costs(&costs).links(&links);
        finder.update(area, movement).unwrap();
        if input.ratio(1, 3)? {
            ask(input, &mut finder, movement)?;
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = run(&mut Unstructured::new(bytes));
});
