use alloc::vec::Vec;

use crate::{Grid, GridError, Pos, TileSet};

/// One value for each tile, stored row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Stored<T>"))]
pub struct Layer<T> {
    grid: Grid,
    values: Vec<T>,
}

impl<T> Layer<T> {
    /// A layer with `value` on every tile.
    pub fn filled(grid: Grid, value: T) -> Self
    where
        T: Clone,
    {
        Self { grid, values: alloc::vec![value; grid.area()] }
    }

    /// A layer with `value(pos)` on each tile.
    pub fn from_fn(grid: Grid, value: impl FnMut(Pos) -> T) -> Self {
        let mut values = Vec::with_capacity(grid.area());
        values.extend(grid.tiles().map(value));
        Self { grid, values }
    }

    /// A layer of `values`, row by row.
    ///
    /// # Errors
    /// Unless there is one value for each tile.
    pub fn from_vec(grid: Grid, values: Vec<T>) -> Result<Self, GridError> {
        grid.check_length(values.len())?;
        Ok(Self { grid, values })
    }

    /// The shape of the map.
    #[inline]
    pub const fn grid(&self) -> Grid {
        self.grid
    }

    /// The value at `pos`, wrapped; `None` off the map.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.values.get(self.grid.index(pos)?)
    }

    /// The value at `pos`, wrapped, to change; `None` off the map.
    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.values.get_mut(self.grid.index(pos)?)
    }

    /// All values, row by row.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        &self.values
    }

    /// All values, row by row, to change.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// A layer of `convert` applied to each value.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Layer<U> {
        Layer { grid: self.grid, values: self.values.iter().map(convert).collect() }
    }

    /// The tiles whose value passes `test`.
    pub fn select(&self, mut test: impl FnMut(&T) -> bool) -> TileSet {
        let chosen = self.grid.tiles().zip(&self.values).filter(|(_, value)| test(value));
        TileSet::from_tiles(self.grid, chosen.map(|(pos, _)| pos))
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Stored<T> {
    grid: Grid,
    values: Vec<T>,
}

#[cfg(feature = "serde")]
impl<T> TryFrom<Stored<T>> for Layer<T> {
    type Error = GridError;

    fn try_from(stored: Stored<T>) -> Result<Self, GridError> {
        Self::from_vec(stored.grid, stored.values)
    }
}
