//! Numbers from Python, and errors for it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;

/// Any Python object.
pub(crate) type Object<'py> = Bound<'py, PyAny>;

/// An integer argument. One that is too large raises `ValueError`, as any wrong value does.
#[derive(Clone, Copy)]
pub(crate) struct Int(pub(crate) i64);

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        object.extract().map(Self).map_err(|error: PyErr| {
            if error.is_instance_of::<PyOverflowError>(object.py()) {
                return wrong_value("an integer does not fit in 64 bits");
            }
            error
        })
    }
}

impl Int {
    pub(crate) fn within<T>(self, name: &str, range: RangeInclusive<T>) -> PyResult<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        T::try_from(self.0).ok().filter(|value| range.contains(value)).ok_or_else(|| {
            let (least, most) = (range.start(), range.end());
            wrong_value(format!("{name} must be from {least} to {most}, not {}", self.0))
        })
    }

    pub(crate) fn amount(self, name: &str) -> PyResult<u32> {
        self.within(name, 0..=u32::MAX)
    }

    pub(crate) fn signed(self, name: &str) -> PyResult<i32> {
        self.within(name, i32::MIN..=i32::MAX)
    }

    pub(crate) fn cost(self) -> PyResult<u16> {
        self.within("a cost", 0..=u16::MAX)
    }

    pub(crate) const fn id(self) -> u64 {
        self.0 as u64
    }
}

/// Each of `items`, which is any iterable, as `convert` makes it.
pub(crate) fn each<'py, T>(
    items: &Object<'py>,
    name: &str,
    mut convert: impl FnMut(&Object<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let items = items.try_iter().map_err(|_| wrong_type(name, "an iterable", items))?;
    items.map(|item| convert(&item?)).collect()
}

pub(crate) fn wrong_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(crate) fn wrong_type(name: &str, expected: &str, found: &Object) -> PyErr {
    let found: String = format!("{found:?}").chars().take(60).collect();
    PyTypeError::new_err(format!("{name} must be {expected}, not {found}"))
}

pub(crate) trait OrRaise<T> {
    /// Turns what an algorithm refuses into a `ValueError`.
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: std::error::Error> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(wrong_value)
    }
}
