//! Samples of a game of unknown length, evenly spaced and within a size.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// Ticks between samples, until they must be thinned.
    pub(super) first_interval: u32,
    pub(super) samples: usize,
    /// The size of all samples as JSON.
    pub(super) bytes: usize,
}

#[derive(Debug)]
pub(super) struct Series {
    limits: Limits,
    interval: u32,
    last_tick: Option<u32>,
    samples: Vec<(u32, Box<RawValue>)>,
}

impl Series {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, interval: limits.first_interval, last_tick: None, samples: Vec::new() }
    }

    /// Takes a sample if one is due.
    pub(super) fn offer<T: Serialize>(&mut self, tick: u32, sample: impl FnOnce() -> T) {
        if self.last_tick.is_none_or(|last| tick - last >= self.interval) {
            self.push(tick, &sample());
            self.thin(0);
        }
    }

    /// The samples, ending with `last`. There are none if that alone is too large.
    pub(super) fn finish(mut self, tick: u32, last: &impl Serialize) -> Vec<Box<RawValue>> {
        self.samples.retain(|(taken, _)| *taken < tick);
        let last = to_raw_value(last).expect("samples are plain data");
        self.thin(last.get().len());
        let last = Some(last).filter(|last| last.get().len() <= self.limits.bytes);
        self.samples.into_iter().map(|(_, sample)| sample).chain(last).collect()
    }

    fn push(&mut self, tick: u32, sample: &impl Serialize) {
        self.last_tick = Some(tick);
        self.samples.push((tick, to_raw_value(sample).expect("samples are plain data")));
    }

    /// Drops every second sample until the rest fit, with `spare` bytes left over.
    fn thin(&mut self, spare: usize) {
        while !self.samples.is_empty() && !self.fits(spare) {
            let mut keep = self.samples.len() == 1;
            self.samples.retain(|_| {
                keep = !keep;
                keep
            });
            self.interval = self.interval.saturating_mul(2);
            self.last_tick = self.samples.last().map(|&(tick, _)| tick).or(self.last_tick);
        }
    }

    fn fits(&self, spare: usize) -> bool {
        let bytes: usize = self.samples.iter().map(|(_, sample)| sample.get().len()).sum();
        self.samples.len() <= self.limits.samples && bytes + spare <= self.limits.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::{Limits, Series};

    fn kept(limits: Limits, end: u32) -> Vec<u32> {
        let mut series = Series::new(limits);
        (0..=end).for_each(|tick| series.offer(tick, || tick));
        series.finish(end, &end).iter().map(|sample| sample.get().parse().unwrap()).collect()
    }

    #[test]
    fn a_long_game_is_thinned_evenly_and_keeps_both_ends() {
        let limits = Limits { first_interval: 10, samples: 5, bytes: 1000 };
        assert_eq!(kept(limits, 30), [0, 10, 20, 30]);
        assert_eq!(kept(limits, 333), [0, 80, 160, 240, 320, 333]);
    }

    #[test]
    fn the_size_limit_always_holds() {
        let limits = |bytes| Limits { first_interval: 10, samples: 100, bytes };
        assert_eq!(kept(limits(10), 333), [0, 160, 320, 333]);
        assert_eq!(kept(limits(3), 333), [333]);
        assert!(kept(limits(2), 333).is_empty());
    }
}
