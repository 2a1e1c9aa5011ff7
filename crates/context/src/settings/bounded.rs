//! Numbers that keep to a range.

use super::{Setting, Shape};

/// A number of things.
pub type Count = Bounded<0, 10_000>;
/// A number of things that others are divided among.
pub type Divisor = Bounded<1, 1_000_000>;
/// Hundredths.
pub type Percent = Bounded<0, 1_000>;
/// The units of one building or flag.
pub type Staff = Bounded<0, 255>;
/// A span of time.
pub type Ticks = Bounded<0, 1_000_000>;
/// A distance.
pub type Tiles = Bounded<0, 200>;

/// A number that a [`Bounded`] cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is out of range: use {1} to {2}")]
pub struct OutOfRange(i64, u32, u32);

/// A setting that is always between `MIN` and `MAX`. Make one with `try_into`, or with
/// [`of`](Self::of) from a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Bounded<const MIN: u32, const MAX: u32>(u32);

impl<const MIN: u32, const MAX: u32> Bounded<MIN, MAX> {
    /// The number `N`. One that is out of range does not compile.
    pub const fn of<const N: u32>() -> Self {
        const { assert!(MIN <= N && N <= MAX, "the number is out of range") };
        Self(N)
    }

    /// The number.
    #[inline]
    pub const fn get(self) -> u32 {
        self.0
    }

    fn checked(number: i64) -> Result<Self, OutOfRange> {
        let fitting = u32::try_from(number).ok().filter(|number| (MIN..=MAX).contains(number));
        fitting.map(Self).ok_or(OutOfRange(number, MIN, MAX))
    }
}

impl Percent {
    /// This share of `whole`, rounded down.
    pub fn share(self, whole: u32) -> u32 {
        (u64::from(whole) * u64::from(self.0) / 100).try_into().unwrap_or(u32::MAX)
    }

    /// This share of `whole`, rounded up.
    pub fn share_up(self, whole: u32) -> u32 {
        (u64::from(whole) * u64::from(self.0)).div_ceil(100).try_into().unwrap_or(u32::MAX)
    }
}

impl<const MIN: u32, const MAX: u32> TryFrom<u32> for Bounded<MIN, MAX> {
    type Error = OutOfRange;

    fn try_from(number: u32) -> Result<Self, OutOfRange> {
        Self::checked(number.into())
    }
}

impl<const MIN: u32, const MAX: u32> Setting for Bounded<MIN, MAX> {
    const SHAPE: Shape = if MAX == u8::MAX as u32 { Shape::Staff } else { Shape::Plain };
}

/// A setting that can be off, which a profile writes as 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Optional<T>(pub T);

impl<const MAX: u32> Optional<Bounded<0, MAX>> {
    /// Off.
    pub const OFF: Self = Self::of::<0>();

    /// The number `N`. One that is out of range does not compile.
    pub const fn of<const N: u32>() -> Self {
        Self(Bounded::of::<N>())
    }

    /// The number, unless it is off.
    pub fn get(self) -> Option<u32> {
        (self.0.get() > 0).then_some(self.0.get())
    }
}

impl<T: Setting> Setting for Optional<T> {
    const SHAPE: Shape = T::SHAPE;
}

#[cfg(feature = "serde")]
const _: () = {
    use serde::de::{Deserialize, Deserializer, Error, Visitor};

    struct InRange<const MIN: u32, const MAX: u32>;

    impl<const MIN: u32, const MAX: u32> Visitor<'_> for InRange<MIN, MAX> {
        type Value = Bounded<MIN, MAX>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "a whole number from {MIN} to {MAX}")
        }

        fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
            Bounded::checked(number).map_err(E::custom)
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
};
