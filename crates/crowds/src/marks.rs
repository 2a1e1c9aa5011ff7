//! A number on some tiles, all of which are wiped at once for nothing.

use alloc::{vec, vec::Vec};

use crate::Tile;

#[derive(Clone, Debug)]
pub(crate) struct Marks {
    tiles: Vec<u32>,
    /// What stands for 0. Anything lower has been wiped.
    first: u32,
    count: u32,
}

impl Marks {
    pub(crate) fn new(tiles: usize) -> Self {
        Self { tiles: vec![0; tiles], first: 1, count: 0 }
    }

    /// Wipes all marks. The next ones are below `count`.
    pub(crate) fn wipe(&mut self, count: usize) {
        (self.first, self.count) = (self.first + self.count, count as u32);
        if self.first > u32::MAX / 2 {
            self.tiles.fill(0);
            self.first = 1;
        }
    }

    #[inline]
    pub(crate) fn get(&self, tile: Tile) -> Option<usize> {
        self.tiles[tile as usize].checked_sub(self.first).map(|mark| mark as usize)
    }

    #[inline]
    pub(crate) fn set(&mut self, tile: Tile, mark: usize) {
        self.tiles[tile as usize] = self.first + mark as u32;
    }

    #[inline]
    pub(crate) fn remove(&mut self, tile: Tile) {
        self.tiles[tile as usize] = 0;
    }
}
