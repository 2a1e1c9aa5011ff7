use grid::Pos;

/// Where a footprint can stand, and how well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place<S = i64> {
    /// Its top left tile.
    pub origin: Pos,
    /// Its score; the lower, the better.
    pub score: S,
}
