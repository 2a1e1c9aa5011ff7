//! What crossing each edge adds to a step.

use alloc::vec::Vec;

use grid::{Grid, Pos};

const CLOSED: u32 = u32::MAX;

/// A toll for each side of each tile, in the order of `Topology::offsets`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tolls {
    grid: Grid,
    sides: usize,
    /// Empty until an edge is not free.
    table: Vec<u32>,
}

impl Tolls {
    pub(super) fn new(grid: Grid) -> Self {
        let sides = if grid.topology().offsets(0).len() == 6 { 6 } else { 4 };
        Self { grid, sides, table: Vec::new() }
    }

    /// Whether no edge has ever had a toll.
    #[inline]
    pub(crate) const fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    #[inline]
    pub(super) const fn sides(&self) -> usize {
        self.sides
    }

    pub(super) fn clear(&mut self) {
        self.table.clear();
    }

    /// Asks `toll` about every edge.
    pub(super) fn load(&mut self, toll: &dyn Fn(Pos, Pos) -> Option<u32>) {
        for (tile, from) in self.grid.tiles().enumerate() {
            for side in 0..self.sides {
                if let Some(to) = across(self.grid, from, side) {
                    self.set(tile, side, toll(from, to));
                }
            }
        }
    }

    /// The toll for leaving `tile` by `side`; `None` if that is closed.
    #[inline]
    pub(super) fn get(&self, tile: usize, side: usize) -> Option<u32> {
        let toll = self.table.get(tile * self.sides + side).copied().unwrap_or(0);
        (toll != CLOSED).then_some(toll)
    }

    #[inline]
    pub(super) fn set(&mut self, tile: usize, side: usize, toll: Option<u32>) {
        if toll != Some(0) && self.is_empty() {
            self.table.resize(self.grid.area() * self.sides, 0);
        }
        if let Some(entry) = self.table.get_mut(tile * self.sides + side) {
            // With the step itself, this is still more than a walk may cost.
            *entry = toll.map_or(CLOSED, |toll| toll.min(CLOSED - 1));
        }
    }

    /// The tile and side of the edge between two tiles. A narrow map that wraps may have two.
    pub(crate) fn places(
        &self,
        from: Pos,
        to: Pos,
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (grid, ends) = (self.grid, self.grid.normalize(from).zip(self.grid.normalize(to)));
        (0..self.sides).filter_map(move |side| {
            let (from, to) = ends?;
            (across(grid, from, side)? == to).then_some((grid.index(from)?, side))
        })
    }

    /// The toll from one tile to another with which it shares an edge.
    pub(crate) fn between(&self, from: Pos, to: Pos) -> Option<u32> {
        let (tile, side) = self.places(from, to).next()?;
        self.get(tile, side)
    }

    /// The tiles that have a side that is not free.
    pub(super) fn tolled(&self) -> impl Iterator<Item = usize> {
        let tiles = self.table.chunks_exact(self.sides).enumerate();
        tiles.filter(|(_, tolls)| tolls.iter().any(|&toll| toll != 0)).map(|(tile, _)| tile)
    }

    /// The edges that are not free: from where, to where and at what toll.
    #[cfg(feature = "serde")]
    pub(crate) fn listed(&self) -> impl Iterator<Item = (Pos, Pos, Option<u32>)> {
        let places = self.tolled().flat_map(|tile| (0..self.sides).map(move |side| (tile, side)));
        places.filter(|&(tile, side)| self.get(tile, side) != Some(0)).filter_map(|(tile, side)| {
            let from = self.grid.pos(tile);
            Some((from, across(self.grid, from, side)?, self.get(tile, side)))
        })
    }

    /// The tiles whose tolls differ, if both or neither are empty.
    pub(super) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u32> {
        let [own, others] = [self, other].map(|tolls| tolls.table.chunks_exact(self.sides));
        (0..).zip(own.zip(others)).filter(|(_, (own, other))| own != other).map(|(tile, _)| tile)
    }
}

#[inline]
fn across(grid: Grid, from: Pos, side: usize) -> Option<Pos> {
    let (dx, dy) = grid.topology().offsets(from.y)[side];
    grid.normalize(from.offset(dx, dy))
}
