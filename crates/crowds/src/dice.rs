//! Chance that is the same on every CPU.

/// Scatters the bits of `value`, so that numbers in a row give unrelated results.
#[inline]
pub(crate) const fn scatter(value: u64) -> u64 {
    let product = (value ^ 0x2545_f491_4f6c_dd1d) as u128 * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// A stream of chance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dice(u64);

impl Dice {
    pub(crate) const fn roll(&mut self) -> u64 {
        self.0 += 1;
        scatter(scatter(self.0))
    }

    /// A number below `count`, or 0 if there is none.
    pub(crate) const fn below(&mut self, count: usize) -> usize {
        ((self.roll() as u128 * count as u128) >> 64) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.below(at + 1)));
    }
}
