//! Dijkstra's algorithm, for every topology and option.
#![allow(clippy::inline_always, reason = "a call costs as much as the work for a tile")]

use alloc::vec::Vec;

use super::buckets::{Buckets, Entry};
use super::halt::Halt;
use crate::bits::ones;
use crate::cells::Cell;
use crate::map::Map;
use crate::seeds::Seeds;
use crate::steps::Around;

#[derive(Default)]
pub(super) struct Frontier {
    pub(super) queue: Buckets,
    /// Tiles that were offered a value too large for the cells.
    overflowed: Vec<u32>,
}

pub(super) struct Search<'a, T> {
    pub(super) map: &'a Map,
    pub(super) seeds: &'a Seeds,
    pub(super) cells: &'a mut [T],
    pub(super) frontier: &'a mut Frontier,
    /// The limit, lifted like the values.
    pub(super) limit: u64,
    /// Whether every step costs 1, which spares most of the arithmetic.
    pub(super) counts_steps: bool,
}

impl<'a, T: Cell> Search<'a, T> {
    pub(super) fn new(
        map: &'a Map,
        seeds: &'a Seeds,
        cells: &'a mut [T],
        frontier: &'a mut Frontier,
    ) -> Self {
        frontier.queue.reset(map.cheapest_step());
        frontier.overflowed.clear();
        let lifted = |limit| u64::from(limit) + u64::from(seeds.lift());
        Self {
            map,
            seeds,
            cells,
            frontier,
            counts_steps: map.counts_steps(),
            limit: map.rules.limit.map_or(u64::MAX, lifted),
        }
    }

    /// Fills cells that are all `NONE`.
    pub(super) fn run(mut self) -> Result<(), Halt> {
        self.seeds.iter().for_each(|(tile, start)| self.offer(tile, start.into()));
        self.settle(usize::MAX)
    }

    /// Gives `tile` this value and queues it, if that is an improvement within the limit.
    #[inline(always)]
    pub(super) fn offer(&mut self, tile: usize, value: u64) {
        if value > self.limit {
            return;
        }
        if value < self.cells[tile].into().into() {
            self.cells[tile] = T::new(value as u32);
            self.frontier.queue.push(Entry { value: value as u32, tile: tile as u32 });
        } else if self.cells[tile] == T::NONE {
            self.frontier.overflowed.push(tile as u32);
        }
    }

    /// Spreads the queued values, unless that takes more than `budget` tiles.
    pub(super) fn settle(&mut self, mut budget: usize) -> Result<(), Halt> {
        while let Some(bucket) = self.frontier.queue.pop() {
            for &Entry { value, tile } in &bucket {
                if self.cells[tile as usize].into() == value {
                    self.spread(tile as usize, value);
                }
            }
            let left = budget.checked_sub(bucket.len());
            self.frontier.queue.recycle(bucket);
            budget = left.ok_or(Halt)?;
        }
        self.check_overflow()
    }

    /// Fails if a tile that can be reached has no value.
    pub(super) fn check_overflow(&self) -> Result<(), Halt> {
        let mut overflowed = self.frontier.overflowed.iter();
        if overflowed.any(|&tile| self.cells[tile as usize] == T::NONE) {
            Err(Halt)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub(super) fn spread(&mut self, tile: usize, value: u32) {
        let around = self.map.around(tile);
        // Most neighbours are settled; sifting them out without branches saves mispredictions.
        let bound = value.saturating_add(self.map.steps.cheapest()).min(T::NONE.into() - 1);
        let higher = bits_where(self.values(&around), |cell| cell.into() > bound);
        for direction in ones((higher & around.exits).into()) {
            let next = around.tiles[direction] as usize;
            if !self.map.is_blocked(next) {
                let cost = if self.counts_steps { 1 } else { self.map.cost(next, direction) };
                self.offer(next, u64::from(value) + u64::from(cost));
            }
        }
    }

    /// The cells of the tiles `around` one.
    #[inline]
    pub(super) fn values(&self, around: &Around) -> [T; 8] {
        let mut values = [T::NONE; 8];
        for (value, &tile) in values.iter_mut().zip(&around.tiles) {
            *value = self.cells[tile as usize];
        }
        values
    }
}

/// A bit for each of `cells` that passes `test`.
#[inline]
fn bits_where<T: Cell>(cells: [T; 8], test: impl Fn(T) -> bool) -> u8 {
    (0..8).fold(0, |bits, at| bits | u8::from(test(cells[at])) << at)
}
