//! Repair in place: erase the values that have lost their support, then search from the rim.

use alloc::vec::Vec;

use super::search::Search;
use super::work::{Halt, Progress, Work};
use crate::cells::Cell;
use crate::map::{Flow, Map, Way};
use crate::rules::Heading;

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
        self.begin_repair(damage, budget)?;
        let progress = self.settle(&mut Work::new(2 * budget as u64))?;
        if progress == Progress::Done { Ok(()) } else { Err(Halt) }
    }

    /// Erases up to `budget` values that have lost their support, and queues what the rim offers.
    pub(super) fn begin_repair(&mut self, damage: &mut Damage, budget: usize) -> Result<(), Halt> {
        let Damage { changed, suspects, offers } = damage;
        self.frontier.reset(self.map);
        add_affected(self.map, changed);
        suspects.clone_from(changed);
        self.erase_unsupported(suspects, changed, budget)?;

        // All offers are worked out before any is made, so that the queue can start at the lowest.
        offers.clear();
        for &tile in &*changed {
            if self.map.is_blocked(tile as usize) && self.seeds.start(tile as usize).is_none() {
                continue;
            }
            let values = self.values(&self.map.steps.around(tile as usize));
            let best = self.best_offer(tile as usize, values, |_| true);
            if best != UNREACHED {
                offers.push((best, tile));
            }
        }
        let lowest = offers.iter().fold(u32::MAX.into(), |lowest, &(value, _)| value.min(lowest));
        self.frontier.queue.start_at(lowest as u32);
        for &(value, tile) in &*offers {
            self.offer(tile as usize, value);
        }
        Ok(())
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
            let around = self.map.steps.around(tile as usize);
            let values = self.values(&around);
            // Free links are no support, or tiles in a circle of them would hold each other up.
            if self.best_offer(tile as usize, values, |way| way.cost > 0) <= value.into().into() {
                continue;
            }
            if erased.len() > budget {
                return Err(Halt);
            }
            self.cells[tile as usize] = T::NONE;
            erased.push(tile);

            // The neighbours that are a step higher may have leant on it. They are listed without a branch.
            let (start, mut count) = (suspects.len(), 0);
            suspects.extend_from_slice(&[0; 8]);
            let list = &mut suspects[start..][..8];
            for ((neighbour, cell), cost) in
                around.tiles.into_iter().zip(values).zip(self.map.steps.costs)
            {
                list[count % 8] = neighbour;
                count += usize::from(cell.into().saturating_sub(cost) >= value.into())
                    & usize::from(cell != T::NONE);
            }
            suspects.truncate(start + count);
            suspects
                .extend(self.map.linked(tile as usize, Flow::Outward).map(|way| way.tile as u32));
        }
        Ok(())
    }

    /// The least value that `tile` gets as a source, or by the ways that `count`. Its neighbours
    /// have these `values`.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "a call passes the values through memory")]
    fn best_offer(&self, tile: usize, values: [T; 8], count: fn(&Way) -> bool) -> u64 {
        let start = self.seeds.start(tile).map_or(UNREACHED, u64::from);
        let offer = |cell: T, cost: u64| {
            if cell == T::NONE { UNREACHED } else { u64::from(cell.into()) + cost }
        };
        if self.map.is_blocked(tile) {
            start
        } else if self.counts_steps {
            start.min(offer(values.into_iter().fold(T::NONE, T::min), 1))
        } else if !self.map.has_crossings() {
            // A tile without a value, like a step that does not exist, makes an offer of 2^40 or more.
            let offers = values.into_iter().zip(self.map.costs_into(tile));
            let offers = offers.map(|(cell, cost)| {
                u64::from(cell.into()) + cost + (u64::from(cell == T::NONE) << 40)
            });
            Some(offers.fold(start, u64::min)).filter(|&best| best < 1 << 40).unwrap_or(UNREACHED)
        } else {
            let ways = self.map.ways(tile, Flow::Inward).filter(count);
            ways.map(|way| offer(self.cells[way.tile], way.cost)).fold(start, u64::min)
        }
    }
}

/// Adds to `changed` the neighbours whose steps those tiles bear on.
fn add_affected(map: &Map, changed: &mut Vec<u32>) {
    let beside = directions_affected(map);
    if beside > 0 {
        for at in 0..changed.len() {
            changed.extend_from_slice(&map.steps.around(changed[at] as usize).tiles[..beside]);
        }
    }
}

/// In how many directions a change at a tile can change the steps into the tile beside it.
fn directions_affected(map: &Map) -> usize {
    if map.has_crossings() || map.heading == Heading::Towards && !map.factors().is_empty() {
        8
    } else if map.minds_corners() {
        4
    } else {
        0
    }
}
