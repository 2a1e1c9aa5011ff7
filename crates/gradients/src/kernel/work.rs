//! How a kernel counts its work, and why it stops.

/// A kernel gave up, for a value too large for it or for too much work.
pub(crate) struct Halt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Paused,
    Done,
}

/// The work that may still be done, in visits to one tile by the general search.
pub(crate) struct Work(u64);

impl Work {
    pub(crate) const ENDLESS: Self = Self(u64::MAX);

    pub(crate) const fn new(units: u64) -> Self {
        Self(units)
    }

    #[inline]
    pub(super) fn left(&self) -> usize {
        usize::try_from(self.0).unwrap_or(usize::MAX)
    }

    #[inline]
    pub(super) const fn is_spent(&self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(super) const fn spend(&mut self, units: usize) {
        self.0 = self.0.saturating_sub(units as u64);
    }
}
