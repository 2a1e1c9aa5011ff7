//! A number on some tiles, all of which are wiped at once for nothing.

use alloc::{vec, vec::Vec};

use crate::Tile;

#[derive(Clone, Debug)]
pub(crate) struct Marks {
    tiles: Vec<u32>,
    /// What stands for 0. Anything lower has been wiped.
    first: u32,
    /// One more than the highest that has been set.
    end: u32,
}

impl Marks {
    pub(crate) fn new(tiles: usize) -> Self {
        Self { tiles: vec![0; tiles], first: 1, end: 1 }
    }

    pub(crate) fn wipe(&mut self) {
        self.first = self.end;
        if self.first > u32::MAX / 2 {
            self.tiles.fill(0);
            (self.first, self.end) = (1, 1);
        }
    }

    #[inline]
    pub(crate) fn get(&self, tile: Tile) -> Option<usize> {
        self.tiles[tile as usize].checked_sub(self.first).map(|mark| mark as usize)
    }

    #[inline]
    pub(crate) fn set(&mut self, tile: Tile, mark: usize) {
        self.tiles[tile as usize] = self.first + mark as u32;
        self.end = self.end.max(self.first + mark as u32 + 1);
    }

    #[inline]
    pub(crate) fn remove(&mut self, tile: Tile) {
        self.tiles[tile as usize] = 0;
    }
}
