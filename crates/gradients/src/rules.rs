//! The options that are not maps.

use grid::Corners;

/// Stored fields hold these, so they must stay as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rules {
    pub(crate) straight: u16,
    pub(crate) diagonal: u16,
    pub(crate) corners: Corners,
    pub(crate) limit: Option<u32>,
    pub(crate) unit_size: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { straight: 1, diagonal: 1, corners: Corners::Cut, limit: None, unit_size: 1 }
    }
}

/// Which walks a field measures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Heading {
    /// As `Away`, but a large unit starts wherever it covers a source.
    #[default]
    Spreading,
    /// From the sources to each tile.
    Away,
    /// From each tile to the sources.
    Towards,
}
