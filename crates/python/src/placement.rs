//! Where a building can stand, and where best.

use grid::{Distances, Layout, Pos, Rect};
use imap::{Footprint, Imap};
use pyo3::prelude::*;
use regions::Cuts;

use crate::arguments::{Int, Object, OrRaise, each, wrong_type};
use crate::arrays::{Array, Map, mask_of};
use crate::board::{Board, Keywords, StepCosts, unlocked};
use crate::positions::{Pair, integers};

/// A boolean map of every top left tile at which a building of `size`, `(width, height)`, covers no
/// tile that is 0 in `buildable`.
#[pyfunction]
#[pyo3(signature = (buildable, size, **shape))]
pub(crate) fn origins<'py>(
    buildable: &Object<'py>,
    size: &Object,
    shape: Option<&Keywords>,
) -> PyResult<Array<'py, bool>> {
    let (py, board) = (buildable.py(), Board::shaped(buildable, "buildable", shape)?);
    let (layout, cells, footprint) =
        (board.layout, board.map.flags()?, footprint(board.layout, size)?);
    let mut imap = Imap::from(unlocked(py, layout, || cells.zeros())?);
    mask_of(py, layout, imap.origins(footprint).map(|at| top_left(layout, footprint.at(at))))
}

/// The top left tile of the best place for a building of `size`, or `None` if there is none.
///
/// `layers` is a list of `(map, weight)`, such as of distances or influence. The lowest weighted sum
/// over the building's corners wins, so a negative weight repels, and `UNREACHABLE` rules a place
/// out. With `keep_open`, a map of costs, no place is taken that would cut a way on it.
#[pyfunction]
#[pyo3(signature = (buildable, size, layers=None, *, keep_open=None, **rules))]
pub(crate) fn place(
    buildable: &Object,
    size: &Object,
    layers: Option<&Object>,
    keep_open: Option<&Object>,
    rules: Option<&Keywords>,
) -> PyResult<Option<Pair>> {
    let board = Board::ruled(buildable, "buildable", StepCosts::USUAL, rules)?;
    let (layout, cells, rules) = (board.layout, board.map.flags()?, &board.rules);
    let footprint = footprint(layout, size)?;
    let layers =
        layers.map_or(Ok(Vec::new()), |all| each(all, "layers", |it| layer(layout, it)))?;
    let scores = layers.iter().map(|(map, weight)| Ok((map.cells()?.scores()?, *weight)));
    let scores: Vec<_> = scores.collect::<PyResult<_>>()?;
    let keep_open = keep_open.map(|costs| Map::new(costs, "keep_open", layout)).transpose()?;
    let ways = keep_open.as_ref().map(|map| map.cells()?.costs()).transpose()?;

    unlocked(buildable.py(), layout, || {
        let layers: Vec<_> =
            scores.iter().map(|(it, weight)| (Distances::U32(it), *weight)).collect();
        let mut imap = Imap::from(cells.zeros()?);
        let best = match &ways {
            None => imap.place(footprint, &layers),
            Some(costs) => {
                let mut cuts = Cuts::new(layout.grid(), rules.movement(costs)).or_raise()?;
                imap.place_where(footprint, &layers, |area| !cuts.would_cut(area))
            }
        };
        let best = best.or_raise()?.map(|place| top_left(layout, footprint.at(place.origin)));
        Ok(best.map(|tile| layout.column_row(tile)))
    })
}

fn footprint(layout: Layout, size: &Object) -> PyResult<Footprint> {
    let sides = integers(size, "size", "two integers (width, height)")?;
    let [width, height] = sides.map(|side| side.within("a side", 1..=i32::MAX as u32));
    let on_grid = layout.rect(Rect::new(Pos::new(0, 0), width?, height?));
    Ok(Footprint::new(on_grid.width, on_grid.height))
}

/// The tile of `area` that the caller sees at its top left.
fn top_left(layout: Layout, area: Rect) -> Pos {
    let Pos { x, y } = layout.own_rect(area).origin;
    layout.locate(x, y).unwrap_or(area.origin)
}

fn layer<'py>(layout: Layout, layer: &Object<'py>) -> PyResult<(Map<'py>, i32)> {
    let parts: Result<[Object; 2], _> = layer.extract();
    let [map, weight] = parts.map_err(|_| wrong_type("each of layers", "(map, weight)", layer))?;
    Ok((Map::new(&map, "layer", layout)?, weight.extract::<Int>()?.signed("a weight")?))
}
