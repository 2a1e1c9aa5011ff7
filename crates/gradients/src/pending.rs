use grid::Grid;

use crate::kernel::{Halt, Progress, Work};
use crate::{Error, Field, Options, Sources};

/// A field that is computed a slice at a time, so that no turn waits for all of it. The result is
/// that of [`Field::compute`].
///
/// ```
/// use gradients::{Field, Grid, Options, Pending, Pos, Topology, Wrap};
///
/// let (grid, home) = (Grid::new(200, 200, Topology::Hex, Wrap::X)?, Pos::new(9, 9));
/// let mut pending = Pending::new(grid, home, Options::new())?;
/// while pending.advance(100)?.is_none() {
///     // The rest of a turn.
/// }
/// assert_eq!(pending.finish()?, Field::compute(grid, home, Options::new())?);
/// # Ok::<(), gradients::Error>(())
/// ```
#[derive(Debug)]
pub struct Pending {
    field: Field,
    has_overflowed: bool,
}

impl Pending {
    /// Copies the inputs and clears the field, which is all the work that is not counted.
    ///
    /// # Errors
    /// If an input does not suit `grid`, or an option is out of range.
    pub fn new<'a>(
        grid: Grid,
        sources: impl Into<Sources<'a>>,
        options: Options,
    ) -> Result<Self, Error> {
        Self::reusing(Field::new(grid), sources, options)
    }

    /// As [`new`](Self::new), on the grid and in the memory of a field that has served its turn.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn reusing<'a>(
        field: Field,
        sources: impl Into<Sources<'a>>,
        options: Options,
    ) -> Result<Self, Error> {
        Self::begin(field, sources.into(), options)
    }

    fn begin(mut field: Field, sources: Sources, options: Options) -> Result<Self, Error> {
        field.with_scratch(|field, scratch| {
            field.swap_inputs(sources, options, scratch)?;
            scratch.kernels.begin_slices(&mut field.job());
            Ok::<_, Error>(())
        })?;
        Ok(Self { field, has_overflowed: false })
    }

    /// Does about `work` units of work, and gives the field if it is complete.
    ///
    /// A unit is the time to visit one tile by itself, some 25 ns; vectors get through many tiles in
    /// that time. The count is the same on every CPU. A slice may run over by what it takes the
    /// whole front to advance 4 steps.
    ///
    /// # Errors
    /// If a distance overflows. Every later call says so too.
    pub fn advance(&mut self, work: u32) -> Result<Option<&Field>, Error> {
        Ok((self.resume(Work::new(work.into()))? == Progress::Done).then_some(&self.field))
    }

    /// Does whatever work is left, and gives the field.
    ///
    /// # Errors
    /// If a distance overflows.
    pub fn finish(mut self) -> Result<Field, Error> {
        self.resume(Work::ENDLESS)?;
        Ok(self.field)
    }

    fn resume(&mut self, work: Work) -> Result<Progress, Error> {
        let outcome = if self.has_overflowed {
            Err(Halt)
        } else {
            self.field.with_scratch(|field, scratch| scratch.kernels.resume(&mut field.job(), work))
        };
        self.has_overflowed = outcome.is_err();
        outcome.map_err(|Halt| Error::Overflow)
    }
}
