//! The queue of a search: a ring of buckets, none wider than the cheapest step.
//!
//! No tile can improve another of its own bucket, so a bucket needs no order.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::{cmp::Reverse, mem};

const RING: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub(super) value: u32,
    pub(super) tile: u32,
}

pub(super) struct Buckets {
    ring: [Vec<Entry>; RING],
    /// A bit for each bucket that has entries, by its number modulo 64.
    filled: u64,
    /// The entries beyond the ring.
    far: BinaryHeap<Reverse<Entry>>,
    /// A bucket spans `1 << shift` values.
    shift: u32,
    /// The number of the lowest bucket that the ring holds.
    first: u32,
    /// The last slot in use, one less than a power of two.
    last: u32,
}

impl Default for Buckets {
    fn default() -> Self {
        Self {
            ring: [const { Vec::new() }; RING],
            filled: 0,
            far: BinaryHeap::new(),
            shift: 0,
            first: 0,
            last: 0,
        }
    }
}

impl Buckets {
    pub(super) fn reset(&mut self, cheapest_step: u32) {
        for bucket in crate::bits::ones(mem::take(&mut self.filled)) {
            self.ring[slot(bucket as u32, self.last)].clear();
        }
        self.far.clear();
        (self.shift, self.first, self.last) = (cheapest_step.ilog2(), 0, RING as u32 - 1);
    }

    /// Keeps the empty ring to the buckets that one step can reach, since each will grow to the
    /// size of a whole front.
    pub(super) fn shorten(&mut self, dearest_step: u32) {
        self.last = ((dearest_step >> self.shift) + 2).min(RING as u32).next_power_of_two() - 1;
    }

    /// Moves the empty ring up, for entries of at least `value`.
    pub(super) const fn start_at(&mut self, value: u32) {
        self.first = value >> self.shift;
    }

    #[inline]
    pub(super) fn push(&mut self, entry: Entry) {
        self.extend([entry]);
    }

    #[inline]
    pub(super) fn extend(&mut self, entries: impl IntoIterator<Item = Entry>) {
        // In locals, these stay in registers.
        let (shift, first, last, mut filled) = (self.shift, self.first, self.last, 0);
        for entry in entries {
            let bucket = entry.value >> shift;
            if bucket - first <= last {
                self.ring[slot(bucket, last)].push(entry);
                filled |= 1 << (bucket % u64::BITS);
            } else {
                self.far.push(Reverse(entry));
            }
        }
        self.filled |= filled;
    }

    /// Takes out the lowest bucket, which must be handed back with [`Self::recycle`].
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Vec<Entry>> {
        self.first = match self.filled.rotate_right(self.first) {
            0 => self.far.peek()?.0.value >> self.shift,
            ahead => self.first + ahead.trailing_zeros(),
        };
        while let Some(&Reverse(entry)) = self.far.peek()
            && (entry.value >> self.shift) - self.first <= self.last
        {
            self.far.pop();
            self.push(entry);
        }
        self.filled &= !(1 << (self.first % u64::BITS));
        Some(mem::take(&mut self.ring[slot(self.first, self.last)]))
    }

    #[inline]
    pub(super) fn recycle(&mut self, mut bucket: Vec<Entry>) {
        bucket.clear();
        self.ring[slot(self.first, self.last)] = bucket;
    }
}

#[inline]
const fn slot(bucket: u32, last: u32) -> usize {
    (bucket & last) as usize % RING
}
