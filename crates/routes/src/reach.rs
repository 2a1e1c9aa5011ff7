use alloc::vec::Vec;

use grid::{Grid, Pos};

/// Where a unit can go within a budget: its start, and every position that it gets to and fits at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reach {
    grid: Grid,
    /// Storage indices in order, and their costs.
    pub(crate) costs: Vec<(u32, u32)>,
}

impl Reach {
    pub(crate) const fn new(grid: Grid) -> Self {
        Self { grid, costs: Vec::new() }
    }

    /// The least that it costs to get to `pos`, if that is within the budget.
    pub fn cost(&self, pos: Pos) -> Option<u32> {
        let tile = self.grid.index(pos)? as u32;
        let place = self.costs.binary_search_by_key(&tile, |&(tile, _)| tile).ok()?;
        Some(self.costs[place].1)
    }

    /// Each position with its cost, row by row.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Pos, u32)> + Clone + '_ {
        self.costs.iter().map(|&(tile, cost)| (self.grid.pos(tile as usize), cost))
    }
}
