//! Disjoint sets of small numbers.

use alloc::vec::Vec;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sets(Vec<u32>);

impl Sets {
    /// Each number below `count` in a set of its own.
    pub(crate) fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// Starts again, as [`new`](Self::new) would.
    pub(crate) fn reset(&mut self, count: usize) {
        self.0.clear();
        self.0.extend(0..count as u32);
    }

    /// The number that stands for the set of `member`.
    #[inline]
    pub(crate) fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let grandparent = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Puts the set of `member` into that of `host`.
    #[inline]
    pub(crate) fn merge(&mut self, host: u32, member: u32) {
        let (host, member) = (self.root(host), self.root(member));
        self.0[member as usize] = host;
    }
}
