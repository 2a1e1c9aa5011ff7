//! The types of modules' settings.

use world::{BuildingKindId, Catalogue, ResourceId};

/// A setting that is always between `MIN` and `MAX`. Reading one from a file refuses any other number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bounded<const MIN: u32, const MAX: u32>(u32);

/// A number of things.
pub type Count = Bounded<0, 10_000>;
/// A number of things that others are divided among.
pub type Divisor = Bounded<1, 1_000_000>;
/// Hundredths.
pub type Percent = Bounded<0, 1_000>;
/// The units of one building or flag.
pub type Staff = Bounded<0, 20>;
/// A span of time.
pub type Ticks = Bounded<0, 1_000_000>;
/// A distance.
pub type Tiles = Bounded<0, 200>;

impl<const MIN: u32, const MAX: u32> Bounded<MIN, MAX> {
    /// The number.
    #[inline]
    pub const fn get(self) -> u32 {
        self.0
    }
}

/// Takes the nearest number that is in range.
impl<const MIN: u32, const MAX: u32> From<u32> for Bounded<MIN, MAX> {
    fn from(number: u32) -> Self {
        Self(number.clamp(MIN, MAX))
    }
}

#[cfg(feature = "serde")]
mod reading {
    use std::fmt;

    use serde::de::{Deserialize, Deserializer, Error, Visitor};

    use super::Bounded;

    struct InRange<const MIN: u32, const MAX: u32>;

    impl<const MIN: u32, const MAX: u32> Visitor<'_> for InRange<MIN, MAX> {
        type Value = Bounded<MIN, MAX>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "a whole number from {MIN} to {MAX}")
        }

        fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
            let fitting = u32::try_from(number).ok().filter(|number| (MIN..=MAX).contains(number));
            let refusal =
                || E::custom(format_args!("{number} is out of range: use {MIN} to {MAX}"));
            fitting.map(Bounded).ok_or_else(refusal)
        }

        fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
            self.visit_i64(number.try_into().unwrap_or(i64::MAX))
        }
    }

    impl<'de, const MIN: u32, const MAX: u32> Deserialize<'de> for Bounded<MIN, MAX> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_u32(InRange)
        }
    }
}

/// Settings name a kind of building or resource that the game does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this game has nothing called `{name}` that can be used here")]
#[non_exhaustive]
pub struct UnknownKind {
    /// The name that was given.
    pub name: String,
    /// The names that could stand in its place.
    pub known: Vec<String>,
}

impl UnknownKind {
    /// The error for `name`, which is not among `known`.
    pub fn new<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { name: name.to_owned(), known: known.into_iter().map(str::to_owned).collect() }
    }

    /// Looks up a kind of building, flags aside.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn check_building(catalogue: &Catalogue, name: &str) -> Result<BuildingKindId, Self> {
        let solid = || catalogue.building_kinds().filter(|(_, kind)| !kind.levels.is_empty());
        let found = solid().find(|(_, kind)| kind.name == name).map(|(id, _)| id);
        found.ok_or_else(|| Self::new(name, solid().map(|(_, kind)| kind.name.as_str())))
    }

    /// Looks up a kind of resource.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn check_resource(catalogue: &Catalogue, name: &str) -> Result<ResourceId, Self> {
        let known = catalogue.resources.iter().map(|kind| kind.name.as_str());
        catalogue.resource_named(name).ok_or_else(|| Self::new(name, known))
    }
}
