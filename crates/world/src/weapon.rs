use crate::{Grid, Pos, Travel};

/// How far a weapon carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Reach {
    /// So many steps on the grid, whatever is in the way. 1 is hand to hand.
    Steps(u8),
    /// So many columns and rows as the crow flies.
    Circle(u8),
}

impl Reach {
    /// Its length along a row.
    pub fn tiles(self) -> u32 {
        let (Self::Steps(tiles) | Self::Circle(tiles)) = self;
        tiles.into()
    }

    /// Whether it carries from one tile to another.
    #[inline]
    pub fn covers(self, grid: Grid, from: Pos, to: Pos) -> bool {
        match self {
            Self::Steps(_) => grid.distance(from, to) <= self.tiles(),
            Self::Circle(_) => {
                let (dx, dy) = grid.delta(from, to);
                let [dx, dy, radius] =
                    [dx.unsigned_abs(), dy.unsigned_abs(), self.tiles()].map(u64::from);
                dx * dx + dy * dy <= radius * radius
            }
        }
    }
}

/// What a weapon can strike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Targets {
    /// Buildings, and units that walk.
    #[default]
    Ground,
    /// Units that fly.
    Air,
    /// All of them.
    Both,
}

impl Targets {
    /// Whether what travels so is among them.
    #[inline]
    pub fn include(self, travel: Travel) -> bool {
        self == Self::Both || (self == Self::Air) == (travel == Travel::Flies)
    }
}

/// What becomes of a blow whose target steps away before it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Blows {
    /// It hits all the same.
    Follow,
    /// It lands on the tile, and so misses.
    CanBeDodged,
}

/// How a kind of unit or building fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Weapon {
    /// The hit points that a blow takes; the mean, if that varies.
    pub damage: u32,
    /// How far it carries.
    pub reach: Reach,
    /// How long a blow takes.
    pub ticks: u32,
    /// What it can strike.
    #[cfg_attr(feature = "serde", serde(default))]
    pub targets: Targets,
}

impl Weapon {
    /// A weapon that deals `damage` once in so many `ticks`.
    pub const fn new(damage: u32, reach: Reach, ticks: u32) -> Self {
        Self { damage, reach, ticks, targets: Targets::Ground }
    }

    /// The same, against these `targets`.
    #[must_use]
    pub const fn against(self, targets: Targets) -> Self {
        Self { targets, ..self }
    }
}
