use grid::{Grid, MovementError, Pos};

/// Why a question was not answered. That there is no way is an answer, and no error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The description of the unit's movement does not hold on this map.
    #[error(transparent)]
    Movement(#[from] MovementError),
    /// A start, a goal, a blocked tile or a tile of a path lies past an edge that does not wrap.
    #[error("{0} is off the map")]
    OffMap(Pos),
    /// The tile at this index keeps a list from being a route: see [`check_route`](crate::check_route).
    #[error(
        "the tiles are no route: that at index {0} is barred, or is no step from the one before"
    )]
    NotRoute(usize),
    /// The answer would cost more than `u32::MAX - 1`.
    #[error("a route's cost does not fit in 32 bits; lower the costs or set a budget")]
    Overflow,
    /// A finder was told to advance, but has no search under way.
    #[error("no search has begun")]
    NotBegun,
    /// A finder was told to advance a trip by turns without the closures that it was begun with.
    #[error("this trip's turns have closures, which a finder cannot keep; call `advance_by`")]
    TurnsNeeded,
    /// A turn has no points or `u32::MAX`, or more are left than it has.
    #[error(
        "{left} of {each_turn} points are left; a turn has from 1 to 4294967294, and no more can be left"
    )]
    Points {
        /// The points of a whole turn.
        each_turn: u32,
        /// Those of the present one.
        left: u32,
    },
    /// A trip by turns has a budget.
    #[error("a trip by turns has no budget of cost; limit its turns instead")]
    BudgetByTurns,
    /// A tile costs less than [`Trip::cheapest_tile`](crate::Trip::cheapest_tile) says.
    #[error("{0} costs less than the trip says that any tile does")]
    CheaperTile(Pos),
    /// The bytes are not what [`Finder::save_landmarks`](crate::Finder::save_landmarks) gives.
    #[error("these are not saved landmarks, or they are cut short or from a later release")]
    NotLandmarks,
    /// The landmarks were saved for a map of this other size.
    #[error("the landmarks are for a map of {width}x{height}")]
    OtherLandmarks {
        /// Its columns.
        width: u32,
        /// Its rows.
        height: u32,
    },
}

pub(crate) fn on_map(grid: Grid, pos: Pos) -> Result<Pos, Error> {
    grid.normalize(pos).ok_or(Error::OffMap(pos))
}
