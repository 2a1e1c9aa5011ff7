//! Numbered things, of which an even share is kept when there are too many.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::web::Packed;

#[derive(Debug)]
pub(super) struct Pile<T> {
    pub(super) kept: BTreeMap<u32, T>,
    /// How many are held in memory.
    most: usize,
    /// The size when packed.
    bytes: usize,
    /// Which to drop first.
    is_spare: fn(&T) -> bool,
}

impl<T: Serialize> Pile<T> {
    pub(super) fn new(most: usize, bytes: usize, is_spare: fn(&T) -> bool) -> Self {
        Self { kept: BTreeMap::new(), most, bytes, is_spare }
    }

    pub(super) fn insert(&mut self, number: u32, thing: T) {
        if self.kept.len() >= self.most {
            self.thin(self.most / 4);
        }
        self.kept.insert(number, thing);
    }

    /// As a JSON object.
    pub(super) fn pack(mut self) -> Packed {
        loop {
            let packed = Packed::json(&self.kept);
            if packed.len() <= self.bytes {
                return packed;
            }
            // A little more than the excess, so that one round mostly does.
            let excess = (packed.len() - self.bytes) as f64 / packed.len() as f64 + 0.05;
            self.thin((self.kept.len() as f64 * excess).ceil() as usize);
        }
    }

    /// Drops up to `count`, evenly spaced among the spare ones or, if there are none, among all.
    fn thin(&mut self, count: usize) {
        let spare = self.kept.values().filter(|thing| (self.is_spare)(thing)).count();
        let (among, mut owed) = (if spare > 0 { spare } else { self.kept.len() }, 0);
        self.kept.retain(|_, thing| {
            if spare == 0 || (self.is_spare)(thing) {
                owed += count.min(among);
            }
            let keeps = owed < among;
            owed %= among;
            keeps
        });
    }
}

#[cfg(test)]
mod tests {
    use super::Pile;

    #[test]
    fn spare_things_go_first_and_the_rest_evenly() {
        let mut pile = Pile::new(100, 200, |&number: &u32| number >= 8);
        (0..12).for_each(|number| pile.insert(number, number));
        pile.thin(5);
        assert!(pile.kept.keys().copied().eq(0..8));
        pile.thin(4);
        assert!(pile.kept.keys().copied().eq([0, 2, 4, 6]));
    }

    #[test]
    fn both_limits_hold() {
        let mut pile = Pile::new(100, 200, |_| false);
        (0..1000).for_each(|number| pile.insert(number, number.wrapping_mul(2_654_435_761)));
        assert!((75..=100).contains(&pile.kept.len()));
        assert!((100..=200).contains(&pile.pack().len()));
    }
}
