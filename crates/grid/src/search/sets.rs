use alloc::vec::Vec;

/// Union-find: the numbers below some count, in sets that can be merged.
#[derive(Clone, Debug, Default)]
pub struct DisjointSets {
    parents: Vec<u32>,
    /// Up to date for the root of each set.
    sizes: Vec<u32>,
}

impl DisjointSets {
    /// Each number below `count` in a set of its own.
    pub fn new(count: usize) -> Self {
        let mut sets = Self::default();
        sets.reset(count);
        sets
    }

    /// Starts again, as [`new`](Self::new) would.
    pub fn reset(&mut self, count: usize) {
        self.parents.clear();
        self.parents.extend(0..count as u32);
        self.sizes.clear();
        self.sizes.resize(count, 1);
    }

    /// The root of the set of `member`: the number that stands for it.
    #[inline]
    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// How many numbers the set of `member` has.
    #[inline]
    pub fn size(&mut self, member: u32) -> u32 {
        let root = self.find(member);
        self.sizes[root as usize]
    }

    /// Merges two sets under the root of the larger, and says whether they were apart.
    #[inline]
    pub fn join(&mut self, one: u32, other: u32) -> bool {
        let (one, other) = (self.find(one), self.find(other));
        let is_larger = self.sizes[one as usize] >= self.sizes[other as usize];
        if is_larger { self.hang(one, other) } else { self.hang(other, one) }
    }

    /// Merges two sets under the root of the first, and says whether they were apart.
    #[inline]
    pub fn absorb(&mut self, host: u32, guest: u32) -> bool {
        let (host, guest) = (self.find(host), self.find(guest));
        self.hang(host, guest)
    }

    #[inline]
    fn hang(&mut self, root: u32, other_root: u32) -> bool {
        if root != other_root {
            self.parents[other_root as usize] = root;
            self.sizes[root as usize] += self.sizes[other_root as usize];
        }
        root != other_root
    }
}
