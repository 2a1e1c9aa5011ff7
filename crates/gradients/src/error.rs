use grid::{GridError, MovementError, Pos};

/// Why a field was not computed. Except after [`Error::Overflow`], the field is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input is of a map of another size, or names a position off the map.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A cache was given a field of another grid, and has an empty one in its place.
    #[error("a cached field must be of the cache's grid")]
    OtherGrid,
    /// A step costs nothing.
    #[error("a step must cost at least 1")]
    FreeStep,
    /// The unit covers no tiles.
    #[error("a unit must be at least 1 tile wide")]
    EmptyUnit,
    /// A starting value of a flee map does not fit in 32 bits.
    #[error("a flee map's starting value does not fit in 32 bits; lower the percentage")]
    TooLow,
    /// A distance does not fit in 32 bits. The field is left without sources.
    #[error("a distance does not fit in 32 bits; lower the costs or set a limit")]
    Overflow,
    /// A movement is wrong in another way, such as a link to nowhere.
    #[error(transparent)]
    Movement(MovementError),
    /// An edit names an edge between these tiles, and there is none.
    #[error("{0} and {1} share no edge")]
    NoEdge(Pos, Pos),
}

impl From<MovementError> for Error {
    fn from(error: MovementError) -> Self {
        match error {
            MovementError::Grid(error) => Self::Grid(error),
            MovementError::FreeStep => Self::FreeStep,
            MovementError::EmptyUnit => Self::EmptyUnit,
            _ => Self::Movement(error),
        }
    }
}
