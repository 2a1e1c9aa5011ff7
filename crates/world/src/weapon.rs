use crate::{Grid, Pos};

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

/// How a kind of unit fights.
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
}

impl Weapon {
    /// A weapon that deals `damage` once in so many `ticks`.
    pub const fn new(damage: u32, reach: Reach, ticks: u32) -> Self {
        Self { damage, reach, ticks }
    }
}
