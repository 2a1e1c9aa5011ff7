//! Repair in place: erase the values that have lost their support, then search from the rim.

use alloc::vec::Vec;

use super::search::{Halt, Search};
use crate::cells::Cell;
use crate::{Corners, ones};

const UNREACHED: u64 = u64::MAX;

impl<T: Cell> Search<'_, T> {
    /// Mends the cells after the inputs of the `changed` tiles did, visiting about `budget` at most.
    pub(super) fn repair(
        mut self,
        changed: &mut Vec<u32>,
        suspects: &mut Vec<u32>,
        budget: usize,
    ) -> Result<(), Halt> {
        if self.map.rules.corners != Corners::Cut {
            // An obstacle also bars the diagonal steps between the tiles beside it.
            for at in 0..changed.len() {
                changed.extend_from_slice(&self.map.steps.around(changed[at] as usize).tiles[..4]);
            }
        }
        suspects.clone_from(changed);
        self.erase_unsupported(suspects, changed, budget)?;

        // All offers are worked out before any is made, so that the queue can start at the lowest.
        suspects.clear();
        let mut lowest = u32::MAX;
        changed.retain(|&tile| {
            let best = self.best_offer(tile as usize);
            if best != UNREACHED {
                lowest = lowest.min(u32::try_from(best).unwrap_or(u32::MAX));
                suspects.extend([best as u32, (best >> 32) as u32]);
            }
            best != UNREACHED
        });
        self.frontier.queue.start_at(lowest);
        for (&tile, halves) in changed.iter().zip(suspects.chunks_exact(2)) {
            self.offer(tile as usize, u64::from(halves[0]) | u64::from(halves[1]) << 32);
        }
        self.settle(2 * budget)
    }

    fn erase_unsupported(
        &mut self,
        suspects: &mut Vec<u32>,
        erased: &mut Vec<u32>,
        budget: usize,
    ) -> Result<(), Halt> {
        let mut next = 0;
        while let Some(&tile) = suspects.get(next) {
            next += 1;
            let value = self.cells[tile as usize];
            if value == T::NONE || self.best_offer(tile as usize) <= value.into().into() {
                continue;
            }
            if erased.len() > budget {
                return Err(Halt);
            }
            self.cells[tile as usize] = T::NONE;
            erased.push(tile);
            let around = self.map.steps.around(tile as usize).tiles;
            let above = self.neighbours_where(&around, |cell| cell > value && cell != T::NONE);
            suspects.extend(ones(above.into()).map(|direction| around[direction]));
        }
        Ok(())
    }

    /// The least value that `tile` gets from its neighbours or as a source.
    #[inline]
    fn best_offer(&self, tile: usize) -> u64 {
        let start = self.seeds.start(tile).map_or(UNREACHED, u64::from);
        if self.map.is_blocked(tile) {
            return start;
        }
        let around = self.map.around(tile);
        (0..8).fold(start, |best, direction| {
            let cell = self.cells[around.tiles[direction] as usize];
            let offer = u64::from(cell.into()) + u64::from(self.map.cost(tile, direction));
            let usable = cell != T::NONE && around.exits >> direction & 1 == 1;
            best.min(if usable { offer } else { UNREACHED })
        })
    }
}
