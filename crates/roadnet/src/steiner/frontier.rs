//! The queue of every search here. `grid::search::Queue` takes no key of 64 bits and none that falls,
//! and on a binary heap `greedy` takes 2.8 times as long, and `best` 1.5 times.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Cost, Node};

const BUCKETS: usize = 1024;

/// A bucket queue whose buckets are as wide as the cheapest step, so that order within one hardly
/// matters; a node that is popped too early is simply reached again. Costs may fall between pops.
/// Those past the last bucket wait in a heap.
pub(super) struct Frontier {
    shift: u32,
    buckets: Vec<Vec<(Cost, Node)>>,
    /// Buckets outside `low..high` are empty.
    low: usize,
    high: usize,
    far: BinaryHeap<Reverse<(Cost, Node)>>,
}

impl Frontier {
    pub(super) fn new(least_step: Cost) -> Self {
        let shift = least_step.max(1).ilog2();
        Self {
            shift,
            buckets: vec![Vec::new(); BUCKETS],
            low: BUCKETS,
            high: 0,
            far: BinaryHeap::new(),
        }
    }

    #[inline]
    pub(super) fn push(&mut self, cost: Cost, node: Node) {
        let index = (cost >> self.shift).min(BUCKETS as Cost) as usize;
        if let Some(bucket) = self.buckets.get_mut(index) {
            bucket.push((cost, node));
            self.low = self.low.min(index);
            self.high = self.high.max(index + 1);
        } else {
            self.far.push(Reverse((cost, node)));
        }
    }

    /// An entry of the lowest bucket; `None` only if no entry costs `limit` or less.
    #[inline]
    pub(super) fn pop(&mut self, limit: Cost) -> Option<(Cost, Node)> {
        while self.low < self.high {
            if self.low as Cost > limit >> self.shift {
                return None;
            }
            if let Some(entry) = self.buckets[self.low].pop() {
                return Some(entry);
            }
            self.low += 1;
        }
        self.far.peek().filter(|entry| entry.0.0 <= limit)?;
        self.far.pop().map(|entry| entry.0)
    }

    /// Like [`Self::pop`], but puts the whole bucket in `entries`.
    pub(super) fn pop_all(&mut self, limit: Cost, entries: &mut Vec<(Cost, Node)>) -> bool {
        let Some(last) = self.pop(limit) else { return false };
        entries.clear();
        if self.low < self.high {
            std::mem::swap(entries, &mut self.buckets[self.low]);
        }
        entries.push(last);
        true
    }

    pub(super) fn clear(&mut self) {
        (self.low..self.high).for_each(|index| self.buckets[index].clear());
        (self.low, self.high) = (BUCKETS, 0);
        self.far.clear();
    }
}
