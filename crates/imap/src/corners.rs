//! The weighted sum over a footprint's corners, one place at a time.

use grid::{Distances, Grid, Pos};

use crate::place::Place;

pub(crate) struct Corners<'a> {
    pub(crate) grid: Grid,
    /// The columns from the left corners to the right ones.
    pub(crate) across: u32,
    /// The rows from the upper corners to the lower ones.
    pub(crate) down: u32,
    pub(crate) layers: &'a [(Distances<'a>, i32)],
}

impl Corners<'_> {
    /// The first of the best among `origins`, at all of which the footprint fits.
    pub(crate) fn best(&self, origins: impl Iterator<Item = Pos>) -> Option<Place> {
        origins.filter_map(|origin| self.place(origin)).min_by_key(|place| place.score)
    }

    /// `origin` with its score, unless a layer lacks a value at a corner.
    #[inline]
    pub(crate) fn place(&self, origin: Pos) -> Option<Place> {
        let (x, y, width) = (origin.x as usize, origin.y as usize, self.grid.width() as usize);
        let (right, below) = (self.right_of(x), self.below(y));
        let corners = [y * width + x, y * width + right, below * width + x, below * width + right];
        let score = self.layers.iter().try_fold(0_i64, |total, &(layer, weight)| {
            let sum =
                corners.iter().try_fold(0, |sum, &at| Some(sum + i64::from(layer.get(at)?)))?;
            Some(total.saturating_add(sum.saturating_mul(weight.into())))
        })?;
        Some(Place { origin, score })
    }

    /// The column of the right corners.
    #[inline]
    pub(crate) fn right_of(&self, x: usize) -> usize {
        far_side(x, self.across, self.grid.width(), self.grid.wrap().x())
    }

    /// The row of the lower corners.
    #[inline]
    pub(crate) fn below(&self, y: usize) -> usize {
        far_side(y, self.down, self.grid.height(), self.grid.wrap().y())
    }
}

#[inline]
fn far_side(near: usize, length: u32, side: u32, wraps: bool) -> usize {
    let (far, side) = (near + length as usize, side as usize);
    match (far < side, wraps) {
        (true, _) => far,
        (false, true) => far - side,
        (false, false) => side - 1,
    }
}
