//! Answers by the plain definition, too slow for a game and too simple to be wrong.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use context::gradients::Movement;
use context::world::{Grid, Pos, TileSet};

/// The least value of each node that can be reached from `starts`, where `ways` gives the nodes
/// that one leads to and what each adds. No circle may add less than 0.
pub fn relax<N: Copy + Ord, I: IntoIterator<Item = (N, i64)>>(
    starts: impl IntoIterator<Item = (N, i64)>,
    mut ways: impl FnMut(N) -> I,
) -> BTreeMap<N, i64> {
    let (mut values, mut offers) = (BTreeMap::new(), VecDeque::from_iter(starts));
    while let Some((node, offer)) = offers.pop_front() {
        if values.get(&node).is_none_or(|&known| offer < known) {
            values.insert(node, offer);
            offers.extend(ways(node).into_iter().map(|(next, cost)| (next, offer + cost)));
        }
    }
    values
}

/// All that can be reached from `start`, where `ways` gives the nodes that one leads to.
pub fn flood<N: Copy + Ord, I: IntoIterator<Item = N>>(
    start: N,
    mut ways: impl FnMut(N) -> I,
) -> BTreeSet<N> {
    relax([(start, 0)], |node| ways(node).into_iter().map(|next| (next, 0))).into_keys().collect()
}

/// What a cheapest walk from `start` costs to each tile on which the unit can stay, and to `start`.
pub fn reach(grid: Grid, movement: Movement, start: Pos) -> BTreeMap<Pos, i64> {
    let moves = movement.on(grid).expect("the movement suits the grid");
    let mut costs = walks(grid, movement, start);
    costs.retain(|&pos, _| pos == start || moves.fits(pos));
    costs
}

/// What a cheapest route from `start` to any of `goals` costs. A goal may be an obstacle.
pub fn route_cost(grid: Grid, movement: Movement, start: Pos, goals: &[Pos]) -> Option<i64> {
    let moves = movement.on(grid).expect("the movement suits the grid");
    let costs = walks(grid, movement, start);
    goals
        .iter()
        .flat_map(|&goal| moves.arrivals(goal))
        .filter_map(|pos| costs.get(&pos).copied())
        .min()
}

/// A walk may end with a step onto an obstacle.
fn walks(grid: Grid, movement: Movement, start: Pos) -> BTreeMap<Pos, i64> {
    let moves = movement.on(grid).expect("the movement suits the grid");
    relax([(start, 0)], |pos| {
        let goes_on = pos == start || moves.fits(pos);
        moves.steps_from(pos).filter(move |_| goes_on).map(|step| (step.to, step.cost.into()))
    })
}

/// Every top left tile, row by row, at which so many columns and rows miss the `unusable` tiles.
pub fn origins(unusable: &TileSet, width: u32, height: u32) -> Vec<Pos> {
    let grid = unusable.grid();
    let is_free = |pos| grid.index(pos).is_some() && !unusable.contains(pos);
    let fits = |origin: &Pos| {
        (0..height as i32).all(|dy| (0..width as i32).all(|dx| is_free(origin.offset(dx, dy))))
    };
    let is_possible = (1..=grid.width()).contains(&width) && (1..=grid.height()).contains(&height);
    grid.tiles().filter(|origin| is_possible && fits(origin)).collect()
}
