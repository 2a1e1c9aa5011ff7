use alloc::vec::Vec;
use core::fmt;

use grid::{Grid, Layer, Pos, Tiles};

use crate::Error;

/// What stands in the way and what a step costs. By default nothing does, and every step costs 1.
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
    pub(crate) obstacles: Tiles<'a>,
    pub(crate) terrain: Option<Terrain<'a>>,
    pub(crate) rules: Rules,
}

impl<'a> Options<'a> {
    /// An open map on which every step costs 1.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tiles that cannot be entered. A source on one still has its value and spreads it.
    pub fn obstacles(mut self, tiles: impl Into<Tiles<'a>>) -> Self {
        self.obstacles = tiles.into();
        self
    }

    /// A factor on the cost of each step into a tile, going away from the sources. 0 bars the tile.
    pub fn terrain(mut self, costs: impl Into<Terrain<'a>>) -> Self {
        self.terrain = Some(costs.into());
        self
    }

    /// The cost of a step across an edge and across a corner, each at least 1. 10 and 14 are usual;
    /// 985 and 1393 are within a millionth of the true ratio.
    pub const fn step_costs(mut self, straight: u16, diagonal: u16) -> Self {
        (self.rules.straight, self.rules.diagonal) = (straight, diagonal);
        self
    }

    /// When a diagonal step may pass an obstacle.
    pub const fn corners(mut self, corners: Corners) -> Self {
        self.rules.corners = corners;
        self
    }

    /// Leaves out tiles whose value would be above `limit`. [`recompute`](crate::Field::recompute)
    /// from a list of sources then takes time for the area in range, however large the map is.
    pub const fn limit(mut self, limit: u32) -> Self {
        self.rules.limit = Some(limit);
        self
    }

    /// For a unit that covers `side` columns and rows, at least 1. Its position, and the terrain
    /// that it pays for, are those of its top left tile.
    pub const fn unit_size(mut self, side: u32) -> Self {
        self.rules.unit_size = side;
        self
    }
}

/// When a diagonal step is allowed, given the two tiles that it passes between.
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

/// The options that are not maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rules {
    pub(crate) straight: u16,
    pub(crate) diagonal: u16,
    pub(crate) corners: Corners,
    pub(crate) limit: Option<u32>,
    pub(crate) unit_size: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { straight: 1, diagonal: 1, corners: Corners::Cut, limit: None, unit_size: 1 }
    }
}

impl Rules {
    pub(crate) const fn check(self) -> Result<(), Error> {
        match self {
            Self { straight: 0, .. } | Self { diagonal: 0, .. } => Err(Error::FreeStep),
            Self { unit_size: 0, .. } => Err(Error::EmptyUnit),
            _ => Ok(()),
        }
    }
}

/// A cost for each tile. Converts from a borrowed slice, array, `Vec` or [`Layer`] of `u8` or `u16`,
/// row by row, and from a `&|pos: Pos| -> u16`.
#[derive(Clone, Copy)]
pub struct Terrain<'a>(Form<'a>);

#[derive(Clone, Copy)]
enum Form<'a> {
    Bytes(&'a [u8]),
    Words(&'a [u16]),
    Lookup(&'a dyn Fn(Pos) -> u16),
}

impl Terrain<'_> {
    pub(crate) fn append_to(self, costs: &mut Vec<u16>, grid: Grid) -> Result<(), Error> {
        match self.0 {
            Form::Bytes(given) => costs.extend(given.iter().map(|&cost| u16::from(cost))),
            Form::Words(given) => costs.extend_from_slice(given),
            Form::Lookup(cost) => costs.extend(grid.tiles().map(cost)),
        }
        Ok(grid.check_length(costs.len())?)
    }
}

impl fmt::Debug for Terrain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain").finish_non_exhaustive()
    }
}

macro_rules! terrain_of {
    ($cost:ty, $form:path) => {
        terrain_of!(@[] [$cost], $form, as_ref);
        terrain_of!(@[const N: usize] [$cost; N], $form, as_slice);
        terrain_of!(@[] Vec<$cost>, $form, as_slice);
        terrain_of!(@[] Layer<$cost>, $form, as_slice);
    };
    (@[$($generics:tt)*] $costs:ty, $form:path, $slice:ident) => {
        impl<'a, $($generics)*> From<&'a $costs> for Terrain<'a> {
            fn from(costs: &'a $costs) -> Self {
                Self($form(costs.$slice()))
            }
        }
    };
}

terrain_of!(u8, Form::Bytes);
terrain_of!(u16, Form::Words);

impl<'a, F: Fn(Pos) -> u16> From<&'a F> for Terrain<'a> {
    fn from(cost: &'a F) -> Self {
        Self(Form::Lookup(cost))
    }
}
