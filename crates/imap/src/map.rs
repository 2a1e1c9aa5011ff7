use alloc::collections::BinaryHeap;
use core::{cmp::Reverse, iter};

use grid::{Clearance, Distances, Grid, GridError, Pos, Rect, TileSet, Tiles};

use crate::corners::Corners;
use crate::footprint::Footprint;
use crate::place::Place;
use crate::rows::Rows;

/// The tiles that cannot be built on. Searches take `&mut self` only to reuse a buffer.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Imap {
    unusable: TileSet,
    #[cfg_attr(feature = "serde", serde(skip))]
    clearance: Clearance,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) rows: Rows,
}

impl Imap {
    /// An imap on which every tile is usable.
    pub fn new(grid: Grid) -> Self {
        TileSet::new(grid).into()
    }

    /// Starts again with only these tiles unusable: a set, positions, flags or a closure.
    ///
    /// # Errors
    /// If they do not suit the grid. The imap is then unchanged.
    pub fn reset<'a>(&mut self, unusable: impl Into<Tiles<'a>>) -> Result<(), GridError> {
        self.unusable.assign(unusable)
    }

    /// Uses only these vector instructions from now on, for benchmarks.
    #[doc(hidden)]
    pub const fn keep_to(&mut self, level: fearless_simd::Level) {
        self.rows.level = Some(level);
    }

    /// The tiles that cannot be built on.
    pub const fn unusable(&self) -> &TileSet {
        &self.unusable
    }

    /// Makes `area` unusable.
    pub fn block(&mut self, area: Rect) {
        self.unusable.insert_rect(area);
    }

    /// Makes `area` usable.
    pub fn unblock(&mut self, area: Rect) {
        self.unusable.remove_rect(area);
    }

    /// Blocks `building`, the room that it needs to grow to `largest`, and `padding` steps around.
    pub fn reserve(&mut self, building: Rect, largest: Footprint, padding: u32) {
        let grid = self.unusable.grid();
        self.block(building.padded_on(grid, padding));
        self.block(largest.centred_on(building).padded_on(grid, padding));
    }

    /// Whether `area` is all usable and on the map, and does not meet itself across a seam. An
    /// empty one fits nowhere.
    pub fn fits(&self, area: Rect) -> bool {
        let on_map: usize = area.spans(self.unusable.grid()).map(|span| span.len()).sum();
        on_map > 0
            && on_map as u64 == u64::from(area.width) * u64::from(area.height)
            && self.unusable.count_in(area) == 0
    }

    /// Every top left tile at which `footprint` fits, row by row.
    pub fn origins(&mut self, footprint: Footprint) -> impl Iterator<Item = Pos> + '_ {
        self.clearance.measure(&self.unusable, footprint.width, footprint.height);
        self.clearance.origins()
    }

    /// The fitting place with the lowest weighted sum of `layers` over its four corner tiles; of
    /// equal ones, the first row by row. A negative weight repels.
    ///
    /// Only tiles that the footprint covers are read, so walking distances serve beside walls too.
    /// A place is never chosen if any layer lacks a value at any corner, whatever its weight.
    ///
    /// # Errors
    /// Unless each layer has one value for each tile.
    pub fn place(
        &mut self,
        footprint: Footprint,
        layers: &[(Distances, i32)],
    ) -> Result<Option<Place>, GridError> {
        self.lowest(footprint, &self.corners_of(footprint, layers))
    }

    /// As [`place`](Self::place), among the places that pass `test`. It is asked about the best
    /// place first and about no more than it must be, so it may be costly.
    ///
    /// # Errors
    /// Unless each layer has one value for each tile.
    pub fn place_where(
        &mut self,
        footprint: Footprint,
        layers: &[(Distances, i32)],
        mut test: impl FnMut(Rect) -> bool,
    ) -> Result<Option<Place>, GridError> {
        let corners = self.corners_of(footprint, layers);
        let mut passes = |place: &Place| test(footprint.at(place.origin));
        let best = self.lowest(footprint, &corners)?;
        if best.as_ref().is_none_or(&mut passes) {
            return Ok(best);
        }
        Ok(self.ranked(footprint, |origin| Some(corners.place(origin)?.score)).skip(1).find(passes))
    }

    /// The fitting place with the lowest `score`; of equal ones, the first row by row. `score` is
    /// asked about fitting origins only, and rules one out with `None`.
    pub fn best_by<S: Ord>(
        &mut self,
        footprint: Footprint,
        mut score: impl FnMut(Pos) -> Option<S>,
    ) -> Option<Place<S>> {
        let place = |origin| Some(Place { origin, score: score(origin)? });
        self.origins(footprint).filter_map(place).min_by(|a, b| a.score.cmp(&b.score))
    }

    /// Every place that [`best_by`](Self::best_by) would consider, best first. They are sorted only
    /// as far as they are read, so `find` gives the best one that passes a costly test.
    pub fn ranked<S: Ord>(
        &mut self,
        footprint: Footprint,
        mut score: impl FnMut(Pos) -> Option<S>,
    ) -> impl Iterator<Item = Place<S>> {
        let entry = |origin: Pos| Some(Reverse((score(origin)?, origin.y, origin.x)));
        let mut heap: BinaryHeap<_> = self.origins(footprint).filter_map(entry).collect();
        iter::from_fn(move || {
            let Reverse((score, y, x)) = heap.pop()?;
            Some(Place { origin: Pos::new(x, y), score })
        })
    }

    fn corners_of<'a>(
        &self,
        footprint: Footprint,
        layers: &'a [(Distances<'a>, i32)],
    ) -> Corners<'a> {
        let [across, down] = [footprint.width, footprint.height].map(|side| side.saturating_sub(1));
        Corners { grid: self.unusable.grid(), across, down, layers }
    }

    fn lowest(
        &mut self,
        footprint: Footprint,
        corners: &Corners,
    ) -> Result<Option<Place>, GridError> {
        let Corners { grid, layers, .. } = corners;
        layers.iter().try_for_each(|(layer, _)| grid.check_length(layer.iter().len()))?;
        self.clearance.measure(&self.unusable, footprint.width, footprint.height);
        let origin = self.rows.best_origin(corners, &self.clearance);
        Ok(origin
            .map_or_else(|| corners.best(self.clearance.origins()), |origin| corners.place(origin)))
    }
}

/// An imap on which these tiles are unusable.
impl From<TileSet> for Imap {
    fn from(unusable: TileSet) -> Self {
        Self { unusable, clearance: Clearance::default(), rows: Rows::default() }
    }
}
