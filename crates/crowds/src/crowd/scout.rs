//! A look at the few tiles round one unit, best first. It knows of other units, as no field does.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::{cmp::Reverse, iter};

use crate::Tile;
use crate::marks::Marks;

#[derive(Clone, Debug)]
pub(super) struct Scout {
    /// Where each tile that has been seen is among the `finds`.
    seen: Marks,
    finds: Vec<Find>,
    open: BinaryHeap<Reverse<(u64, Tile)>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Find {
    pub(super) tile: Tile,
    pub(super) steps: u32,
    pub(super) cost: u64,
    from: Option<Tile>,
}

impl Scout {
    /// The most tiles that one look takes in.
    const SIGHT: usize = 320;

    pub(super) fn new(tiles: usize) -> Self {
        Self { seen: Marks::new(tiles), finds: Vec::new(), open: BinaryHeap::new() }
    }

    pub(super) fn begin(&mut self, tile: Tile) {
        self.seen.wipe();
        self.finds.clear();
        self.open.clear();
        self.add(Find { tile, steps: 0, cost: 0, from: None }, 0);
    }

    pub(super) fn next(&mut self) -> Option<Find> {
        self.open.pop().and_then(|Reverse((_, tile))| self.find(tile))
    }

    /// Whether `tile` is new, and there is room for it.
    #[inline]
    pub(super) fn wants(&self, tile: Tile) -> bool {
        !self.is_full() && self.seen.get(tile).is_none()
    }

    /// Adds a step to a tile that it [wants](Self::wants), with an `estimate` of what is to come.
    pub(super) fn step(&mut self, from: Find, tile: Tile, cost: u64, estimate: u64) {
        let (steps, cost) = (from.steps + 1, from.cost + cost);
        self.add(Find { tile, steps, cost, from: Some(from.tile) }, cost + estimate);
    }

    pub(super) const fn is_full(&self) -> bool {
        self.finds.len() == Self::SIGHT
    }

    pub(super) const fn tiles_seen(&self) -> usize {
        self.finds.len()
    }

    /// The tiles from `tile` back to the start.
    pub(super) fn way_back(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        iter::successors(Some(tile), |&tile| self.find(tile)?.from)
    }

    fn add(&mut self, find: Find, rank: u64) {
        self.seen.set(find.tile, self.finds.len());
        self.finds.push(find);
        self.open.push(Reverse((rank, find.tile)));
    }

    fn find(&self, tile: Tile) -> Option<Find> {
        self.seen.get(tile).map(|at| self.finds[at])
    }
}
