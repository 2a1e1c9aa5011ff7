//! Fog of war.

use grid::{Layout, Rect, Rules, Terrain};
use pyo3::prelude::*;
use sight::Gaps;

use crate::arguments::{Int, Object, OrRaise};
use crate::arrays::{Array, Cells, Map, mask_of};
use crate::board::{Board, Keywords, unlocked};
use crate::positions::{Pair, area, positions};
use crate::view::{eye, gaps_named, sight_past};

/// A team's fog of war: what its watchers see now, and what they have seen.
///
/// It keeps a copy of `transparent`. A move takes time for one view.
#[pyclass(module = "margrave")]
pub(crate) struct Fog {
    /// 0 where it is opaque, and else 1.
    clear: Terrain,
    gaps: Option<Gaps>,
    fog: sight::Fog,
}

#[pymethods]
impl Fog {
    #[new]
    #[pyo3(signature = (transparent, *, gaps=None, **shape))]
    fn new(transparent: &Object, gaps: Option<&str>, shape: Option<&Keywords>) -> PyResult<Self> {
        let Board { layout, map, .. } = Board::shaped(transparent, "transparent", shape)?;
        let clear =
            Terrain::new(layout, flags(layout, map.flags()?), Rules::default()).or_raise()?;
        Ok(Self { clear, gaps: gaps_named(gaps)?, fog: sight::Fog::new(layout.grid()) })
    }

    /// Has the watcher `id`, an integer of your choice, look as in `field_of_view`.
    ///
    /// If it was watching already it stops seeing what it saw, so this is also how it moves.
    #[pyo3(signature = (id, origin, radius=None, *, in_steps=false, cone=None))]
    fn watch(
        &mut self,
        id: Int,
        origin: &Object,
        radius: Option<Int>,
        in_steps: bool,
        cone: Option<&Object>,
    ) -> PyResult<()> {
        let eye = eye(self.clear.layout(), origin, radius, in_steps, cone)?;
        let is_opaque = |tile| self.clear.is_barred(tile);
        self.fog.watch(id.id(), eye, sight_past(&is_opaque, self.gaps)).or_raise()
    }

    /// Takes the watcher `id` away, and says whether there was one.
    fn remove(&mut self, id: Int) -> bool {
        self.fog.remove(id.id())
    }

    /// A boolean map of what is seen now.
    fn visible<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        mask_of(py, self.clear.layout(), self.fog.visible().iter())
    }

    /// A boolean map of what is seen now or was seen before.
    fn explored<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        mask_of(py, self.clear.layout(), self.fog.explored().iter())
    }

    /// Makes `tiles` explored, as when a game is loaded: positions, or a boolean map.
    fn reveal(&mut self, tiles: &Object) -> PyResult<()> {
        self.fog.reveal(&positions(self.clear.layout(), tiles, "tiles")?).or_raise()
    }

    /// The tiles that were first explored since this was last called.
    fn take_revealed(&mut self) -> Vec<Pair> {
        let tiles = self.fog.revealed().map(|tile| self.clear.layout().column_row(tile)).collect();
        self.fog.clear_changes();
        tiles
    }

    /// Opens or shuts `area`, which is `(x, y, width, height)` or one position.
    fn set_transparent(&mut self, area: &Object, transparent: &Object) -> PyResult<()> {
        let area = self::area(self.clear.layout(), area)?;
        self.clear.set_cost(area, transparent.is_truthy()?.into());
        self.follow(area)
    }

    /// Takes in the whole map anew. Watchers near what differs look again.
    fn update(&mut self, transparent: &Object) -> PyResult<()> {
        let layout = self.clear.layout();
        let map = Map::new(transparent, "transparent", layout)?;
        let cells = map.flags()?;
        unlocked(transparent.py(), layout, || {
            let areas = self.clear.replace(&flags(layout, cells)).or_raise()?;
            areas.into_iter().try_for_each(|area| self.follow(area))
        })
    }
}

impl Fog {
    fn follow(&mut self, area: Rect) -> PyResult<()> {
        let is_opaque = |tile| self.clear.is_barred(tile);
        self.fog.update(area, sight_past(&is_opaque, self.gaps)).or_raise()
    }
}

fn flags(layout: Layout, cells: Cells) -> Vec<u16> {
    layout.grid().tiles().map(|tile| (!cells.is_zero(tile)).into()).collect()
}
