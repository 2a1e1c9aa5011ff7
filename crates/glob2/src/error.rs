use crate::limits::MAX_SIDE;

pub(crate) type Result<T> = std::result::Result<T, ReadError>;

/// Why a file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It does not begin as these files do.
    #[error("not a Globulation 2 map or saved game")]
    Foreign,
    /// It has the layout from before version 58.
    #[error("this Globulation 2 file is older than version 58, the first that can be read")]
    OldLayout,
    /// Its version is not known.
    #[error("this Globulation 2 file has version {0}; versions 58 to 83 can be read")]
    Version(u32),
    /// It is cut short, or a count in it runs past its end.
    #[error("the file ends after {length} bytes, in the middle of its {section}")]
    Truncated {
        /// The part that is incomplete.
        section: &'static str,
        /// The file's length.
        length: usize,
    },
    /// A mark between two sections is missing.
    #[error("the file is damaged: `{mark}` is missing at byte {offset}")]
    Mark {
        /// The four letters expected.
        mark: &'static str,
        /// Where they should be.
        offset: usize,
    },
    /// A field is out of range.
    #[error("the file is damaged: {value} is not a valid {field}")]
    Value {
        /// What the field means.
        field: &'static str,
        /// What it holds.
        value: i64,
    },
    /// A side is longer than 1,024 tiles.
    #[error("a side of the map is 2^{0} tiles, but the limit is {MAX_SIDE}")]
    TooLarge(u32),
}
