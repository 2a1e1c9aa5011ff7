use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

/// Tiles by a key that never falls below the last one taken. Of tiles at that key the newest comes
/// first, so that a search runs down one of many equal ways and leaves the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    level: u32,
    at_level: Vec<u32>,
    /// The key above the tile.
    above: BinaryHeap<Reverse<u64>>,
}

impl Queue {
    pub(crate) fn clear(&mut self) {
        self.level = 0;
        self.at_level.clear();
        self.above.clear();
    }

    #[inline]
    pub(crate) fn push(&mut self, key: u32, tile: usize) {
        if key == self.level {
            self.at_level.push(tile as u32);
        } else {
            self.above.push(Reverse(u64::from(key) << 32 | tile as u64));
        }
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(u32, usize)> {
        let tile = self.at_level.pop().or_else(|| {
            let Reverse(entry) = self.above.pop()?;
            self.level = (entry >> 32) as u32;
            Some(entry as u32)
        })?;
        Some((self.level, tile as usize))
    }
}
