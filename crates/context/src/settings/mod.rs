//! Modules' settings: their types, and what a profile knows about them.

mod bounded;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod reading;

use std::collections::BTreeMap;

pub use bounded::{Bounded, Count, Divisor, Optional, OutOfRange, Percent, Staff, Ticks, Tiles};

/// One key of a table that [`settings!`](crate::settings!) declares.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// What a profile calls it.
    pub name: &'static str,
    /// Its documentation.
    pub meaning: &'static str,
    /// The neighbours that it may not exceed.
    pub at_most: &'static [&'static str],
    /// What it holds.
    pub shape: Shape,
}

/// What a setting holds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// A value of which nothing more is known.
    Plain,
    /// The units of one building or flag, which a game may limit.
    Staff,
    /// A table with these keys.
    Table(&'static [Key]),
    /// Such a table for each of any names.
    Tables(&'static [Key]),
}

impl Shape {
    /// The keys of a table.
    pub fn keys(self) -> &'static [Key] {
        if let Self::Table(keys) = self { keys } else { &[] }
    }

    /// What stands in it under `name`.
    #[must_use]
    pub fn of(self, name: &str) -> Self {
        let Self::Tables(keys) = self else {
            return self
                .keys()
                .iter()
                .find(|key| key.name == name)
                .map_or(Self::Plain, |key| key.shape);
        };
        Self::Table(keys)
    }
}

/// A type that a setting may have. For an enum of your own, `impl Setting for Mine {}` will do.
pub trait Setting: Sized {
    /// What it holds.
    const SHAPE: Shape = Shape::Plain;

    /// Takes on what is stated, and keeps the rest.
    #[cfg(feature = "serde")]
    #[doc(hidden)]
    fn read_over<'de, D: serde::Deserializer<'de>>(&mut self, stated: D) -> Result<(), D::Error>
    where
        Self: serde::Deserialize<'de>,
    {
        if let Some(value) = serde::Deserialize::deserialize(stated)? {
            *self = value;
        }
        Ok(())
    }
}

impl Setting for workforce::Priority {}
impl<T> Setting for Option<T> {}
impl<T> Setting for Vec<T> {}

impl<K, T: Setting> Setting for BTreeMap<K, T> {
    const SHAPE: Shape =
        if let Shape::Table(keys) = T::SHAPE { Shape::Tables(keys) } else { Shape::Plain };
}

/// Declares a table of settings, each with its meaning, type and default in one place.
///
/// ```
/// use context::prelude::*;
///
/// settings! {
///     /// The settings of a patrol.
///     pub struct PatrolSettings {
///         /// The fewest warriors.
///         #[at_most(most)]
///         least: Staff = 2,
///         /// The most warriors.
///         most: Staff = 6,
///     }
///     retired: stride_tiles
/// }
/// assert_eq!(PatrolSettings::default().most.get(), 6);
/// ```
///
/// A number is a [`Count`], [`Percent`], [`Staff`], [`Ticks`], [`Tiles`] or other [`Bounded`], or an
/// [`Optional`] one. A switch is an enum that is a [`Setting`].
///
/// With the feature `serde` it can be stored and read. A key that is left out has its default, one
/// that is `retired` is passed over, and any other is an error.
#[macro_export]
macro_rules! settings {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {$(
            $(#[doc = $meaning:literal])+ $(#[at_most($($limit:ident),+)])?
            $key:ident: $type:ty = $default:expr,
        )*}
        $(retired: $($retired:ident),+)?
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        $visibility struct $name {$($(#[doc = $meaning])+ pub $key: $type,)*}

        impl Default for $name {
            fn default() -> Self {
                Self {$($key: $crate::settings!(@default $type, $default),)*}
            }
        }

        $crate::stored_table!($name [$($key)*] [$($($retired)+)?] &[$($crate::settings::Key {
            name: stringify!($key),
            meaning: concat!($($meaning),+),
            at_most: &[$($(stringify!($limit)),+)?],
            shape: <$type as $crate::settings::Setting>::SHAPE,
        }),*]);
    };
    (@default $type:ty, $number:literal) => { <$type>::of::<$number>() };
    (@default $type:ty, $value:expr) => { $value };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! stored_table {
    ($name:ident $names:tt $retired:tt $keys:expr) => {
        impl $crate::settings::Setting for $name {
            const SHAPE: $crate::settings::Shape = $crate::settings::Shape::Table($keys);
        }
    };
}
