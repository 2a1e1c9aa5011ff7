use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

/// Keys within so much of the last one taken have a bucket each, and a bit in 64 words.
const BUCKETS: usize = 64 * 64;
const NONE: u32 = u32::MAX;

/// A bucket queue of nodes, by a key that never falls below the last one taken. In a bucket the
/// newest comes first, so that a search runs down one of many equal ways and leaves the rest.
#[derive(Clone, Debug)]
pub struct Queue {
    level: u32,
    /// A ring of buckets, each as its first entry. It means nothing unless its bit is set.
    heads: Vec<u32>,
    filled: [u64; 64],
    /// A bit for each word of `filled` that has any.
    summary: u64,
    entries: Vec<Entry>,
    /// The first of the entries that may be used again.
    spare: u32,
    /// What was too far ahead for the ring: the key above the node.
    far: BinaryHeap<Reverse<u64>>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    node: u32,
    next: u32,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            level: 0,
            heads: Vec::new(),
            filled: [0; 64],
            summary: 0,
            entries: Vec::new(),
            spare: NONE,
            far: BinaryHeap::new(),
        }
    }
}

impl Queue {
    /// Empties it. This comes before the first push too, so that an unused queue allocates no ring.
    pub fn clear(&mut self) {
        self.heads.resize(BUCKETS, 0);
        (self.level, self.filled, self.summary, self.spare) = (0, [0; 64], 0, NONE);
        self.entries.clear();
        self.far.clear();
    }

    /// The last key taken.
    #[inline]
    pub const fn level(&self) -> u32 {
        self.level
    }

    /// Adds `node` under `key`.
    #[inline]
    pub fn push(&mut self, key: u32, node: usize) {
        if (key - self.level) as usize >= BUCKETS {
            return self.far.push(Reverse(u64::from(key) << 32 | node as u64));
        }
        let bucket = key as usize % BUCKETS;
        let (word, head) = (&mut self.filled[bucket / 64], &mut self.heads[bucket]);
        let if_empty = ((*word >> (bucket % 64) & 1) as u32).wrapping_sub(1);
        let entry = Entry { node: node as u32, next: *head | if_empty };
        *word |= 1 << (bucket % 64);
        self.summary |= 1 << (bucket / 64);
        if let Some(spare) = self.entries.get_mut(self.spare as usize) {
            (*head, self.spare) = (self.spare, core::mem::replace(spare, entry).next);
        } else {
            *head = self.entries.len() as u32;
            self.entries.push(entry);
        }
    }

    /// Takes out an entry with the least key: that key, and the node.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a search pops once for each node")]
    pub fn pop(&mut self) -> Option<(u32, usize)> {
        let near = self.least_in_ring();
        if let Some(&Reverse(far)) = self.far.peek()
            && near.is_none_or(|key| far >> 32 < key.into())
        {
            self.far.pop();
            self.level = (far >> 32) as u32;
            return Some((self.level, far as u32 as usize));
        }
        self.level = near?;
        let bucket = self.level as usize % BUCKETS;
        let (word, head) = (&mut self.filled[bucket / 64], &mut self.heads[bucket]);
        let Entry { node, next } = &mut self.entries[*head as usize];
        (*head, *next, self.spare) = (*next, self.spare, *head);
        *word ^= u64::from(*head == NONE) << (bucket % 64);
        self.summary ^= u64::from(*word == 0) << (bucket / 64);
        Some((self.level, *node as usize))
    }

    #[inline]
    fn least_in_ring(&self) -> Option<u32> {
        let from = self.level as usize % BUCKETS;
        let ahead = self.filled[from / 64] >> (from % 64);
        if ahead != 0 {
            return Some(self.level + ahead.trailing_zeros());
        }
        let next = from / 64 + 1;
        let words = self.summary.rotate_right(next as u32);
        let word = (next + words.trailing_zeros() as usize) % 64;
        let bucket = word * 64 + self.filled[word].trailing_zeros() as usize;
        (words != 0).then(|| self.level + (bucket.wrapping_sub(from) % BUCKETS) as u32)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(testkit::seeded(256))]

        #[test]
        fn the_least_key_comes_first_from_the_ring_or_beyond_it(
            rounds in prop::collection::vec(
                prop::collection::vec(prop_oneof![0..3_u32, 0..200_u32, 4000..4200_u32], 0..4),
                0..60,
            ),
        ) {
            let (mut queue, mut waiting, mut level) = (Queue::default(), Vec::new(), 0);
            queue.clear();
            for rises in rounds {
                for rise in rises {
                    queue.push(level + rise, rise as usize);
                    waiting.push((level + rise, rise as usize));
                }
                let taken = queue.pop();
                assert_eq!(taken.map(|(key, _)| key), waiting.iter().map(|&(key, _)| key).min());
                if let Some(taken) = taken {
                    waiting.swap_remove(waiting.iter().position(|&other| other == taken).unwrap());
                    level = taken.0;
                }
            }
        }
    }
}
