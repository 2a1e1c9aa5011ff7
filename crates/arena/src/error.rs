/// Why a game could not be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A side of the map is not one that the game's editor offers.
    #[error("the map is {width}x{height}, but each side must be 64, 128, 256 or 512 tiles")]
    Size {
        /// Columns.
        width: u32,
        /// Rows.
        height: u32,
    },
    /// There are no teams, or more than the map has room for.
    #[error("{asked} teams were asked for, but the map takes from 1 to {most}")]
    Teams {
        /// The teams asked for.
        asked: usize,
        /// The most that the map takes.
        most: usize,
    },
}

/// Room for 32 teams on the largest map.
pub(crate) const MAX_SAVE_BYTES: usize = 80 << 20;

/// Why a saved game was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// It was not written by [`Arena::save`](crate::Arena::save).
    #[error("not a saved arena game")]
    Foreign,
    /// A later release wrote it.
    #[error("the saved game has format {0}, which needs a later release")]
    Version(u8),
    /// It is larger than any game.
    #[error("the saved game is larger than the limit of {} MiB", MAX_SAVE_BYTES >> 20)]
    TooLarge,
    /// It is cut short or altered.
    #[error("the saved game is damaged: {0}")]
    Damaged(&'static str),
}

/// Refuses a saved game with `fault` unless it is `sound`.
pub(crate) fn ensure(sound: bool, fault: &'static str) -> Result<(), RestoreError> {
    if sound { Ok(()) } else { Err(RestoreError::Damaged(fault)) }
}
