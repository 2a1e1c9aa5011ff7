use grid::{GridError, MovementError};

/// Why an influence map refused a call. The map is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InfluenceError {
    /// A position is off the map, or two maps differ in size.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// The movement does not suit the map.
    #[error(transparent)]
    Movement(#[from] MovementError),
    /// The stamp has been removed, or is of another map.
    #[error("the map holds no such stamp: it was removed, or is of another map")]
    NoSuchStamp,
    /// The strengths of all stamps, or a combined value, would pass `u32::MAX - 1`.
    #[error("the influence could pass 32 bits; lower the strengths or weights")]
    Overflow,
}
