use grid::{Grid, MovementError, Pos};

/// Why a question was not answered. That there is no way is an answer, and no error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The description of the unit's movement does not hold on this map.
    #[error(transparent)]
    Movement(#[from] MovementError),
    /// A start, a goal or a tile of a path lies past an edge that does not wrap.
    #[error("{0} is off the map")]
    OffMap(Pos),
    /// The answer would cost more than `u32::MAX - 1`.
    #[error("a route's cost does not fit in 32 bits; lower the costs or set a budget")]
    Overflow,
    /// A finder was told to advance, but has no search under way.
    #[error("no search has begun")]
    NotBegun,
}

pub(crate) fn on_map(grid: Grid, pos: Pos) -> Result<Pos, Error> {
    grid.normalize(pos).ok_or(Error::OffMap(pos))
}
