//! Landmarks as bytes: the signature, the width, the height and the number of lanes that are
//! filled, and then each tile's distances. Numbers have 32 bits, the lowest byte first.

use alloc::vec::Vec;

use grid::Grid;

use super::{Distances, FAR, LANES, Landmarks};
use crate::error::Error;

/// It ends in the number of the format.
const SIGNATURE: &[u8] = b"margrave landmarks 1";

impl Landmarks {
    pub(crate) fn to_bytes(&self, grid: Grid) -> Vec<u8> {
        let table = if self.placed == 0 { &[][..] } else { &self.table };
        let mut bytes = Vec::with_capacity(SIGNATURE.len() + 12 + size_of_val(table));
        bytes.extend(SIGNATURE);
        bytes.extend(
            [grid.width(), grid.height(), self.placed as u32].map(u32::to_le_bytes).as_flattened(),
        );
        for distances in table {
            bytes.extend(distances.0.map(u32::to_le_bytes).as_flattened());
        }
        bytes
    }

    /// Nothing is taken on trust: each step has yet to be checked against them.
    pub(crate) fn from_bytes(grid: Grid, bytes: &[u8]) -> Result<Self, Error> {
        let numbers = bytes.strip_prefix(SIGNATURE).ok_or(Error::NotLandmarks)?.as_chunks();
        let ([width, height, placed, rest @ ..], []) = numbers else {
            return Err(Error::NotLandmarks);
        };
        let [width, height, placed] = [*width, *height, *placed].map(u32::from_le_bytes);
        if (width, height) != (grid.width(), grid.height()) {
            return Err(Error::OtherLandmarks { width, height });
        }
        let area = if placed == 0 { 0 } else { grid.area() };
        let (rows, rest) = rest.as_chunks::<LANES>();
        if placed as usize > LANES || rows.len() != area || !rest.is_empty() {
            return Err(Error::NotLandmarks);
        }
        let table = rows.iter().map(|row| Distances(row.map(|it| u32::from_le_bytes(it).min(FAR))));
        Ok(Self {
            table: table.collect(),
            placed: placed as usize,
            unchecked: 0..area,
            ..Self::default()
        })
    }
}
