use core::fmt;

use crate::{Pos, TileCosts, Tiles};

/// What crossing from one tile to the next adds to a step; `None` where it cannot be done.
pub(crate) type Edges<'a> = &'a dyn Fn(Pos, Pos) -> Option<u32>;

/// How a unit moves: what stands in its way and what it pays. By default nothing does, the unit
/// covers one tile, and every step costs 1. It borrows the caller's map and copies none of it.
///
/// ```
/// use grid::{Corners, Grid, Link, Movement, Pos, Topology, Wrap};
///
/// let grid = Grid::new(3, 2, Topology::Square8, Wrap::None)?;
/// let ground: [u8; 6] = [1, 5, 1,
///                        1, 0, 1];
/// let river = |from: Pos, to: Pos| Some(if from.y == to.y { 0 } else { 30 });
/// let ferry = [Link::both_ways(Pos::new(0, 0), Pos::new(2, 1), 25)];
/// let movement = Movement::new()
///     .tile_costs(&ground)
///     .step_costs(10, 14)
///     .corners(Corners::BothOpen)
///     .edges(&river)
///     .links(&ferry);
///
/// let moves = movement.on(grid)?;
/// let steps = moves.steps_from(Pos::new(0, 0)).filter(|step| moves.fits(step.to));
/// let steps: Vec<_> = steps.map(|step| (step.to.x, step.to.y, step.cost)).collect();
/// assert_eq!(steps, [(1, 0, 50), (0, 1, 40), (2, 1, 25)]);
/// # Ok::<(), grid::MovementError>(())
/// ```
///
/// # The rules
///
/// - A tile is **barred** if it is an obstacle or costs 0. A unit's position is its top left tile,
///   and it **fits** there if it lies on the map and covers no barred tile.
/// - A **step** leads to a neighbour and costs its step cost, times the cost of the tile that it
///   *enters*, plus the toll of the edge that it crosses. Taking a link is a step too.
/// - A **walk** is a series of steps on which the unit fits everywhere but at the two ends. So a
///   unit may leave a **blocked start**, such as the building that it is in, and its last step may
///   enter a **blocked goal**, such as the building that it attacks. A goal that costs 0 counts as
///   1. No walk passes through either.
/// - A walk costs the sum of its steps, at most `u32::MAX - 1`. Where an answer would be dearer,
///   the crates that search return an error.
///
/// [`Moves`](crate::Moves) spells these rules out in code.
#[derive(Clone, Copy)]
#[must_use]
pub struct Movement<'a> {
    pub(crate) obstacles: Tiles<'a>,
    pub(crate) tile_costs: Option<TileCosts<'a>>,
    pub(crate) step_costs: (u16, u16),
    pub(crate) corners: Corners,
    pub(crate) edges: Option<Edges<'a>>,
    pub(crate) links: &'a [Link],
    pub(crate) unit_size: u32,
}

impl<'a> Movement<'a> {
    /// An open map on which every step costs 1.
    pub fn new() -> Self {
        Self {
            obstacles: Tiles::default(),
            tile_costs: None,
            step_costs: (1, 1),
            corners: Corners::Cut,
            edges: None,
            links: &[],
            unit_size: 1,
        }
    }

    /// Tiles that cannot be walked over. A list of positions may be searched at every step, so give
    /// more than a few in another form.
    pub fn obstacles(mut self, tiles: impl Into<Tiles<'a>>) -> Self {
        self.obstacles = tiles.into();
        self
    }

    /// A factor on the cost of each step that enters a tile. 0 bars the tile.
    pub fn tile_costs(mut self, costs: impl Into<TileCosts<'a>>) -> Self {
        self.tile_costs = Some(costs.into());
        self
    }

    /// The cost of a step across an edge and across a corner, each at least 1. 10 and 14 are usual;
    /// 985 and 1393 are within a millionth of the true ratio. Every step on hexes is straight.
    pub const fn step_costs(mut self, straight: u16, diagonal: u16) -> Self {
        self.step_costs = (straight, diagonal);
        self
    }

    /// When a diagonal step may pass a barred tile.
    pub const fn corners(mut self, corners: Corners) -> Self {
        self.corners = corners;
        self
    }

    /// Rivers, walls between tiles and ledges. `toll(from, to)` is asked about tiles on the map that
    /// share an edge. It gives what crossing in that direction adds to the step, as it stands and
    /// times nothing, or `None` if the edge cannot be crossed that way.
    ///
    /// A diagonal step goes round its corner on one side or the other, and so crosses two edges. A
    /// side is closed if either cannot be crossed, and the step pays for both edges of the cheaper
    /// open side. It needs one open side, or two under [`Corners::BothOpen`], so it never slips
    /// through a wall or over a river for nothing.
    pub const fn edges(mut self, toll: &'a dyn Fn(Pos, Pos) -> Option<u32>) -> Self {
        self.edges = Some(toll);
        self
    }

    /// Stairs, portals and ferries. A link that ends where the unit does not fit is closed, as any
    /// step there would be.
    pub const fn links(mut self, links: &'a [Link]) -> Self {
        self.links = links;
        self
    }

    /// For a unit that covers `side` columns and rows, at least 1.
    ///
    /// It pays for the dearest tile that it covers after a step, and the dearest toll among the
    /// edges that its front crosses, all of which must be open. It does not fit astride an edge that
    /// is closed both ways. It reaches a barred goal with the step that would cover that tile, so
    /// alike from every side: see [`Moves::arrivals`](crate::Moves::arrivals).
    pub const fn unit_size(mut self, side: u32) -> Self {
        self.unit_size = side;
        self
    }
}

impl Default for Movement<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Movement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Movement")
            .field("step_costs", &self.step_costs)
            .field("corners", &self.corners)
            .field("links", &self.links)
            .field("unit_size", &self.unit_size)
            .finish_non_exhaustive()
    }
}

/// When a diagonal step is allowed, given the two tiles that it passes between. One that is off the
/// map, as at the rim of an isometric one, is no obstacle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Corners {
    /// Always.
    #[default]
    Cut,
    /// Unless both are obstacles.
    OneOpen,
    /// Only if neither is an obstacle.
    BothOpen,
}

impl Corners {
    /// The toll of a diagonal step, if it is allowed. Each way round its corner is `None` off the
    /// map, and else has the tile that it passes and the sum of its two tolls.
    #[doc(hidden)]
    #[inline]
    pub fn toll(
        self,
        ways: [Option<(Pos, Option<u32>)>; 2],
        fits: impl Fn(Pos) -> bool,
    ) -> Option<u32> {
        let [one, other] = [0, 1].map(|way| match ways[way] {
            Some((side, toll)) => toll.filter(|_| self == Self::Cut || fits(side)),
            // Nothing stands off the map, but a wall that reaches the rim has no way round.
            None => ways[1 - way].map_or(Some(0), |(_, toll)| toll),
        });
        match (one, other) {
            (Some(one), Some(other)) => Some(one.min(other)),
            _ if self == Self::BothOpen => None,
            _ => one.or(other),
        }
    }
}

/// A step between two positions that need not be neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Link {
    /// Where it is entered.
    pub from: Pos,
    /// Where it leads.
    pub to: Pos,
    /// The whole price, whatever the tiles at its ends cost. It may be 0.
    pub cost: u32,
    /// Whether it also leads back, at the same price.
    pub both_ways: bool,
}

impl Link {
    /// A link that leads only from `from` to `to`.
    pub const fn one_way(from: Pos, to: Pos, cost: u32) -> Self {
        Self { from, to, cost, both_ways: false }
    }

    /// A link that leads there and back.
    pub const fn both_ways(from: Pos, to: Pos, cost: u32) -> Self {
        Self { from, to, cost, both_ways: true }
    }
}
