//! Dijkstra's algorithm, for every topology and option. It takes a bucket at a time, which
//! `grid::search::Dijkstra` cannot: a tile at a time takes 1.3 times as long.
#![allow(clippy::inline_always, reason = "a call costs as much as the work for a tile")]

use alloc::vec::Vec;

use super::buckets::{Buckets, Entry};
use super::work::{Halt, Progress, Work};
use crate::bits::ones;
use crate::cells::Cell;
use crate::map::{Flow, Map};
use crate::seeds::Seeds;
use crate::steps::Around;

#[derive(Default)]
pub(super) struct Frontier {
    pub(super) queue: Buckets,
    /// Tiles that were offered a value too large for the cells.
    overflowed: Vec<u32>,
}

impl Frontier {
    pub(super) fn reset(&mut self, map: &Map) {
        self.queue.reset(map.cheapest_step());
        self.overflowed.clear();
    }
}

pub(super) struct Search<'a, T> {
    pub(super) map: &'a Map,
    pub(super) seeds: &'a Seeds,
    pub(super) cells: &'a mut [T],
    pub(super) frontier: &'a mut Frontier,
    /// The limit, lifted like the values.
    limit: u64,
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
        self.offer_sources();
        self.settle(&mut { Work::ENDLESS }).map(drop)
    }

    pub(super) fn offer_sources(&mut self) {
        self.seeds.iter().for_each(|(tile, start)| self.offer(tile, start.into()));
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

    /// Spreads the queued values. It halts if a tile that can be reached is left without one.
    pub(super) fn settle(&mut self, work: &mut Work) -> Result<Progress, Halt> {
        while let Some(mut bucket) = self.frontier.queue.pop() {
            let put_off = bucket.len().saturating_sub(work.left());
            for &Entry { value, tile } in &bucket[put_off..] {
                if self.cells[tile as usize].into() == value {
                    self.spread(tile as usize, value);
                }
            }
            work.spend(bucket.len());
            bucket.truncate(put_off);
            self.frontier.queue.recycle(bucket);
            if put_off > 0 {
                return Ok(Progress::Paused);
            }
        }
        let is_left_out = |&tile: &u32| self.cells[tile as usize] == T::NONE;
        if self.frontier.overflowed.iter().any(is_left_out) {
            Err(Halt)
        } else {
            Ok(Progress::Done)
        }
    }

    #[inline(always)]
    fn spread(&mut self, tile: usize, value: u32) {
        let (map, around) = (self.map, self.map.around(tile));
        // Most neighbours are settled; sifting them out without branches saves mispredictions.
        let bound = value.saturating_add(map.steps.cheapest()).min(T::NONE.into() - 1);
        let higher = bits_where(self.values(&around), |cell| cell.into() > bound);
        for direction in ones((higher & around.exits).into()) {
            let next = around.tiles[direction] as usize;
            if map.is_blocked(next) {
                continue;
            }
            if self.counts_steps {
                self.offer(next, u64::from(value) + 1);
            } else if let Some(cost) = map.cost(tile, &around, direction, Flow::Outward) {
                self.offer(next, u64::from(value) + cost);
            }
        }
        if !map.links.is_empty() {
            self.spread_along_links(tile, value);
        }
    }

    fn spread_along_links(&mut self, tile: usize, value: u32) {
        let map = self.map;
        for way in map.linked(tile, Flow::Outward).filter(|way| !map.is_blocked(way.tile)) {
            self.offer(way.tile, u64::from(value) + way.cost);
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
