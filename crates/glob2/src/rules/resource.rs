use world::{Growth, ResourceId, ResourceKind, ResourceRole};

/// A kind of resource. `resource as usize` is the game's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Resource {
    /// One harvest fells the whole tile.
    Wood,
    /// Feeds units and breeds new ones.
    Wheat,
    /// Nothing needs it.
    Papyrus,
    /// Endless.
    Stone,
    /// Grows in water.
    Algae,
    /// A fruit.
    Cherry,
    /// A fruit.
    Orange,
    /// A fruit.
    Prune,
}

impl Resource {
    /// Every resource, in the game's order.
    pub const ALL: [Self; 8] = [
        Self::Wood,
        Self::Wheat,
        Self::Papyrus,
        Self::Stone,
        Self::Algae,
        Self::Cherry,
        Self::Orange,
        Self::Prune,
    ];

    /// Its id in the [`catalogue`](crate::catalogue).
    pub const fn id(self) -> ResourceId {
        ResourceId(self as u8)
    }

    /// The resource with an id of the [`catalogue`](crate::catalogue).
    pub fn from_id(id: ResourceId) -> Option<Self> {
        Self::ALL.get(usize::from(id.0)).copied()
    }

    /// Its name in the [`catalogue`](crate::catalogue).
    pub const fn name(self) -> &'static str {
        ["wood", "wheat", "papyrus", "stone", "algae", "cherry", "orange", "prune"][self as usize]
    }

    /// Whether it is a fruit, which must be in sight to be picked and stocks ten to a load.
    pub const fn is_fruit(self) -> bool {
        matches!(self, Self::Cherry | Self::Orange | Self::Prune)
    }

    /// The most that a tile holds.
    pub const fn top_amount(self) -> u8 {
        if self.is_fruit() { 4 } else { 5 }
    }

    /// What harvesting does to it.
    pub const fn growth(self) -> Growth {
        match self {
            Self::Wood | Self::Wheat | Self::Algae => Growth::Spreads,
            Self::Papyrus => Growth::Finite,
            _ => Growth::Permanent,
        }
    }

    pub(super) fn describe(self) -> ResourceKind {
        let role = match self {
            Self::Wheat => ResourceRole::Food,
            Self::Wood | Self::Stone | Self::Algae => ResourceRole::Material,
            _ => ResourceRole::Luxury,
        };
        ResourceKind::new(self.name(), role, self.growth())
    }
}
