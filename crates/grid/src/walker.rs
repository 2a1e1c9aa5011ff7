use alloc::vec::Vec;

use crate::search::{Dijkstra, Queue};
use crate::{LinkIndex, Moves, Pos};

const UNSEEN: u32 = u32::MAX;

/// A search from one tile, in time for the tiles that it reaches.
#[derive(Clone, Debug, Default)]
pub struct Walker {
    /// The cheapest known walk to each tile; all unseen between searches.
    known: Vec<u32>,
    queue: Queue,
    links: LinkIndex,
    reached: Vec<(u32, u32)>,
}

impl Walker {
    /// The index and cost of `start` and of each fitting tile within `budget`: cheapest first.
    pub fn walk(&mut self, moves: &Moves, start: Pos, budget: u32) -> &[(u32, u32)] {
        self.walk_until(moves, start, budget, |_| false)
    }

    /// As [`walk`](Self::walk), but a goal is reached whether or not the unit fits there. The list
    /// then ends with the cheapest goals, and has all that are as cheap.
    pub fn walk_until(
        &mut self,
        moves: &Moves,
        start: Pos,
        mut budget: u32,
        is_goal: impl Fn(Pos) -> bool,
    ) -> &[(u32, u32)] {
        let grid = moves.grid();
        self.known.resize(grid.area(), UNSEEN);
        self.links.refresh(moves);
        self.reached.clear();
        let mut search = Dijkstra::new(&mut self.queue, &mut self.known, |cost| cost);
        grid.index(start).inspect(|&tile| search.offer(tile, 0));
        while let Some((tile, cost)) = search.settle() {
            let pos = grid.pos(tile);
            self.reached.push((tile as u32, cost));
            if cost > budget || is_goal(pos) {
                budget = budget.min(cost);
                continue;
            }
            let directions = 0..grid.topology().offsets(0).len();
            let walked = directions.filter_map(|direction| moves.step(pos, direction));
            let linked = self.links.leaving(tile).map(|(to, price)| (grid.pos(to), price));
            for (to, price) in walked.map(|step| (step.to, step.cost)).chain(linked) {
                let cost = cost.saturating_add(price);
                if cost <= budget && (is_goal(to) || moves.fits(to)) {
                    search.offer(grid.index_on_map(to), cost);
                }
            }
        }
        self.reached.iter().for_each(|&(tile, _)| self.known[tile as usize] = UNSEEN);
        &self.reached[..self.reached.partition_point(|&(_, cost)| cost <= budget)]
    }
}
