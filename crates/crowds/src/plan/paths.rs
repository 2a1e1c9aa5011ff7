use alloc::vec::Vec;

use grid::Pos;

/// Where each unit is at each tick, in the order of the trips.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Plan {
    paths: Vec<Vec<Pos>>,
}

impl Plan {
    /// A plan from elsewhere, to [`check`](Self::check). Waits at the end of a path are dropped.
    pub fn new(mut paths: Vec<Vec<Pos>>) -> Self {
        paths.iter_mut().for_each(trim);
        Self { paths }
    }

    /// For each unit, its position at every tick from 0 until it arrives for the last time.
    pub fn paths(&self) -> &[Vec<Pos>] {
        &self.paths
    }

    /// Where `unit` is at `tick`, if there is such a unit. After its path it stays at its goal.
    pub fn position(&self, unit: usize, tick: usize) -> Option<Pos> {
        let path = self.paths.get(unit)?;
        path.get(tick).or(path.last()).copied()
    }

    /// The ticks at which the units arrive for the last time, added up.
    pub fn sum_of_costs(&self) -> u64 {
        self.paths.iter().map(|path| path.len().saturating_sub(1) as u64).sum()
    }

    /// The tick at which all have arrived.
    pub fn makespan(&self) -> usize {
        self.paths.iter().map(|path| path.len().saturating_sub(1)).max().unwrap_or(0)
    }
}

/// Drops the waits at the end of `path`.
pub(super) fn trim<T: PartialEq>(path: &mut Vec<T>) {
    while matches!(&path[..], [.., before, last] if before == last) {
        path.pop();
    }
}
