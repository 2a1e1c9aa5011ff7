//! The queue of a search: a ring of buckets, none wider than the cheapest step.
//!
//! So a bucket needs no order. Only a cheap link, or the step onto a barred goal, can improve a tile
//! of the bucket at hand, and that tile is then queued again. On `grid::search::Queue`, which orders
//! every value, a field with links takes 1.3 times as long.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::{cmp::Reverse, mem};

use crate::bits::ones;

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
    /// Stands in for the bucket that is taken out.
    spare: Vec<Entry>,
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
            spare: Vec::new(),
            shift: 0,
            first: 0,
            last: 0,
        }
    }
}

impl Buckets {
    pub(super) fn reset(&mut self, cheapest_step: u32) {
        for bucket in ones(mem::take(&mut self.filled)) {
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
        let bucket = entry.value >> self.shift;
        if bucket - self.first <= self.last {
            self.ring[slot(bucket, self.last)].push(entry);
            self.filled |= 1 << (bucket % u64::BITS);
        } else {
            self.far.push(Reverse(entry));
        }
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
        Some(mem::replace(&mut self.ring[slot(self.first, self.last)], mem::take(&mut self.spare)))
    }

    /// Takes back a bucket, with the entries that are still to be dealt with.
    #[inline]
    pub(super) fn recycle(&mut self, bucket: Vec<Entry>) {
        let slot = &mut self.ring[slot(self.first, self.last)];
        self.spare = mem::replace(slot, bucket);
        slot.append(&mut self.spare);
        self.filled |= u64::from(!slot.is_empty()) << (self.first % u64::BITS);
    }
}

#[inline]
const fn slot(bucket: u32, last: u32) -> usize {
    (bucket & last) as usize % RING
}
