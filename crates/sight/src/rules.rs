use core::fmt;

use grid::{Grid, Pos, Tiles, Topology};

/// What stands in the way of sight. By default nothing does. It borrows the caller's map and copies
/// none of it; closures are asked only about tiles on the map.
///
/// # The rules
///
/// - Sight follows a **line**: the straight run of neighbouring tiles from one centre to the other,
///   the short way round. On squares it may step diagonally, even where units may not. Where it passes
///   just halfway between two tiles it may keep to the left ones or to the right ones, and one clear
///   line is enough.
/// - A line is **clear** if nothing hides it *between* its ends.
/// - An opaque tile is also seen by the **open tile before it**: a line to or from one may stop one step
///   short. So all walls of a room are seen, corners too, and a unit in a wood looks out from its edge.
///
/// None of this tells one end from the other, so sight is mutual.
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Sight<'a> {
    pub(crate) opaque: Tiles<'a>,
    gaps: Option<Gaps>,
    pub(crate) edges: Option<Edges<'a>>,
    pub(crate) heights: Option<(Reading<'a, i32>, u32)>,
    pub(crate) cover: Option<(Reading<'a, u32>, u32)>,
}

type Edges<'a> = &'a dyn Fn(Pos, Pos) -> bool;
type Reading<'a, T> = &'a dyn Fn(Pos) -> T;

/// Whether sight slips between two opaque tiles that touch at a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gaps {
    /// It does. This is the default where a unit can step diagonally.
    Open,
    /// It does not, so a diagonal wall is tight. This is the default on [`Topology::Square4`].
    Shut,
}

impl<'a> Sight<'a> {
    /// A map on which all is in plain view.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Tiles that hide what is behind them. A list of positions is searched for every tile, so give
    /// more than a few in another form.
    #[inline]
    pub fn opaque(mut self, tiles: impl Into<Tiles<'a>>) -> Self {
        self.opaque = tiles.into();
        self
    }

    /// Whether a diagonal wall can be seen through.
    #[inline]
    pub const fn gaps(mut self, gaps: Gaps) -> Self {
        self.gaps = Some(gaps);
        self
    }

    /// Thin walls and shut doors. `hides(one, other)` is asked about tiles that share an edge, and the
    /// edge hides if it says so in either order. A diagonal step needs a way round one of its sides.
    #[inline]
    pub const fn edges(mut self, hides: &'a dyn Fn(Pos, Pos) -> bool) -> Self {
        self.edges = Some(hides);
        self
    }

    /// Hills. A line runs from `eye_level` above the `ground` at one end to as much above it at the
    /// other, and a tile that rises higher than the line hides it. Raise a tower's tile to see further.
    #[inline]
    pub const fn heights(mut self, ground: &'a dyn Fn(Pos) -> i32, eye_level: u32) -> Self {
        self.heights = Some((ground, eye_level));
        self
    }

    /// Smoke and woods. A line is clear while the `density` of the tiles between its ends adds up to
    /// `most` or less.
    #[inline]
    pub const fn cover(mut self, density: &'a dyn Fn(Pos) -> u32, most: u32) -> Self {
        self.cover = Some((density, most));
        self
    }

    /// Whether more than opaque tiles can hide a line.
    #[inline]
    pub(crate) const fn has_more_than_tiles(&self) -> bool {
        self.edges.is_some() || self.heights.is_some() || self.cover.is_some()
    }

    #[inline]
    pub(crate) fn shuts_gaps(&self, grid: Grid) -> bool {
        let is_usual = grid.topology() == Topology::Square4;
        has_diagonals(grid) && self.gaps.map_or(is_usual, |gaps| gaps == Gaps::Shut)
    }

    /// What is off the map counts, or a wall that reaches a staggered rim would have a way round.
    #[inline]
    pub(crate) fn is_opaque(&self, grid: Grid, pos: Pos) -> bool {
        grid.normalize(pos).is_none_or(|tile| self.opaque.holds(grid, tile))
    }
}

impl fmt::Debug for Sight<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sight").field("gaps", &self.gaps).finish_non_exhaustive()
    }
}

/// The topology whose steps a line of sight takes.
#[inline]
pub(crate) fn lines_of(grid: Grid) -> Topology {
    if grid.topology() == Topology::Square4 { Topology::Square8 } else { grid.topology() }
}

#[inline]
pub(crate) fn has_diagonals(grid: Grid) -> bool {
    !matches!(grid.topology(), Topology::Hex | Topology::IsoHex)
}
