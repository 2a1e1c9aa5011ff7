use alloc::vec::Vec;
use core::fmt;

use crate::{Grid, GridError, Layer, Pos};

/// A cost for each tile. Converts from a borrowed slice, array, `Vec` or [`Layer`] of `u8` or `u16`,
/// row by row, and from a `&|pos: Pos| -> u16`.
#[derive(Clone, Copy)]
pub struct TileCosts<'a>(Form<'a>);

#[derive(Clone, Copy)]
enum Form<'a> {
    Bytes(&'a [u8]),
    Words(&'a [u16]),
    Lookup(&'a dyn Fn(Pos) -> u16),
}

impl TileCosts<'_> {
    /// Appends the cost of each tile of `grid` to `costs`, row by row.
    ///
    /// # Errors
    /// Unless there is one cost for each tile. Nothing is then appended.
    #[doc(hidden)]
    pub fn append_to(self, costs: &mut Vec<u16>, grid: Grid) -> Result<(), GridError> {
        self.check(grid)?;
        match self.0 {
            Form::Bytes(given) => costs.extend(given.iter().map(|&cost| u16::from(cost))),
            Form::Words(given) => costs.extend_from_slice(given),
            Form::Lookup(cost) => costs.extend(grid.tiles().map(cost)),
        }
        Ok(())
    }

    pub(crate) const fn check(self, grid: Grid) -> Result<(), GridError> {
        match self.0 {
            Form::Bytes(given) => grid.check_length(given.len()),
            Form::Words(given) => grid.check_length(given.len()),
            Form::Lookup(_) => Ok(()),
        }
    }

    /// The cost of `tile`, which lies on a `grid` that has passed [`check`](Self::check).
    #[inline]
    pub(crate) fn get(self, grid: Grid, tile: Pos) -> u16 {
        match self.0 {
            Form::Bytes(given) => given[grid.index_on_map(tile)].into(),
            Form::Words(given) => given[grid.index_on_map(tile)],
            Form::Lookup(cost) => cost(tile),
        }
    }

    /// Fills `costs` with those of a row's tiles from `first` on.
    #[inline]
    pub(crate) fn run(self, grid: Grid, first: Pos, costs: &mut [u16]) {
        let index = grid.index_on_map(first);
        match self.0 {
            Form::Bytes(given) => {
                let given = &given[index..][..costs.len()];
                costs.iter_mut().zip(given).for_each(|(cost, &given)| *cost = given.into());
            }
            Form::Words(given) => costs.copy_from_slice(&given[index..][..costs.len()]),
            Form::Lookup(lookup) => {
                costs
                    .iter_mut()
                    .zip(first.x..)
                    .for_each(|(it, x)| *it = lookup(Pos::new(x, first.y)));
            }
        }
    }

    pub(crate) const fn is_closure(self) -> bool {
        matches!(self.0, Form::Lookup(_))
    }
}

impl fmt::Debug for TileCosts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileCosts").finish_non_exhaustive()
    }
}

macro_rules! costs_of {
    ($cost:ty, $form:path) => {
        costs_of!(@[] [$cost], $form, as_ref);
        costs_of!(@[const N: usize] [$cost; N], $form, as_slice);
        costs_of!(@[] Vec<$cost>, $form, as_slice);
        costs_of!(@[] Layer<$cost>, $form, as_slice);
    };
    (@[$($generics:tt)*] $costs:ty, $form:path, $slice:ident) => {
        impl<'a, $($generics)*> From<&'a $costs> for TileCosts<'a> {
            fn from(costs: &'a $costs) -> Self {
                Self($form(costs.$slice()))
            }
        }
    };
}

costs_of!(u8, Form::Bytes);
costs_of!(u16, Form::Words);

impl<'a, F: Fn(Pos) -> u16> From<&'a F> for TileCosts<'a> {
    fn from(cost: &'a F) -> Self {
        Self(Form::Lookup(cost))
    }
}
