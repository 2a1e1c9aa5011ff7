//! The search for the lowest weighted sum over a footprint's corners.

use grid::{Clearance, Distances, Grid};

use crate::{Footprint, Place};

pub(crate) fn best(
    grid: Grid,
    fitting: &Clearance,
    footprint: Footprint,
    layers: &[(Distances, i32)],
) -> Option<Place> {
    let width = grid.width() as usize;
    let places = fitting.origins().filter_map(|origin| {
        let (x, y) = (origin.x as usize, origin.y as usize);
        let right = far_side(x, footprint.width, grid.width(), grid.wrap().x());
        let below = far_side(y, footprint.height, grid.height(), grid.wrap().y());
        let corners = [y * width + x, y * width + right, below * width + x, below * width + right];
        Some(Place { origin, score: score(layers, corners)? })
    });
    places.min_by_key(|place| place.score)
}

/// The column or row of the far corners of a footprint that fits.
#[inline]
fn far_side(near: usize, length: u32, side: u32, wraps: bool) -> usize {
    let (far, side) = (near + length as usize, side as usize);
    match (far < side, wraps) {
        (true, _) => far,
        (false, true) => far - side,
        (false, false) => side - 1,
    }
}

#[inline]
fn score(layers: &[(Distances, i32)], corners: [usize; 4]) -> Option<i64> {
    layers.iter().try_fold(0_i64, |total, &(layer, weight)| {
        let sum =
            corners.iter().try_fold(0, |sum, &tile| Some(sum + i64::from(layer.get(tile)?)))?;
        Some(total.saturating_add(sum.saturating_mul(weight.into())))
    })
}
