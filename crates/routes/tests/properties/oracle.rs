//! Answers by the plain definition of a step, and no cleverness.

use std::collections::BTreeMap;

use grid::Moves;
use routes::{Grid, Movement, Pos, Route, Topology};

/// Where the unit can stay for `budget` or less.
pub(crate) fn reach(grid: Grid, movement: Movement, start: Pos, budget: u32) -> BTreeMap<Pos, u32> {
    let costs = testkit::oracle::reach(grid, movement, start).into_iter();
    costs.map(|(pos, cost)| (pos, cost as u32)).filter(|&(_, cost)| cost <= budget).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub(crate) start: Pos,
    pub(crate) goals: Vec<Pos>,
    pub(crate) budget: u32,
    pub(crate) or_nearest: bool,
}

pub(crate) fn check(grid: Grid, movement: Movement, question: &Question, route: Option<&Route>) {
    let moves = &movement.on(grid).unwrap();
    let &Question { start, ref goals, budget, or_nearest } = question;
    let arrivals: Vec<_> = goals.iter().flat_map(|&goal| moves.arrivals(goal)).collect();
    let least = testkit::oracle::route_cost(grid, movement, start, goals);
    let least = least.map(|cost| cost as u32).filter(|&cost| cost <= budget);
    assert_eq!(route.is_some(), least.is_some() || or_nearest && !goals.is_empty());
    let Some(route) = route else { return };
    assert_eq!((route.tiles()[0], route.arrives()), (start, least.is_some()));
    assert_eq!(walk(moves, route.tiles()), route.cost());
    if let Some(least) = least {
        assert_eq!(route.cost(), least);
        assert!(arrivals.contains(&route.end()));
        return;
    }
    let hopeless = goals.iter().filter(|&&goal| moves.arrivals(goal).count() == 0);
    let targets: Vec<_> = hopeless.chain(&arrivals).collect();
    let remoteness = |pos| targets.iter().map(|&&to| squared(moves.grid(), pos, to)).min();
    let reach = reach(grid, movement, start, budget);
    let best = reach.iter().map(|(&pos, &cost)| (remoteness(pos), cost)).min();
    assert!(reach.contains_key(&route.end()));
    assert_eq!(Some((remoteness(route.end()), route.cost())), best);
}

/// The cost of `tiles`, which must be a walk.
pub(crate) fn walk(moves: &Moves, tiles: &[Pos]) -> u32 {
    assert!(tiles.iter().skip(1).rev().skip(1).all(|&pos| moves.fits(pos)), "{tiles:?}");
    let cheapest = |pair: &[Pos]| {
        let steps = moves.steps_from(pair[0]).filter(|step| step.to == pair[1]);
        steps.map(|step| step.cost).min().unwrap_or_else(|| panic!("{pair:?} is no step"))
    };
    tiles.windows(2).map(cheapest).sum()
}

/// The centre of a tile, where neighbours across an edge are 1 apart.
pub(crate) fn centre(grid: Grid, pos: Pos) -> (f64, f64) {
    let (column, row) = match grid.topology() {
        Topology::Iso => (2_f64.sqrt(), 0.5_f64.sqrt()),
        Topology::Hex => (1.0, 0.75_f64.sqrt()),
        Topology::IsoHex => (3_f64.sqrt(), 0.5),
        _ => (1.0, 1.0),
    };
    let shift = if grid.topology().is_staggered() { f64::from(pos.y & 1) / 2.0 } else { 0.0 };
    ((f64::from(pos.x) + shift) * column, f64::from(pos.y) * row)
}

/// The square of the straight distance to the nearest image of `to`.
pub(crate) fn squared(grid: Grid, from: Pos, to: Pos) -> u64 {
    let shifts = |side: u32, wraps| [-1, 0, 1].map(|n| n * side as i32 * i32::from(wraps));
    let rows = shifts(grid.height(), grid.wrap().y());
    let images = shifts(grid.width(), grid.wrap().x()).map(|dx| rows.map(|dy| to.offset(dx, dy)));
    let (x, y) = centre(grid, from);
    let centres = images.as_flattened().iter().map(|&image| centre(grid, image));
    centres.map(|to| ((to.0 - x).powi(2) + (to.1 - y).powi(2)).round() as u64).min().unwrap()
}
