use alloc::{borrow::ToOwned, vec::Vec};

use crate::{Grid, Link, Moves};

/// The steps along links, by the tile that they leave, for a search that takes time only for the
/// tiles that it reaches.
#[derive(Clone, Debug, Default)]
pub struct LinkIndex {
    /// What it was made from.
    grid: Option<Grid>,
    links: Vec<Link>,
    /// From, to and cost, sorted.
    steps: Vec<(u32, u32, u32)>,
}

impl LinkIndex {
    /// Takes the links of `moves`, and says whether they are other than it had.
    pub fn refresh(&mut self, moves: &Moves) -> bool {
        let grid = moves.grid();
        if self.grid == Some(grid) && self.links == moves.links() {
            return false;
        }
        self.grid = Some(grid);
        moves.links().clone_into(&mut self.links);
        let index = |tile| grid.index_on_map(tile) as u32;
        self.steps.clear();
        self.steps.extend(moves.link_steps().map(|to| (index(to.from), index(to.to), to.cost)));
        self.steps.sort_unstable();
        true
    }

    /// The end and cost of each step from `tile`.
    #[inline]
    pub fn leaving(&self, tile: usize) -> impl Iterator<Item = (usize, u32)> {
        let rest = &self.steps[self.steps.partition_point(|step| (step.0 as usize) < tile)..];
        let own = rest.iter().take_while(move |step| step.0 as usize == tile);
        own.map(|&(_, to, cost)| (to as usize, cost))
    }
}
