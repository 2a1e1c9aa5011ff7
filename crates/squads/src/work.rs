/// The costly things that [`Squads`](crate::Squads) does in one tick, counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Work {
    /// Searches for a way. Past the limit, units that need one wait, and come first in the next tick.
    pub searches: u32,
    /// Choices of units in imagined fights. Past the limit, units fight without thinking ahead.
    pub imagined_moves: u32,
}

impl Work {
    /// The limit unless another is set.
    pub const USUAL: Self = Self::new(32, 8000);

    /// So much of each.
    pub const fn new(searches: u32, imagined_moves: u32) -> Self {
        Self { searches, imagined_moves }
    }
}
