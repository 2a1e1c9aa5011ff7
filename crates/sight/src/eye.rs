use grid::Pos;

/// Where a unit looks from, how far and which way. A [`Pos`] converts to one that looks all round, as far as can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Eye {
    pub(crate) at: Pos,
    pub(crate) radius: u32,
    pub(crate) metric: Metric,
    /// The facing and the width, in degrees.
    pub(crate) cone: Option<(i32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Metric {
    Straight,
    Steps,
}

impl Eye {
    /// A larger radius counts as this one.
    pub const FURTHEST: u32 = 1 << 18;

    /// Looks all round from `at`, over the disc of tiles whose centres are at most `radius` away.
    /// Tiles that share an edge are 1 apart.
    #[inline]
    pub const fn new(at: Pos, radius: u32) -> Self {
        Self { at, radius, metric: Metric::Straight, cone: None }
    }

    /// Counts the radius in steps on an open map, which gives a square, a diamond or a hexagon.
    #[inline]
    pub const fn in_steps(mut self) -> Self {
        self.metric = Metric::Steps;
        self
    }

    /// Sees its own tile, and those whose centres lie in a cone `width` degrees wide, both sides
    /// included. `facing` is in degrees clockwise from the right, so 90 is down the map.
    #[inline]
    pub const fn cone(mut self, facing: i32, width: u32) -> Self {
        self.cone = if width < 360 { Some((facing, width)) } else { None };
        self
    }

    /// Where it looks from.
    #[inline]
    pub const fn pos(self) -> Pos {
        self.at
    }
}

impl From<Pos> for Eye {
    #[inline]
    fn from(at: Pos) -> Self {
        Self::new(at, u32::MAX)
    }
}
