#![expect(clippy::disallowed_types, reason = "the table is looked up, and never iterated")]

use std::collections::HashMap;
#[cfg(target_arch = "wasm32")]
use std::hash::DefaultHasher as Hasher;
use std::hash::{BuildHasherDefault, Hash};

#[cfg(not(target_arch = "wasm32"))]
use ahash::AHasher as Hasher;
use serde::{Deserialize, Serialize};

/// A long list of few different values, such as the tiles of a map. Each value is stored once, with
/// the names of its fields, and the list as runs of equal ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Runs<T> {
    /// In the order in which they first appear.
    values: Vec<T>,
    /// The place in `values` of each run.
    picks: Vec<u32>,
    /// Runs are short, so that a small file cannot fill memory.
    lengths: Vec<u8>,
}

impl<T: Copy + Eq + Hash> Runs<T> {
    /// `list`, packed.
    pub fn of(list: &[T]) -> Self {
        let mut runs = Self { values: Vec::new(), picks: Vec::new(), lengths: Vec::new() };
        let mut places = HashMap::<T, u32, BuildHasherDefault<Hasher>>::default();
        for run in list.chunk_by(T::eq).flat_map(|equals| equals.chunks(u8::MAX.into())) {
            let pick = places.entry(run[0]).or_insert_with(|| {
                runs.values.push(run[0]);
                runs.values.len() as u32 - 1
            });
            runs.picks.push(*pick);
            runs.lengths.push(run.len() as u8);
        }
        runs
    }

    /// The list, unless it is longer than `most` or the runs contradict each other.
    pub fn unpack(&self, most: usize) -> Option<Vec<T>> {
        let total: u64 = self.lengths.iter().copied().map(u64::from).sum();
        if total > most as u64 || self.picks.len() != self.lengths.len() {
            return None;
        }
        let mut list = Vec::with_capacity(total as usize);
        for (&pick, &length) in self.picks.iter().zip(&self.lengths) {
            list.extend(std::iter::repeat_n(*self.values.get(pick as usize)?, length.into()));
        }
        Some(list)
    }
}
