//! Fields of view and lines of sight.

use grid::{Layout, Tiles, choose};
use pyo3::prelude::*;
use sight::{Eye, Gaps, Sight, View};

use crate::arguments::{Int, Object, OrRaise};
use crate::arrays::{Array, mask_by, mask_of};
use crate::board::{Board, Keywords, unlocked};
use crate::positions::{integers, position};

/// A narrower view is over sooner than the interpreter's lock may take to come back.
const LONG_CALL_SIDE: usize = 128;

pub(crate) fn eye(
    layout: Layout,
    origin: &Object,
    radius: Option<Int>,
    in_steps: bool,
    cone: Option<&Object>,
) -> PyResult<Eye> {
    let radius = radius.map_or(Ok(Eye::FURTHEST), |radius| radius.amount("radius"))?;
    let eye = Eye::new(position(layout, origin, "origin")?, radius);
    let eye = if in_steps { eye.in_steps() } else { eye };
    let Some(cone) = cone else { return Ok(eye) };
    let [facing, width] = integers(cone, "cone", "two integers (facing, width)")?;
    Ok(eye.cone(layout.facing(facing.signed("facing")?), width.within("a cone's width", 0..=360)?))
}

pub(crate) fn gaps_named(name: Option<&str>) -> PyResult<Option<Gaps>> {
    let choices = [("open", Gaps::Open), ("shut", Gaps::Shut)];
    name.map(|name| choose("gaps", name, &choices)).transpose().or_raise()
}

pub(crate) fn sight_past<'a>(opaque: impl Into<Tiles<'a>>, gaps: Option<Gaps>) -> Sight<'a> {
    let sight = Sight::new().opaque(opaque);
    gaps.map_or(sight, |gaps| sight.gaps(gaps))
}

/// A boolean map of what is seen from `origin`, walls and the origin included.
///
/// A tile that is 0 in `transparent` hides what is behind it. `radius` gives a disc, or with
/// `in_steps` a square, diamond or hexagon. `cone` is `(facing, width)` in degrees, clockwise from
/// the right. `gaps` is "open" or "shut": whether sight slips through a diagonal wall. Sight is
/// mutual.
#[pyfunction]
#[pyo3(signature = (transparent, origin, radius=None, *, in_steps=false, cone=None, gaps=None, **shape))]
pub(crate) fn field_of_view<'py>(
    transparent: &Object<'py>,
    origin: &Object,
    radius: Option<Int>,
    in_steps: bool,
    cone: Option<&Object>,
    gaps: Option<&str>,
    shape: Option<&Keywords>,
) -> PyResult<Array<'py, bool>> {
    let (py, board) = (transparent.py(), Board::shaped(transparent, "transparent", shape)?);
    let (layout, cells, gaps) = (board.layout, board.map.flags()?, gaps_named(gaps)?);
    let eye = eye(layout, origin, radius, in_steps, cone)?;
    let side = radius.map_or(usize::MAX, |radius| (radius.0 as usize).saturating_mul(2));
    let view = |opaque: Tiles| View::new(layout.grid(), sight_past(opaque, gaps), eye);
    let look = || cells.with_zeros(side.saturating_mul(side), view);
    let view =
        if side < LONG_CALL_SIDE { look() } else { unlocked(py, layout, look) }.or_raise()?;
    if layout.is_plain() {
        return mask_by(py, layout, |flags| view.mark(flags).or_raise());
    }
    mask_of(py, layout, view.tiles())
}

/// Whether `target` is in the `field_of_view` from `origin`. It takes time for the one line.
#[pyfunction]
#[pyo3(signature = (transparent, origin, target, radius=None, *, in_steps=false, cone=None, gaps=None, **shape))]
pub(crate) fn sees(
    transparent: &Object,
    origin: &Object,
    target: &Object,
    radius: Option<Int>,
    in_steps: bool,
    cone: Option<&Object>,
    gaps: Option<&str>,
    shape: Option<&Keywords>,
) -> PyResult<bool> {
    let board = Board::shaped(transparent, "transparent", shape)?;
    let (layout, cells, gaps) = (board.layout, board.map.flags()?, gaps_named(gaps)?);
    let eye = eye(layout, origin, radius, in_steps, cone)?;
    let target = position(layout, target, "target")?;
    sight::sees(layout.grid(), sight_past(&|tile| cells.is_zero(tile), gaps), eye, target)
        .or_raise()
}
