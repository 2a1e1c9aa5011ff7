//! How many tiles there are of each cost.

use alloc::vec::Vec;

#[derive(Clone, Debug)]
pub(crate) struct Census {
    counts: Vec<u32>,
    /// The bounds of the costs, which are exact after [`Self::tighten`].
    pub(crate) cheapest: u16,
    pub(crate) dearest: u16,
}

impl Census {
    pub(crate) const fn new() -> Self {
        Self { counts: Vec::new(), cheapest: u16::MAX, dearest: 1 }
    }

    #[inline]
    pub(crate) fn add(&mut self, cost: u16) {
        if usize::from(cost) >= self.counts.len() {
            self.counts.resize(usize::from(cost) + 1, 0);
        }
        self.counts[usize::from(cost)] += 1;
        (self.cheapest, self.dearest) = (self.cheapest.min(cost), self.dearest.max(cost));
    }

    #[inline]
    pub(crate) fn remove(&mut self, cost: u16) {
        self.counts[usize::from(cost)] -= 1;
    }

    pub(crate) fn tighten(&mut self) {
        let is_present = |&cost: &u16| self.counts[usize::from(cost)] > 0;
        let mut costs = (self.cheapest..=self.dearest).filter(is_present);
        (self.cheapest, self.dearest) = match costs.next() {
            Some(cheapest) => (cheapest, costs.next_back().unwrap_or(cheapest)),
            None => (u16::MAX, 1),
        };
    }
}
