use grid::{Layout, MovementError, Pos};

/// Why a call was refused. Whatever it was called on is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The movement does not hold on the grid.
    #[error(transparent)]
    Movement(#[from] MovementError),
    /// A unit of this size is wider or taller than the map.
    #[error("a unit {0} tiles wide is larger than the map")]
    TooLarge(u32),
    /// A unit names a kind that another crowd gave out.
    #[error("this crowd has no such kind of unit")]
    NoSuchKind,
    /// An edit does not come with one movement for each kind.
    #[error("an edit needs a movement for each of the crowd's {kinds} kinds, and has {given}")]
    Movements {
        /// How many kinds the crowd has.
        kinds: usize,
        /// How many movements were given.
        given: usize,
    },
    /// A unit stands here or steps here, off the map.
    #[error("a unit at {0} is off the map")]
    OffMap(Pos),
    /// One of your units steps from here to there, which is neither a neighbour nor linked.
    #[error("a unit at {0} is stepping to {1}, which is more than a step away")]
    NotAStep(Pos, Pos),
    /// The unit that stands here has a pace of 0.
    #[error("the unit at {0} has a pace of 0, but a step takes at least 1 tick")]
    NoPace(Pos),
    /// A goal lies here, off the map.
    #[error("the goal {0} is off the map")]
    GoalOffMap(Pos),
    /// Two units cover this tile.
    #[error("two units stand on {0}")]
    SharedTile(Pos),
    /// Two units have this id.
    #[error("two units have the id {0}")]
    SharedId(u64),
    /// The units times the room of all jobs are more than this limit.
    #[error("too many units and jobs to assign at once: they make more than {0} pairs")]
    TooManyPairs(usize),
    /// A trip starts here, in a wall.
    #[error("the start {0} is in a wall")]
    StartBarred(Pos),
    /// A trip ends here, in a wall.
    #[error("the goal {0} is in a wall")]
    GoalBarred(Pos),
    /// Two trips end here.
    #[error("two units have the goal {0}")]
    SharedGoal(Pos),
    /// The map has no way from this start to this goal.
    #[error("there is no way from {0} to {1}")]
    NoWay(Pos, Pos),
    /// The way from this start to this goal is too long to plan.
    #[error("the way from {0} to {1} has more than 65,534 steps")]
    TooFar(Pos, Pos),
    /// There are more trips than this, which is the most for a map with so many open tiles.
    #[error("at most {0} trips can be planned on a map of this size")]
    TooManyTrips(usize),
}

impl Error {
    /// This error with its positions in your own columns and rows.
    #[must_use]
    pub fn in_terms_of(self, layout: Layout) -> Self {
        self.with_positions(|pos| layout.column_row(pos).into())
    }

    /// This error with each of its positions as `own` gives it.
    #[must_use]
    pub fn with_positions(mut self, own: impl Fn(Pos) -> Pos) -> Self {
        let convert = |pos: &mut Pos| *pos = own(*pos);
        match &mut self {
            Self::OffMap(pos)
            | Self::GoalOffMap(pos)
            | Self::NoPace(pos)
            | Self::SharedTile(pos)
            | Self::StartBarred(pos)
            | Self::GoalBarred(pos)
            | Self::SharedGoal(pos) => convert(pos),
            Self::NotAStep(from, to) | Self::NoWay(from, to) | Self::TooFar(from, to) => {
                [from, to].into_iter().for_each(convert);
            }
            _ => {}
        }
        self
    }
}
