use grid::{Corners, Movement, TileCosts, Tiles};

use crate::rules::Heading;

/// What stands in the way and what a step costs. By default nothing does, and every step costs 1.
///
/// [`towards`](Self::towards) and [`away`](Self::away) take it all from a [`Movement`]. A source may be
/// barred, as a building is. A large unit is at a source where it [covers](grid::Moves::arrivals) it,
/// so alike from every side, and those positions are where paths end; only with `away` is a source the
/// unit's own position. No other position has a value unless the unit fits there.
///
/// ```
/// use gradients::{Field, Grid, Options, Pos, Topology, Wrap};
///
/// let grid = Grid::new(3, 2, Topology::Square8, Wrap::None)?;
/// let marsh: [u8; 6] = [1, 5, 1,
///                       1, 1, 1];
/// let options = Options::new().terrain(&marsh).step_costs(10, 14).limit(40);
/// let field = Field::compute(grid, Pos::new(0, 0), options)?;
/// assert_eq!(field.to_string(), " 0  . 28\n10 14 24\n");
/// # Ok::<(), gradients::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Options<'a> {
    pub(crate) movement: Movement<'a>,
    pub(crate) heading: Heading,
    pub(crate) limit: Option<u32>,
}

impl<'a> Options<'a> {
    /// An open map on which every step costs 1. Walks spread out from the sources.
    pub fn new() -> Self {
        Self::default()
    }

    /// For units that walk to the sources: each tile gets the cost of the cheapest walk from it.
    ///
    /// ```
    /// use gradients::{Field, Grid, Movement, Options, Pos, Topology, Wrap};
    ///
    /// let grid = Grid::new(4, 1, Topology::Square4, Wrap::None)?;
    /// let (home, walker) = (Pos::new(0, 0), Movement::new().tile_costs(&[5_u8, 1, 1, 2]));
    /// assert_eq!(Field::compute(grid, home, Options::towards(walker))?.to_string(), "0567\n");
    /// assert_eq!(Field::compute(grid, home, Options::away(walker))?.to_string(), "0124\n");
    /// # Ok::<(), gradients::Error>(())
    /// ```
    pub const fn towards(movement: Movement<'a>) -> Self {
        Self { movement, heading: Heading::Towards, limit: None }
    }

    /// For units that stand at the sources: each position at which they fit gets the cost of the
    /// cheapest walk to it. A [path](crate::Field::path) is that walk backwards.
    pub const fn away(movement: Movement<'a>) -> Self {
        Self { movement, heading: Heading::Away, limit: None }
    }

    /// Tiles that cannot be entered. A source on one still has its value and spreads it.
    pub fn obstacles(mut self, tiles: impl Into<Tiles<'a>>) -> Self {
        self.movement = self.movement.obstacles(tiles);
        self
    }

    /// A factor on the cost of each step into a tile. 0 bars the tile. Steps lead away from the
    /// sources, unless the options began with [`towards`](Self::towards).
    pub fn terrain(mut self, costs: impl Into<TileCosts<'a>>) -> Self {
        self.movement = self.movement.tile_costs(costs);
        self
    }

    /// The cost of a step across an edge and across a corner, each at least 1. 10 and 14 are usual;
    /// 985 and 1393 are within a millionth of the true ratio.
    pub const fn step_costs(mut self, straight: u16, diagonal: u16) -> Self {
        self.movement = self.movement.step_costs(straight, diagonal);
        self
    }

    /// When a diagonal step may pass an obstacle.
    pub const fn corners(mut self, corners: Corners) -> Self {
        self.movement = self.movement.corners(corners);
        self
    }

    /// Leaves out tiles whose value would be above `limit`. [`recompute`](crate::Field::recompute)
    /// from a list of sources then takes time for the area in range, however large the map is.
    pub const fn limit(mut self, limit: u32) -> Self {
        self.limit = Some(limit);
        self
    }

    /// For a unit that covers `side` columns and rows, at least 1. Its position is that of its top
    /// left tile: see [`Movement::unit_size`].
    pub const fn unit_size(mut self, side: u32) -> Self {
        self.movement = self.movement.unit_size(side);
        self
    }
}
