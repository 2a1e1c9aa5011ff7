use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug)]
pub(super) struct Dice(ChaCha8Rng);

/// Each use of a seed has numbers of its own.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Kinds,
    Setting,
    Map,
    Script,
}

impl Dice {
    pub(super) fn new(seed: u64, stream: Stream) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(stream as u64);
        Self(rng)
    }

    pub(super) fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        let count = u64::from(range.end() - range.start()) + 1;
        range.start() + ((u64::from(self.0.next_u32()) * count) >> 32) as u32
    }

    pub(super) fn chance(&mut self, percent: u32) -> bool {
        self.roll(0..=99) < percent
    }

    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.roll(0..=items.len() as u32 - 1) as usize]
    }
}
