//! What a finder works out about its map in advance, and keeps true under edits.

mod islands;
mod landmarks;

pub(crate) use islands::Islands;
pub(crate) use landmarks::{Bearings, Landmarks};

/// A single call has none of these.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aids {
    pub(crate) islands: Option<Islands>,
    pub(crate) landmarks: Option<Landmarks>,
}
