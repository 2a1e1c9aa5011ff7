use grid::{Clearance, Distances, Grid, GridError, Pos, Rect, TileSet, Tiles};

use crate::Footprint;
use crate::corners::Corners;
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

/// Where a footprint stands best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place<S = i64> {
    /// Its top left tile.
    pub origin: Pos,
    /// Its score; no other place has a lower one.
    pub score: S,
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

    /// Blocks `building`, the room that it needs to grow to `largest`, and `padding` tiles around.
    pub fn reserve(&mut self, building: Rect, largest: Footprint, padding: u32) {
        self.block(building.padded(padding));
        self.block(largest.centred_on(building).padded(padding));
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

    /// The fitting place with the lowest weighted sum of `layers` over its four corners; of equal
    /// ones, the first row by row. A negative weight repels.
    ///
    /// The corners are the origin and the tiles a whole width to its right, a whole height below,
    /// and both. They wrap at a seam and stop at the last tile of any other edge. A place is never
    /// chosen if any layer lacks a value at any corner, whatever its weight.
    ///
    /// # Errors
    /// Unless each layer has one value for each tile.
    pub fn best(
        &mut self,
        footprint: Footprint,
        layers: &[(Distances, i32)],
    ) -> Result<Option<Place>, GridError> {
        let grid = self.unusable.grid();
        layers.iter().try_for_each(|(layer, _)| grid.check_length(layer.iter().len()))?;
        self.clearance.measure(&self.unusable, footprint.width, footprint.height);
        let corners = Corners { grid, footprint, layers };
        let origin = self.rows.best_origin(&corners, &self.clearance);
        Ok(origin
            .map_or_else(|| corners.best(self.clearance.origins()), |origin| corners.place(origin)))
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
}

/// An imap on which these tiles are unusable.
impl From<TileSet> for Imap {
    fn from(unusable: TileSet) -> Self {
        Self { unusable, clearance: Clearance::default(), rows: Rows::default() }
    }
}
