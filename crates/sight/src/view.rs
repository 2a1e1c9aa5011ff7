use alloc::vec::Vec;
use core::fmt;

use grid::span::Span;
use grid::{Grid, GridError, Pos, TileSet};

use crate::cone::Cone;
use crate::eye::Eye;
use crate::line::Tracer;
use crate::outline::Outline;
use crate::range::Range;
use crate::rules::Sight;
use crate::sector::Scene;
use crate::shadows::Beam;
use crate::window::Window;

/// A field of view: the tiles that one eye sees, its own and opaque ones included. It borrows nothing,
/// and takes a bit for each tile within the radius.
///
/// It prints as a picture of the map, with `#` for each tile that is seen.
#[derive(Clone)]
pub struct View {
    grid: Grid,
    pub(crate) window: Window,
    beams: Vec<Beam>,
    outline: Outline,
}

impl View {
    /// What `eye` sees, which may be a plain [`Pos`].
    ///
    /// # Errors
    /// If the eye is off the map, or the opaque tiles are not of `grid`.
    pub fn new(grid: Grid, sight: Sight, eye: impl Into<Eye>) -> Result<Self, GridError> {
        let mut view = Self::empty(grid);
        view.update(sight, eye)?;
        Ok(view)
    }

    /// A view of nothing, to [`update`](Self::update).
    pub fn empty(grid: Grid) -> Self {
        Self { grid, window: Window::default(), beams: Vec::new(), outline: Outline::default() }
    }

    /// Looks anew, in the same buffers.
    ///
    /// # Errors
    /// As for [`new`](Self::new). The view is then as it was.
    #[inline]
    pub fn update(&mut self, sight: Sight, eye: impl Into<Eye>) -> Result<(), GridError> {
        self.look(&sight, eye.into())
    }

    /// The shape of the map.
    #[inline]
    pub const fn grid(&self) -> Grid {
        self.grid
    }

    /// Whether the tile at `pos`, wrapped, is seen.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        let Self { grid, window, .. } = self;
        grid.normalize(pos).is_some_and(|tile| window.contains(window.first_lap(*grid, tile)))
    }

    /// Each tile once that is seen, wrapped, row by row from the top left of the view.
    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = Pos> + Clone {
        self.window.iter().filter_map(|pos| self.grid.normalize(pos))
    }

    /// Sets the flag of each tile that is seen, in `flags` for the whole map, row by row. The others
    /// stay as they are. It is several times quicker than going through the [`tiles`](Self::tiles).
    ///
    /// # Errors
    /// Unless there is one flag for each tile.
    pub fn mark(&self, flags: &mut [bool]) -> Result<(), GridError> {
        self.grid.check_length(flags.len())?;
        if self.window.crosses_a_seam(self.grid) {
            self.tiles().filter_map(|pos| self.grid.index(pos)).for_each(|tile| flags[tile] = true);
        } else {
            self.window.mark(flags, self.grid.width() as usize);
        }
        Ok(())
    }

    /// How many tiles are seen.
    pub fn count(&self) -> usize {
        self.window.len()
    }

    pub(crate) fn look(&mut self, sight: &Sight, eye: Eye) -> Result<(), GridError> {
        let (grid, topology) = (self.grid, self.grid.topology());
        sight.opaque.check(grid)?;
        let range = Range::new(grid, eye)?;
        self.window.reset(range.bounds());
        Scene { grid, sight, window: &mut self.window }.light(range.centre, &mut self.beams);
        self.outline.trim(&mut self.window, range);

        let span = |pos| Span::between(topology, range.centre, pos);
        if let Some(cone) = eye.cone.map(|cone| Cone::new(topology, cone)) {
            self.window.retain(|pos| cone.holds(span(pos)));
        }
        if sight.has_more_than_tiles() {
            self.window.retain(|pos| Tracer { grid, sight }.sees(range.centre, span(pos)));
        }
        self.window.fold(grid);
        Ok(())
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.tiles()).finish()
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        TileSet::from_tiles(self.grid, self.tiles()).fmt(f)
    }
}
