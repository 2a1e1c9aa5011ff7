//! The tiles within a budget, in time for those that it reaches.

use alloc::vec::Vec;

use grid::search::{Dijkstra, Queue};
use grid::{Moves, Pos};

const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Walker {
    /// The cheapest known walk to each tile; all unseen between searches.
    known: Vec<u32>,
    queue: Queue,
    reached: Vec<(u32, u32)>,
}

impl Walker {
    /// The index and cost of `start` and of each fitting tile within `budget`: cheapest first.
    pub(super) fn walk(&mut self, moves: &Moves, start: Pos, budget: u32) -> &[(u32, u32)] {
        let grid = moves.grid();
        self.known.resize(grid.area(), UNSEEN);
        self.reached.clear();
        let mut search = Dijkstra::new(&mut self.queue, &mut self.known, |cost| cost);
        grid.index(start).inspect(|&tile| search.offer(tile, 0));
        while let Some((tile, cost)) = search.settle() {
            self.reached.push((tile as u32, cost));
            for step in moves.steps_from(grid.pos(tile)) {
                let cost = cost.saturating_add(step.cost);
                if cost <= budget && moves.fits(step.to) {
                    grid.index(step.to).inspect(|&tile| search.offer(tile, cost));
                }
            }
        }
        self.reached.iter().for_each(|&(tile, _)| self.known[tile as usize] = UNSEEN);
        &self.reached
    }
}
