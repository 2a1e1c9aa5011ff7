//! Cheapest paths where a change of direction has a price.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Survey;
use crate::costs::TileCosts;
use crate::steiner::{BLOCKED, Graph, Node};

/// The direction of a link, and of a path that has yet to set out. No bend is made with it.
const ANY: u8 = 8;

#[derive(Clone, Copy)]
pub(super) struct Prices<'a> {
    pub(super) survey: &'a Survey,
    costs: &'a TileCosts<'a>,
    pub(super) percent: u32,
    pub(super) bend: u128,
}

impl<'a> Prices<'a> {
    pub(super) fn new(survey: &'a Survey, costs: &'a TileCosts, percent: u32) -> Self {
        let bend = (u128::from(costs.unit()) * u128::from(percent)).div_ceil(100);
        Self { survey, costs, percent, bend }
    }

    pub(super) fn of_tile(self, tile: Node) -> u128 {
        self.costs.weight(tile).into()
    }

    /// Without its two ends.
    pub(super) fn of_path(self, path: &[Node]) -> u128 {
        let inner =
            |&way: &[Node; 3]| self.of_tile(way[1]) + u128::from(self.bends(way)) * self.bend;
        path.array_windows().map(inner).sum()
    }

    pub(super) fn bends(self, [from, tile, to]: [Node; 3]) -> bool {
        let direction = |from, to| self.steps(from).find(|step| step.1 == to).map(|step| step.0);
        let (comes, goes) = (direction(from, tile), direction(tile, to));
        comes.zip(goes).is_some_and(|(comes, goes)| self.is_bend(tile, comes, goes))
    }

    fn is_bend(self, tile: Node, comes: u8, goes: u8) -> bool {
        comes != goes && comes != ANY && goes != ANY && self.survey.tile(tile).is_open()
    }

    /// The neighbours of `tile`, each after its direction.
    fn steps(self, tile: Node) -> impl Iterator<Item = (u8, Node)> {
        let (grid, pos) = (self.survey.grid, self.survey.grid.pos(tile as usize));
        let offsets = (0..).zip(grid.topology().offsets(pos.y));
        let step = move |(way, &(dx, dy))| Some((way, grid.index(pos.offset(dx, dy))? as Node));
        let linked = self.survey.adjacency.linked_to(tile).iter().map(|&other| (ANY, other));
        offsets.filter_map(step).chain(linked)
    }
}

/// The reusable memory of the search.
pub(super) struct Ruler<'a> {
    prices: Prices<'a>,
    /// By tile: a bit for each direction in which it has been entered, and one if it is a goal.
    entered: Vec<u16>,
    touched: Vec<Node>,
}

const GOAL: u16 = 1 << 15;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    cost: u128,
    tile: Node,
    direction: u8,
    previous: Option<u32>,
}

impl<'a> Ruler<'a> {
    pub(super) fn new(prices: Prices<'a>) -> Self {
        Self { prices, entered: vec![0; prices.survey.tiles.len()], touched: Vec::new() }
    }

    /// The cheapest path from any of `from` to any of `to`, if it costs less than `bound`.
    pub(super) fn path(
        &mut self,
        from: &[Node],
        to: &[Node],
        bound: u128,
        is_taken: impl Fn(Node) -> bool,
    ) -> Option<Vec<Node>> {
        let Self { prices, entered, touched } = self;
        touched.drain(..).for_each(|tile| entered[tile as usize] = 0);
        touched.extend(to);
        for &tile in to {
            entered[tile as usize] = GOAL;
        }
        let start = |&tile| Reverse(Way { cost: 0, tile, direction: ANY, previous: None });
        let (mut queue, mut ways): (BinaryHeap<_>, Vec<Way>) =
            (from.iter().map(start).collect(), Vec::new());
        while let Some(Reverse(way)) = queue.pop() {
            let Way { cost, tile, direction, .. } = way;
            let before = entered[tile as usize];
            if before == GOAL {
                let back =
                    std::iter::successors(Some(way), |way| Some(ways[way.previous? as usize]));
                return Some(back.map(|way| way.tile).collect());
            } else if before >> direction & 1 == 1 {
                continue;
            }
            entered[tile as usize] |= 1 << direction;
            touched.push(tile);
            let previous = Some(ways.len() as u32);
            ways.push(way);
            // Only the cheapest way to a tile has reason to turn there.
            for (goes, next) in prices.steps(tile).filter(|step| before == 0 || step.0 == direction)
            {
                let (known, weight) = (entered[next as usize], prices.of_tile(next));
                let is_open = known >> goes & 1 == 0 && weight < BLOCKED.into() && !is_taken(next);
                let turn = u128::from(prices.is_bend(tile, direction, goes)) * prices.bend;
                let cost = cost + turn + if known == GOAL { 0 } else { weight };
                if (known == GOAL || is_open) && cost < bound {
                    queue.push(Reverse(Way { cost, tile: next, direction: goes, previous }));
                }
            }
        }
        None
    }
}
