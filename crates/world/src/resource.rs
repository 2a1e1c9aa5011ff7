/// A kind of resource: its place in [`Catalogue::resources`](crate::Catalogue::resources).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ResourceId(pub u8);

/// What a resource is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ResourceRole {
    /// Feeds units and breeds new ones.
    Food,
    /// Goes into buildings.
    Material,
    /// Nothing depends on it.
    Luxury,
}

/// What harvesting does to a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Growth {
    /// It is used up, but spreads from the tiles that survive near water.
    Spreads,
    /// It is used up for good.
    Finite,
    /// It never leaves its tile, and cannot be cleared.
    Permanent,
}

/// Something that lies on tiles, blocks them, and is harvested.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ResourceKind {
    /// What profiles call it.
    pub name: String,
    /// What it is used for.
    pub role: ResourceRole,
    /// What harvesting does to it.
    pub growth: Growth,
    /// What one load adds to the treasury; 0 if that is not known.
    #[cfg_attr(feature = "serde", serde(default))]
    pub load: u32,
    /// How long it takes to gather one; 0 if that is not known.
    #[cfg_attr(feature = "serde", serde(default))]
    pub gather_ticks: u32,
}

impl ResourceKind {
    /// A kind of resource.
    pub fn new(name: impl Into<String>, role: ResourceRole, growth: Growth) -> Self {
        Self { name: name.into(), role, growth, load: 0, gather_ticks: 0 }
    }
}

/// A whole number of any type. Below 0 it counts as 0, and above [`u32::MAX`] as that.
pub trait Amount: Copy + Default + PartialOrd + TryInto<u32> {
    /// The number as a [`Stock`] holds it.
    fn held(self) -> u32 {
        self.try_into().unwrap_or(if self < Self::default() { 0 } else { u32::MAX })
    }
}

impl<T: Copy + Default + PartialOrd + TryInto<u32>> Amount for T {}

/// An amount of each resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stock([u32; Self::KINDS]);

impl Stock {
    /// How many kinds of resource a game may have. Later kinds always read 0.
    pub const KINDS: usize = 16;

    /// So much of one resource, and none of any other.
    pub fn of(resource: ResourceId, amount: impl Amount) -> Self {
        Self::from_iter([(resource, amount)])
    }

    /// Whether it has at least `price` of each resource.
    pub fn covers(&self, price: &Self) -> bool {
        self.0.iter().zip(price.0).all(|(&held, needed)| held >= needed)
    }

    /// Both together, up to [`u32::MAX`] of each resource.
    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at].saturating_add(other.0[at])))
    }

    /// What is left of each resource after as much of `other` as there is.
    #[must_use]
    pub fn less(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at].saturating_sub(other.0[at])))
    }

    /// The amount of `resource`.
    #[inline]
    pub fn get(&self, resource: ResourceId) -> u32 {
        self.0.get(usize::from(resource.0)).copied().unwrap_or(0)
    }

    /// Sets the amount of `resource`.
    #[inline]
    pub fn set(&mut self, resource: ResourceId, amount: impl Amount) {
        if let Some(slot) = self.0.get_mut(usize::from(resource.0)) {
            *slot = amount.held();
        }
    }

    /// Each resource of which there is some, with its amount.
    pub fn iter(&self) -> impl Iterator<Item = (ResourceId, u32)> + '_ {
        (0..).map(ResourceId).zip(self.0.iter().copied()).filter(|&(_, amount)| amount > 0)
    }

    /// The sum over all resources, up to [`u32::MAX`].
    pub fn total(&self) -> u32 {
        self.0.into_iter().fold(0, u32::saturating_add)
    }
}

impl<A: Amount> FromIterator<(ResourceId, A)> for Stock {
    fn from_iter<I: IntoIterator<Item = (ResourceId, A)>>(amounts: I) -> Self {
        let mut stock = Self::default();
        for (resource, amount) in amounts {
            stock.set(resource, amount);
        }
        stock
    }
}
