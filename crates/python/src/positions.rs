//! Positions and areas, between the caller's columns and rows and the grid.

use grid::{Layout, Pos, Rect};
use numpy::prelude::*;
use numpy::{Element, PyArray2, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::arguments::{Int, Object, OrRaise, each, wrong_type};
use crate::arrays::{Map, refuse_masked};

/// A position as Python gets it.
pub(crate) type Pair = (i32, i32);

/// The `N` integers of a tuple, list or array.
pub(crate) fn integers<const N: usize>(
    object: &Object,
    name: &str,
    form: &str,
) -> PyResult<[Int; N]> {
    let mismatch = || wrong_type(name, form, object);
    let is_sequence = object.is_instance_of::<PyTuple>()
        || object.is_instance_of::<PyList>()
        || object.is_instance_of::<PyUntypedArray>();
    if !is_sequence || object.len().ok() != Some(N) {
        return Err(mismatch());
    }
    let mut integers = [Int(0); N];
    for (at, integer) in integers.iter_mut().enumerate() {
        *integer = object.get_item(at)?.extract().map_err(|error: PyErr| {
            if error.is_instance_of::<PyTypeError>(object.py()) { mismatch() } else { error }
        })?;
    }
    Ok(integers)
}

fn locate(layout: Layout, x: Int, y: Int) -> PyResult<Pos> {
    layout.locate(x.signed("x")?, y.signed("y")?).or_raise()
}

pub(crate) fn position(layout: Layout, object: &Object, name: &str) -> PyResult<Pos> {
    let [x, y] = integers(object, name, "two integers (x, y)")?;
    locate(layout, x, y)
}

/// One position, any iterable of them, or a boolean map that is true at them.
pub(crate) fn positions(layout: Layout, object: &Object, name: &'static str) -> PyResult<Vec<Pos>> {
    if let Ok(array) = object.cast::<PyUntypedArray>() {
        refuse_masked(array, name)?;
        if array.dtype().kind() == b'b' {
            let map = Map::new(object, name, layout)?;
            let cells = map.cells()?;
            return Ok(layout.grid().tiles().filter(|&tile| !cells.is_zero(tile)).collect());
        }
        if let Some(rows) = rows::<i32>(layout, array).or_else(|| rows::<i64>(layout, array)) {
            return rows;
        }
        let shape = [layout.rows() as usize, layout.columns() as usize];
        if array.shape() == shape && layout.columns() != 2 {
            let dtype = array.dtype();
            return Err(PyTypeError::new_err(format!(
                "{name} is a map of {dtype}, but a mask is a boolean array; pass `array != 0`"
            )));
        }
    }
    if is_pair_of_arrays(object) {
        return Err(PyTypeError::new_err(format!(
            "{name} is a tuple of two arrays, as `np.where` gives, which is ambiguous; \
             pass the mask itself, or a list of positions"
        )));
    }
    if object.get_item(0).is_ok_and(|first| first.extract::<f64>().is_ok()) {
        return Ok(vec![position(layout, object, name)?]);
    }
    let name_of_one = format!("each of {name}");
    each(object, name, |item| position(layout, item, &name_of_one))
}

/// Such a tuple may be two positions, or the rows and the columns of any number.
fn is_pair_of_arrays(object: &Object) -> bool {
    let is_flat = |item: Object| item.cast::<PyUntypedArray>().is_ok_and(|it| it.ndim() == 1);
    object.cast::<PyTuple>().is_ok_and(|tuple| tuple.len() == 2 && tuple.iter().all(is_flat))
}

/// The quick way through an array of `T` with two columns, if it is one.
fn rows<T: Element + Copy + Into<i64>>(
    layout: Layout,
    array: &Bound<PyUntypedArray>,
) -> Option<PyResult<Vec<Pos>>> {
    let is_fit = array.shape().get(1) == Some(&2) && array.is_c_contiguous() && array.is_aligned();
    let array = array.cast::<PyArray2<T>>().ok().filter(|_| is_fit)?.try_readonly().ok()?;
    let rows = array.as_slice().ok()?.as_chunks().0.iter();
    Some(rows.map(|&[x, y]| locate(layout, Int(x.into()), Int(y.into()))).collect())
}

/// `(x, y, width, height)`, which may hang over the rim, or a position for one tile.
pub(crate) fn area(layout: Layout, object: &Object) -> PyResult<Rect> {
    if object.len().ok() == Some(2) {
        return Ok(Rect::square(position(layout, object, "area")?, 1));
    }
    let [x, y, width, height] = integers(object, "area", "(x, y, width, height) or (x, y)")?;
    let origin = Pos::new(x.signed("x")?, y.signed("y")?);
    let side = |side: Int, name| side.within(name, 1..=i32::MAX as u32);
    Ok(layout.rect(Rect::new(origin, side(width, "width")?, side(height, "height")?)))
}

pub(crate) fn pairs(layout: Layout, tiles: &[Pos]) -> Vec<Pair> {
    tiles.iter().map(|&tile| layout.column_row(tile)).collect()
}
