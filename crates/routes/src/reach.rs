use alloc::vec::Vec;

use grid::{Grid, Pos};

use crate::route::Route;
use crate::turns::{Clock, Stage};

pub(crate) const NO_VISIT: u32 = u32::MAX;

/// The end of one way from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Visit {
    pub(crate) pos: Pos,
    /// By the clock, or without one the cost.
    pub(crate) time: u32,
    pub(crate) cost: u32,
    /// The number of the visit before it.
    pub(crate) before: u32,
}

impl Visit {
    pub(crate) const fn overflows(self) -> bool {
        self.time == u32::MAX || self.cost == u32::MAX
    }
}

/// Where a unit can go: its start, and every position that it gets to, fits at and may stop at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reach {
    grid: Grid,
    /// Storage indices in order, each with the number of its best visit.
    pub(crate) stops: Vec<(u32, u32)>,
    pub(crate) visits: Vec<Visit>,
    pub(crate) clock: Option<Clock>,
}

impl Reach {
    pub(crate) const fn new(grid: Grid) -> Self {
        Self { grid, stops: Vec::new(), visits: Vec::new(), clock: None }
    }

    /// What the [`route`](Self::route) to `pos` costs, if that is in reach.
    pub fn cost(&self, pos: Pos) -> Option<u32> {
        Some(self.visits[self.visit(pos)?].cost)
    }

    /// The turn in which the unit gets to `pos` and the points that it has left, if it moves
    /// [by turns](crate::Trip::by_turns) and that is in reach.
    pub fn stage(&self, pos: Pos) -> Option<Stage> {
        Some(self.clock?.stage(self.visits[self.visit(pos)?].time))
    }

    /// The best way to `pos`, if that is in reach. It is not pulled straight.
    pub fn route(&self, pos: Pos) -> Option<Route> {
        let mut route = Route::default();
        write_route(&self.visits, self.visit(pos)?, self.clock, &mut route);
        Some(route)
    }

    /// Each position with its cost, row by row.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Pos, u32)> + Clone + '_ {
        let visits = self.stops.iter().map(|&(_, visit)| self.visits[visit as usize]);
        visits.map(|visit| (visit.pos, visit.cost))
    }

    fn visit(&self, pos: Pos) -> Option<usize> {
        let tile = self.grid.index(pos)? as u32;
        let place = self.stops.binary_search_by_key(&tile, |&(tile, _)| tile).ok()?;
        Some(self.stops[place].1 as usize)
    }
}

/// Makes `route` the way that ends with the visit `last`.
pub(crate) fn write_route(visits: &[Visit], last: usize, clock: Option<Clock>, route: &mut Route) {
    route.tiles.clear();
    route.stages.clear();
    for visit in core::iter::successors(visits.get(last), |visit| visits.get(visit.before as usize))
    {
        route.tiles.push(visit.pos);
        route.stages.extend(clock.map(|clock| clock.stage(visit.time)));
    }
    route.tiles.reverse();
    route.stages.reverse();
    (route.cost, route.arrives) = (visits[last].cost, true);
}
