//! The tiles that large units cover in a plan.

use alloc::{vec, vec::Vec};

use crate::Tile;
use crate::floor::{Exit, Scene};

/// Tiles that are covered but are no position are numbered after the positions.
#[derive(Clone, Debug)]
pub(super) struct Bodies {
    /// By position, the tiles that a unit covers.
    covered: Vec<Vec<Tile>>,
    /// By tile, the positions that cover it.
    covering: Vec<Vec<Tile>>,
}

impl Bodies {
    pub(super) fn new(covered: Vec<Vec<Tile>>) -> Self {
        let tiles = covered.iter().flatten().max().map_or(0, |&last| last as usize + 1);
        let mut covering = vec![Vec::new(); tiles];
        for (origin, body) in (0..).zip(&covered) {
            for &tile in body {
                covering[tile as usize].push(origin);
            }
        }
        Self { covered, covering }
    }

    pub(super) const fn tiles(&self) -> usize {
        self.covering.len()
    }

    pub(super) fn at(&self, origin: Tile) -> &[Tile] {
        &self.covered[origin as usize]
    }

    pub(super) fn over(&self, tile: Tile) -> &[Tile] {
        &self.covering[tile as usize]
    }
}

/// A scene whose units are large.
pub(super) struct Bulky<'a, S>(pub(super) &'a S, pub(super) &'a Bodies);

impl<S: Scene> Scene for Bulky<'_, S> {
    fn exits(&self, unit: usize, tile: Tile) -> impl Iterator<Item = Exit> {
        self.0.exits(unit, tile)
    }

    fn compass(&self, unit: usize) -> impl Fn(Tile) -> u32 {
        self.0.compass(unit)
    }

    fn is_content(&self, unit: usize, tile: Tile) -> bool {
        self.0.is_content(unit, tile)
    }

    fn body(&self, _: usize, origin: Tile) -> impl Iterator<Item = Tile> {
        self.1.at(origin).iter().copied()
    }

    fn is_small(&self, _: usize) -> bool {
        false
    }

    /// A unit may push several, so a ring that one of them closes could be left with a gap.
    fn keep_step(&self, _: usize, _: usize) -> bool {
        false
    }
}
