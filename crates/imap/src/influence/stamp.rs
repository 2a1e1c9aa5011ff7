use grid::{Grid, Movement, Pos, Topology};
use sight::{Eye, Sight};

/// The influence of one unit or building. By default it has its full strength on every tile within
/// `range` steps on an open map, and passes through walls.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Stamp<'a> {
    pub(super) at: Pos,
    pub(super) profile: Profile,
    pub(super) spread: Spread<'a>,
}

impl<'a> Stamp<'a> {
    /// A stamp of `strength` at `at` that reaches `range` far, that distance included.
    #[inline]
    pub const fn new(at: Pos, range: u32, strength: u32) -> Self {
        let profile = Profile { range, strength, falloff: Falloff::Constant };
        Self { at, profile, spread: Spread::Direct(Metric::Steps) }
    }

    /// How the strength fades with distance.
    #[inline]
    pub const fn falloff(mut self, falloff: Falloff) -> Self {
        self.profile.falloff = falloff;
        self
    }

    /// Measures in a straight line between the centres of tiles, so the stamp is a disc. Tiles
    /// that share an edge are 1 apart.
    #[inline]
    pub const fn straight(mut self) -> Self {
        self.spread = match self.spread {
            Spread::Seen(_, sight) => Spread::Seen(Metric::Straight, sight),
            _ => Spread::Direct(Metric::Straight),
        };
        self
    }

    /// Covers only what can be seen from the stamp, walls included, as the map is when it is added or
    /// updated. It is measured in steps or [straight](Self::straight), and no longer by walking.
    #[inline]
    pub const fn in_sight(mut self, sight: Sight<'a>) -> Self {
        self.spread = match self.spread {
            Spread::Direct(metric) | Spread::Seen(metric, _) => Spread::Seen(metric, sight),
            Spread::Walking(_) => Spread::Seen(Metric::Steps, sight),
        };
        self
    }

    /// Measures the cheapest walk from the stamp, so `range` is a cost. The stamp covers its own
    /// tile and those where the unit fits, as the map is when it is added or updated.
    #[inline]
    pub const fn walking(mut self, movement: Movement<'a>) -> Self {
        self.spread = Spread::Walking(movement);
        self
    }

    /// What tells it from other stamps, when it stands on the tile `at`.
    pub(super) const fn traits(&self, at: Pos) -> [u32; 6] {
        let Profile { range, strength, falloff } = self.profile;
        let spread = match self.spread {
            Spread::Direct(metric) => metric as u32,
            Spread::Seen(metric, _) => 2 + metric as u32,
            Spread::Walking(_) => u32::MAX,
        };
        [at.x as u32, at.y as u32, range, strength, falloff as u32, spread]
    }
}

/// How a stamp fades. Values are rounded down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Falloff {
    /// Not at all within its range.
    #[default]
    Constant,
    /// Evenly, to reach 0 one straight step past its range.
    Linear,
    /// By the square of the linear share: quickly at first, with a long tail.
    Quadratic,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Spread<'a> {
    Direct(Metric),
    Seen(Metric, Sight<'a>),
    Walking(Movement<'a>),
}

/// A stamp's value by distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Profile {
    pub(super) range: u32,
    pub(super) strength: u32,
    pub(super) falloff: Falloff,
}

impl Profile {
    /// The value at `distance`, given the `range` and one `step` in the same unit.
    pub(super) fn value(self, distance: u64, range: u64, step: u64) -> u32 {
        let Some(left) = range.checked_sub(distance) else { return 0 };
        let (share, whole) = (u128::from(left + step), u128::from(range + step));
        let (share, whole) = match self.falloff {
            Falloff::Constant => return self.strength,
            Falloff::Linear => (share, whole),
            Falloff::Quadratic => (share * share, whole * whole),
        };
        (u128::from(self.strength) * share / whole) as u32
    }
}

/// A distance that walls do not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Metric {
    Steps,
    Straight,
}

/// A stamp that looks the same wherever it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    pub(super) profile: Profile,
    pub(super) metric: Metric,
}

impl Shape {
    /// Distances are rounded up to this part of a tile.
    const FINE: u64 = 256;

    /// The value at `tile` when the shape stands at `centre`.
    pub(super) fn value(self, grid: Grid, centre: Pos, tile: Pos) -> u32 {
        let distance = match self.metric {
            Metric::Steps => u64::from(grid.distance(centre, tile)) * Self::FINE,
            Metric::Straight => {
                let square = grid.span(centre, tile).quadruple_square(grid.topology());
                let square = u128::from(square) * u128::from(Self::FINE / 2).pow(2);
                square.checked_sub(1).map_or(0, |below| below.isqrt() as u64 + 1)
            }
        };
        self.profile.value(distance, u64::from(self.profile.range) * Self::FINE, Self::FINE)
    }

    /// An eye at `centre` that looks as far as the shape reaches.
    pub(super) const fn eye(self, centre: Pos) -> Eye {
        let eye = Eye::new(centre, self.profile.range);
        match self.metric {
            Metric::Steps => eye.in_steps(),
            Metric::Straight => eye,
        }
    }

    /// The most columns and rows that the shape reaches from its centre.
    pub(super) fn reach(self, topology: Topology) -> (u32, u32) {
        let two_rows_a_step = topology.is_staggered()
            && (topology != Topology::Hex || self.metric == Metric::Straight);
        let range = self.profile.range.min(Grid::MAX_TILES as u32);
        (range, if two_rows_a_step { 2 * range } else { range })
    }
}
