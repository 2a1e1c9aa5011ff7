use std::fmt;

/// A kind of road that can be planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Way {
    /// The basic road.
    Road,
    /// The railroad, or what a ruleset has in its place.
    Rail,
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Road { "road" } else { "railroad" })
    }
}
