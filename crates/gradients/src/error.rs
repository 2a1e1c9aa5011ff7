use grid::{GridError, MovementError, Pos};

/// Why a field was not computed. Except after [`Error::OtherGrid`], the field is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The sources are of a map of another size, or name a position off the map.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A cache was given a field of another grid, and has an empty one in its place.
    #[error("a cached field must be of the cache's grid")]
    OtherGrid,
    /// A starting value of a flee map does not fit in 32 bits.
    #[error("a flee map's starting value does not fit in 32 bits; lower the percentage")]
    TooLow,
    /// A distance does not fit in 32 bits.
    #[error("a distance does not fit in 32 bits; lower the costs or set a limit")]
    Overflow,
    /// The options do not suit the map, or have a free step, an empty unit or a link to nowhere.
    #[error(transparent)]
    Movement(#[from] MovementError),
    /// An edit names an edge between these tiles, and there is none.
    #[error("{0} and {1} share no edge")]
    NoEdge(Pos, Pos),
}
