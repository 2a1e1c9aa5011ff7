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
    /// Whether it has the links of `moves`.
    pub fn is_of(&self, moves: &Moves) -> bool {
        self.grid == Some(moves.grid()) && self.links == moves.links()
    }

    /// Takes the links of `moves`, unless it has them.
    pub fn refresh(&mut self, moves: &Moves) {
        let grid = moves.grid();
        if self.is_of(moves) {
            return;
        }
        self.grid = Some(grid);
        moves.links().clone_into(&mut self.links);
        let index = |tile| grid.index_on_map(tile) as u32;
        self.steps.clear();
        self.steps.extend(moves.link_steps().map(|to| (index(to.from), index(to.to), to.cost)));
        self.steps.sort_unstable();
    }

    /// The start and end of every step.
    pub fn ends(&self) -> impl Iterator<Item = (u32, u32)> {
        self.steps.iter().map(|&(from, to, _)| (from, to))
    }

    /// The end and cost of each step from `tile`.
    #[inline]
    pub fn leaving(&self, tile: usize) -> impl Iterator<Item = (usize, u32)> {
        let rest = &self.steps[self.steps.partition_point(|step| (step.0 as usize) < tile)..];
        let own = rest.iter().take_while(move |step| step.0 as usize == tile);
        own.map(|&(_, to, cost)| (to as usize, cost))
    }
}
