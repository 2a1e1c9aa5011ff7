//! The making of a grid, and its other methods that can fail.

use crate::{Grid, GridError, Topology, Wrap};

impl Grid {
    /// A grid of `width` columns and `height` rows.
    ///
    /// # Errors
    /// If it is empty or too large, or staggered rows wrap in y at an odd height.
    pub fn new(width: u32, height: u32, topology: Topology, wrap: Wrap) -> Result<Self, GridError> {
        if !(1..=Self::MAX_TILES as u64).contains(&(u64::from(width) * u64::from(height))) {
            return Err(GridError::Size { width, height });
        }
        if topology.is_staggered() && wrap.y() && height % 2 == 1 {
            return Err(GridError::OddHeight(height));
        }
        Ok(Self { width, height, topology, wrap })
    }

    /// Checks that `found` values make one for each tile.
    ///
    /// # Errors
    /// If they do not.
    #[doc(hidden)]
    pub const fn check_length(self, found: usize) -> Result<(), GridError> {
        let expected = self.area();
        if found == expected { Ok(()) } else { Err(GridError::Length { expected, found }) }
    }

    /// Checks that `found` has as many columns and rows as this grid.
    ///
    /// # Errors
    /// If it does not.
    #[doc(hidden)]
    pub const fn check_size(self, found: Self) -> Result<(), GridError> {
        let same = self.width == found.width && self.height == found.height;
        if same { Ok(()) } else { Err(GridError::OtherSize { expected: self, found }) }
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Grid {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Stored {
            width: u32,
            height: u32,
            topology: Topology,
            wrap: Wrap,
        }

        let Stored { width, height, topology, wrap } = Stored::deserialize(deserializer)?;
        Self::new(width, height, topology, wrap).map_err(serde::de::Error::custom)
    }
}
