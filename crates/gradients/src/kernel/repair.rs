//! Repair in place: erase the values that have lost their support, then search from the rim.

use alloc::vec::Vec;

use super::halt::Halt;
use super::search::Search;
use crate::Corners;
use crate::bits::ones;
use crate::cells::Cell;

const UNREACHED: u64 = u64::MAX;

#[derive(Default)]
pub(super) struct Damage {
    /// The tiles whose inputs have changed, and later those whose values were erased too.
    pub(super) changed: Vec<u32>,
    /// Tiles that may have lost their support.
    suspects: Vec<u32>,
    offers: Vec<(u64, u32)>,
}

impl<T: Cell> Search<'_, T> {
    /// Mends the cells after the inputs of the `changed` tiles did, visiting about `budget` at most.
    pub(super) fn repair(mut self, damage: &mut Damage, budget: usize) -> Result<(), Halt> {
        let Damage { changed, suspects, offers } = damage;
        if self.map.rules.corners != Corners::Cut {
            // An obstacle also bars the diagonal steps between the tiles beside it.
            for at in 0..changed.len() {
                changed.extend_from_slice(&self.map.steps.around(changed[at] as usize).tiles[..4]);
            }
        }
        suspects.clone_from(changed);
        self.erase_unsupported(suspects, changed, budget)?;

        // All offers are worked out before any is made, so that the queue can start at the lowest.
        offers.clear();
        for &tile in &*changed {
            if self.map.is_blocked(tile as usize) && self.seeds.start(tile as usize).is_none() {
                continue;
            }
            let around = self.map.around(tile as usize);
            let best = self.best_offer(tile as usize, around.exits, self.values(&around));
            if best != UNREACHED {
                offers.push((best, tile));
            }
        }
        let lowest = offers.iter().fold(u32::MAX.into(), |lowest, &(value, _)| value.min(lowest));
        self.frontier.queue.start_at(lowest as u32);
        for &(value, tile) in &*offers {
            self.offer(tile as usize, value);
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
            if value == T::NONE {
                continue;
            }
            let around = self.map.around(tile as usize);
            let values = self.values(&around);
            if self.best_offer(tile as usize, around.exits, values) <= value.into().into() {
                continue;
            }
            if erased.len() > budget {
                return Err(Halt);
            }
            self.cells[tile as usize] = T::NONE;
            erased.push(tile);

            // The higher neighbours may have leant on it. They are listed without a branch.
            let (start, mut count) = (suspects.len(), 0);
            suspects.extend_from_slice(&[0; 8]);
            let list = &mut suspects[start..][..8];
            for (neighbour, cell) in around.tiles.into_iter().zip(values) {
                list[count % 8] = neighbour;
                count += usize::from(cell > value) & usize::from(cell != T::NONE);
            }
            suspects.truncate(start + count);
        }
        Ok(())
    }

    /// The least value that `tile` gets as a source, or from neighbours with these `values`.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "a call passes the values through memory")]
    fn best_offer(&self, tile: usize, exits: u8, values: [T; 8]) -> u64 {
        let start = self.seeds.start(tile).map_or(UNREACHED, u64::from);
        let offer = |cell: T, cost: u32| {
            if cell == T::NONE { UNREACHED } else { u64::from(cell.into()) + u64::from(cost) }
        };
        if self.map.is_blocked(tile) {
            start
        } else if self.counts_steps {
            start.min(offer(values.into_iter().fold(T::NONE, T::min), 1))
        } else {
            let offers = ones(exits.into()).map(|way| offer(values[way], self.map.cost(tile, way)));
            offers.fold(start, u64::min)
        }
    }
}
