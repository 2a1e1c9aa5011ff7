//! A hash that is the same whatever the width of `usize`.

use std::fmt;

use gradients::Pos;

/// FNV-1a, a number at a time.
pub(crate) struct Digest(u64);

impl Digest {
    pub(crate) fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub(crate) fn number(&mut self, number: impl Into<u64>) {
        self.0 = (self.0 ^ number.into()).wrapping_mul(0x100_0000_01b3);
    }

    pub(crate) fn values(&mut self, values: impl IntoIterator<Item = Option<u32>>) {
        values.into_iter().for_each(|value| self.number(value.map_or(u64::MAX, u64::from)));
    }

    pub(crate) fn tiles(&mut self, tiles: impl IntoIterator<Item = Pos>) {
        self.values(tiles.into_iter().flat_map(|Pos { x, y }| [x, y]).map(|at| Some(at as u32)));
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
