//! The failure that exits with 2.

/// A mistake on the command line that shows only after parsing.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) String);
