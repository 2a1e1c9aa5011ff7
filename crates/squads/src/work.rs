/// The most that [`Squads`](crate::Squads) do of the costly things in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Work {
    /// Searches for ways, each counting for 8,192 tiles. One that is larger takes as many as it
    /// needs, if need be from the next ticks. Units whose way is not known yet wait. The gatherers'
    /// timetables get as much again; they need 12, and one for every two
    /// gatherers who take a step in a tick.
    pub searches: u32,
    /// Choices of units in imagined fights. Tick after tick, there are a quarter as many. Past the
    /// limit, units fight without thinking ahead.
    pub imagined_moves: u32,
}

impl Work {
    /// The limit unless another is set.
    pub const USUAL: Self = Self::new(32, 8000);

    /// So much of each.
    pub const fn new(searches: u32, imagined_moves: u32) -> Self {
        Self { searches, imagined_moves }
    }

    /// What is left of `fatigue`, the moves that were imagined of late, after a tick.
    pub(crate) fn rested(self, fatigue: u32) -> u32 {
        fatigue.min(self.imagined_moves).saturating_sub(self.imagined_moves.div_ceil(4))
    }

    /// What the gatherers' timetables may take. A stop costs about as much as 64 tiles of a field.
    pub(crate) const fn stops(self) -> u32 {
        self.tiles() / 64
    }

    pub(crate) const fn tiles(self) -> u32 {
        self.searches.saturating_mul(8192)
    }
}
