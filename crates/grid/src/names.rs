//! The words by which settings files and other languages choose a map's shape and rules.

use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

use crate::Stagger::{EvenColumns, EvenRows, OddColumns, OddRows};
use crate::{Corners, Tiling, Topology, Wrap};

/// A word that is none of those on offer, which the message lists.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} must be one of {}, not {found:?}", .names.join(", "))]
pub struct UnknownName {
    what: &'static str,
    names: Vec<&'static str>,
    found: String,
}

/// The one of `choices` that is called `name`.
///
/// # Errors
/// If there is none. `what` is the setting, for the message.
#[doc(hidden)]
pub fn choose<T: Copy>(
    what: &'static str,
    name: &str,
    choices: &[(&'static str, T)],
) -> Result<T, UnknownName> {
    let chosen = choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1);
    chosen.ok_or_else(|| UnknownName {
        what,
        names: choices.iter().map(|choice| choice.0).collect(),
        found: name.into(),
    })
}

macro_rules! named {
    ($type:ty as $what:literal: $($name:literal => $value:expr),* $(,)?) => {
        impl $type {
            /// The names that [`str::parse`] knows.
            pub const NAMES: &[(&str, Self)] = &[$(($name, $value)),*];
        }

        impl FromStr for $type {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, UnknownName> {
                choose($what, name, Self::NAMES)
            }
        }
    };
}

named!(Wrap as "wrap": "none" => Self::None, "x" => Self::X, "y" => Self::Y, "both" => Self::Both);

named!(Corners as "corners":
    "cut" => Self::Cut,
    "one-open" => Self::OneOpen,
    "both-open" => Self::BothOpen,
);

named!(Tiling as "topology":
    "square4" => Self::new(Topology::Square4, OddRows),
    "square8" => Self::new(Topology::Square8, OddRows),
    "hex" => Self::hex(OddRows),
    "hex-odd-r" => Self::hex(OddRows),
    "hex-even-r" => Self::hex(EvenRows),
    "hex-odd-q" => Self::hex(OddColumns),
    "hex-even-q" => Self::hex(EvenColumns),
    "iso" => Self::new(Topology::Iso, OddRows),
    "iso-hex" => Self::new(Topology::IsoHex, OddRows),
);
