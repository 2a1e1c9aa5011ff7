//! Maps as `NumPy` arrays, in and out.

use std::borrow::Cow;
use std::ops::BitOr;

use grid::{Layout, Pos, TileCosts, TileSet, Tiles};
use numpy::prelude::*;
use numpy::{Element, PyArray2, PyReadonlyArray2, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;

use crate::arguments::{Object, OrRaise, wrong_type, wrong_value};

/// An array of two dimensions.
pub(crate) type Array<'py, T> = Bound<'py, PyArray2<T>>;

/// Runs `$work` on whichever width of integer `$values` has.
macro_rules! on_any_width {
    ($values:expr, $slice:ident => $work:expr) => {
        match $values {
            Values::U8($slice) => $work,
            Values::U16($slice) => $work,
            Values::U32($slice) => $work,
            Values::U64($slice) => $work,
        }
    };
}

/// A caller's map of integers or booleans, which has not been read yet.
pub(crate) struct Unread<'py> {
    name: &'static str,
    array: Bound<'py, PyUntypedArray>,
}

/// That map, by rows, and viewed as unsigned.
pub(crate) struct Map<'py> {
    name: &'static str,
    layout: Layout,
    is_signed: bool,
    is_boolean: bool,
    held: Held<'py>,
}

enum Held<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    U16(PyReadonlyArray2<'py, u16>),
    U32(PyReadonlyArray2<'py, u32>),
    U64(PyReadonlyArray2<'py, u64>),
}

/// A borrow of a [`Map`] that needs no interpreter.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a> {
    name: &'static str,
    layout: Layout,
    is_signed: bool,
    is_boolean: bool,
    values: Values<'a>,
}

#[derive(Clone, Copy)]
enum Values<'a> {
    U8(&'a [u8]),
    U16(&'a [u16]),
    U32(&'a [u32]),
    U64(&'a [u64]),
}

/// Costs in the grid's order.
pub(crate) enum Costs<'a> {
    Bytes(&'a [u8]),
    Words(Cow<'a, [u16]>),
}

impl<'py> Unread<'py> {
    pub(crate) fn new(map: &Object<'py>, name: &'static str) -> PyResult<Self> {
        let array: Bound<PyUntypedArray> = match map.cast() {
            Ok(array) => Bound::clone(array),
            Err(_) => map.py().import("numpy")?.call_method1("asarray", (map,))?.cast_into()?,
        };
        refuse_masked(&array, name)?;
        let (dtype, dimensions) = (array.dtype(), array.ndim());
        if dimensions == 0 {
            return Err(wrong_type(name, "an array of 2 dimensions", map));
        }
        if !b"biu".contains(&dtype.kind()) {
            let cause = format!("{name} must hold integers or booleans, not {dtype}");
            return Err(PyTypeError::new_err(cause));
        }
        if dimensions != 2 {
            return Err(wrong_value(format!("{name} must have 2 dimensions, not {dimensions}")));
        }
        Ok(Self { name, array })
    }

    /// Its columns and rows.
    pub(crate) fn size(&self) -> (u32, u32) {
        let side = |axis: usize| self.array.shape()[axis].try_into().unwrap_or(u32::MAX);
        (side(1), side(0))
    }

    /// Copies it only if it is not stored row by row in this CPU's form.
    pub(crate) fn read(self, layout: Layout) -> PyResult<Map<'py>> {
        let ((columns, rows), Self { name, mut array }) = (self.size(), self);
        let shape = (layout.rows(), layout.columns());
        if (rows, columns) != shape {
            let found = (rows, columns);
            return Err(wrong_value(format!(
                "{name} must have the shape {shape:?}, not {found:?}"
            )));
        }
        let dtype = array.dtype();
        let is_native = dtype.is_native_byteorder() != Some(false);
        if !(array.is_c_contiguous() && array.is_aligned() && is_native) {
            let native = dtype.call_method1(intern!(array.py(), "newbyteorder"), ("=",))?;
            array =
                array.call_method1(intern!(array.py(), "astype"), (native, "C"))?.cast_into()?;
        }
        let held = match dtype.itemsize() {
            1 => Held::U8(view(&array)?),
            2 => Held::U16(view(&array)?),
            4 => Held::U32(view(&array)?),
            _ => Held::U64(view(&array)?),
        };
        let (is_signed, is_boolean) = (dtype.kind() == b'i', dtype.kind() == b'b');
        Ok(Map { name, layout, is_signed, is_boolean, held })
    }
}

/// An aligned array of two dimensions whose items are as large as the unsigned `T`, as one of those.
#[allow(unsafe_code, reason = "NumPy's own `view` takes a tenth of a small call")]
fn view<'py, T: Element + Into<u64>>(
    array: &Bound<'py, PyUntypedArray>,
) -> PyResult<PyReadonlyArray2<'py, T>> {
    if array.ndim() != 2 || array.dtype().itemsize() != size_of::<T>() || !array.is_aligned() {
        return Err(wrong_value("the array's own `astype` gave one of another kind"));
    }
    // SAFETY: the dimensions, size and alignment are right, and any bits are an unsigned integer.
    unsafe { array.cast_unchecked::<PyArray2<T>>() }.try_readonly().or_raise()
}

impl<'py> Map<'py> {
    /// A further map of a layout that is known.
    pub(crate) fn new(map: &Object<'py>, name: &'static str, layout: Layout) -> PyResult<Self> {
        Unread::new(map, name)?.read(layout)
    }

    pub(crate) fn cells(&self) -> PyResult<Cells<'_>> {
        let values = match &self.held {
            Held::U8(array) => Values::U8(array.as_slice()?),
            Held::U16(array) => Values::U16(array.as_slice()?),
            Held::U32(array) => Values::U32(array.as_slice()?),
            Held::U64(array) => Values::U64(array.as_slice()?),
        };
        let Self { name, layout, is_signed, is_boolean, .. } = *self;
        Ok(Cells { name, layout, is_signed, is_boolean, values })
    }

    /// The cells of a map in which only 0 matters, if all are in the range of costs.
    pub(crate) fn flags(&self) -> PyResult<Cells<'_>> {
        let cells = self.cells()?;
        on_any_width!(cells.values, values => cells.check(values, u16::MAX.into()))?;
        Ok(cells)
    }
}

impl<'a> Cells<'a> {
    pub(crate) fn costs(self) -> PyResult<Costs<'a>> {
        match self.values {
            Values::U8(bytes) if self.layout.is_plain() && !self.has_odd_truths(bytes) => {
                self.check(bytes, u16::MAX.into())?;
                Ok(Costs::Bytes(bytes))
            }
            _ => self.words().map(Costs::Words),
        }
    }

    /// The values in the grid's order, if all fit in 16 bits.
    pub(crate) fn words(self) -> PyResult<Cow<'a, [u16]>> {
        on_any_width!(self.values, values => self.check(values, u16::MAX.into()))?;
        self.arranged(match self.values {
            Values::U16(words) => Cow::Borrowed(words),
            Values::U8(bytes) if self.is_boolean => truths(bytes),
            _ => on_any_width!(self.values, all => all.iter().map(|&it| wide(it) as u16).collect()),
        })
    }

    /// The values in the grid's order, if all fit in 32 bits.
    pub(crate) fn scores(self) -> PyResult<Cow<'a, [u32]>> {
        on_any_width!(self.values, values => self.check(values, u32::MAX.into()))?;
        self.arranged(match self.values {
            Values::U32(scores) => Cow::Borrowed(scores),
            Values::U8(bytes) if self.is_boolean => truths(bytes),
            _ => on_any_width!(self.values, all => all.iter().map(|&it| wide(it) as u32).collect()),
        })
    }

    /// Whether a tile on the grid holds 0.
    #[inline]
    pub(crate) fn is_zero(self, tile: Pos) -> bool {
        on_any_width!(self.values, values => values[self.layout.own_index(tile)] == 0)
    }

    /// Lends `work` the tiles that hold 0, of which it may read about `wanted`.
    pub(crate) fn with_zeros<T>(self, wanted: usize, work: impl FnOnce(Tiles) -> T) -> T {
        // Going through all at once is about so much quicker, a tile, than asking about each.
        const GAIN: usize = 16;
        let is_plain = self.layout.is_plain();
        match self.values {
            Values::U8(bytes) if is_plain => work(Tiles::zeros(bytes)),
            _ if is_plain && self.layout.grid().area() / GAIN <= wanted => {
                let flags: Vec<_> =
                    on_any_width!(self.values, all => all.iter().map(|&it| it == 0).collect());
                work((&flags).into())
            }
            _ => work((&|tile| self.is_zero(tile)).into()),
        }
    }

    pub(crate) fn zeros(self) -> PyResult<TileSet> {
        let mut zeros = TileSet::new(self.layout.grid());
        self.with_zeros(usize::MAX, |tiles| zeros.assign(tiles)).or_raise()?;
        Ok(zeros)
    }

    /// Whether a boolean is stored as more than 1, as Pillow's are.
    fn has_odd_truths(self, bytes: &[u8]) -> bool {
        self.is_boolean && bytes.iter().fold(0, |bits, byte| bits | byte) > 1
    }

    fn arranged<T: Clone>(self, values: Cow<'a, [T]>) -> PyResult<Cow<'a, [T]>> {
        if self.layout.is_plain() {
            return Ok(values);
        }
        Ok(self.layout.to_grid(&values).or_raise()?.into_owned().into())
    }

    /// Checks that all values are from 0 to `most`, which is one less than a power of two.
    fn check<T>(self, values: &[T], most: u64) -> PyResult<()>
    where
        T: Copy + Default + BitOr<Output = T> + Into<u64>,
    {
        let spare_bits = 64 - 8 * size_of::<T>();
        let allowed = most.min(u64::MAX >> spare_bits >> u8::from(self.is_signed));
        let all_bits = || values.iter().fold(T::default(), |bits, &value| bits | value).into();
        if allowed == u64::MAX >> spare_bits || all_bits() <= allowed {
            return Ok(());
        }
        let mut values = values.iter().map(|&value| wide(value)).enumerate();
        let (at, value) = values.find(|&(_, value)| value > allowed).unwrap_or_default();
        let signed = (value << spare_bits) as i64 >> spare_bits;
        let value = if self.is_signed { i128::from(signed) } else { value.into() };
        let (name, columns) = (self.name, self.layout.columns() as usize);
        let (y, x) = (at / columns, at % columns);
        Err(wrong_value(format!("{name}[{y}, {x}] must be from 0 to {most}, not {value}")))
    }
}

fn truths<T: Clone + From<bool>>(bytes: &[u8]) -> Cow<'static, [T]> {
    bytes.iter().map(|&byte| (byte != 0).into()).collect()
}

/// Refuses a masked array, whose data would be read without its mask.
pub(crate) fn refuse_masked(array: &Bound<PyUntypedArray>, name: &str) -> PyResult<()> {
    let masked = || array.py().import("numpy.ma")?.getattr("MaskedArray");
    if array.is_exact_instance_of::<PyUntypedArray>() || !array.is_instance(&masked()?)? {
        return Ok(());
    }
    let cause = format!("{name} is a masked array, whose mask is not read; pass its `filled(0)`");
    Err(PyTypeError::new_err(cause))
}

fn wide(value: impl Into<u64>) -> u64 {
    value.into()
}

impl<'a> From<&'a Costs<'_>> for TileCosts<'a> {
    fn from(costs: &'a Costs) -> Self {
        match costs {
            Costs::Bytes(bytes) => (*bytes).into(),
            Costs::Words(words) => (&**words).into(),
        }
    }
}

/// An array of `values`, which are in the grid's order. It takes over their memory.
pub(crate) fn array_of<T: Element + Clone>(
    py: Python<'_>,
    layout: Layout,
    values: Vec<T>,
) -> PyResult<Array<'_, T>> {
    let shape = (layout.rows() as usize, layout.columns() as usize);
    let values = numpy::ndarray::Array2::from_shape_vec(shape, layout.from_grid(values));
    Ok(values.or_raise()?.into_pyarray(py))
}

/// An array that is true at `tiles`.
pub(crate) fn mask_of(
    py: Python<'_>,
    layout: Layout,
    tiles: impl Iterator<Item = Pos>,
) -> PyResult<Array<'_, bool>> {
    mask_by(py, layout, |flags| {
        tiles.for_each(|tile| flags[layout.own_index(tile)] = true);
        Ok(())
    })
}

/// An array that is false but where `fill` sets it.
pub(crate) fn mask_by(
    py: Python<'_>,
    layout: Layout,
    fill: impl FnOnce(&mut [bool]) -> PyResult<()>,
) -> PyResult<Array<'_, bool>> {
    let mask = PyArray2::zeros(py, (layout.rows() as usize, layout.columns() as usize), false);
    fill(mask.readwrite().as_slice_mut()?)?;
    Ok(mask)
}
