//! Dijkstra's search within a budget, in time for the tiles that it reaches.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

use grid::{Moves, Pos};

#[derive(Clone, Debug, Default)]
pub(super) struct Walker {
    /// One more than the cheapest known walk to each tile; all 0 between searches.
    known: Vec<u32>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    reached: Vec<(u32, u32)>,
}

impl Walker {
    /// The index and cost of `start` and of each fitting tile within `budget`: cheapest first.
    pub(super) fn walk(&mut self, moves: &Moves, start: Pos, budget: u32) -> &[(u32, u32)] {
        let (grid, budget) = (moves.grid(), budget.min(u32::MAX - 1));
        self.known.resize(grid.area(), 0);
        self.reached.clear();
        self.offer(grid.index(start), 0);
        while let Some(Reverse((cost, tile))) = self.open.pop() {
            if self.known[tile as usize] != cost + 1 {
                continue;
            }
            self.reached.push((tile, cost));
            for step in moves.steps_from(grid.pos(tile as usize)) {
                let cost = cost.saturating_add(step.cost);
                if cost <= budget && moves.fits(step.to) {
                    self.offer(grid.index(step.to), cost);
                }
            }
        }
        self.reached.iter().for_each(|&(tile, _)| self.known[tile as usize] = 0);
        &self.reached
    }

    fn offer(&mut self, tile: Option<usize>, cost: u32) {
        if let Some(tile) = tile.filter(|&tile| cost < self.known[tile].wrapping_sub(1)) {
            self.known[tile] = cost + 1;
            self.open.push(Reverse((cost, tile as u32)));
        }
    }
}
