use alloc::{boxed::Box, string::ToString};
use core::{fmt, mem};

use grid::{Clearance, Distances, Grid, Layer, Pos};

use crate::cells::{Cell, Cells};
use crate::kernel::{Halt, Job, Kernels, Stale};
use crate::map::Map;
use crate::seeds::Seeds;
use crate::{Error, Options, Sources};

/// The distance from every tile to the nearest source.
///
/// A field keeps a copy of its sources and options, so it borrows nothing. Two fields are equal if
/// they have the same value on every tile. It prints as a picture, with `.` where there is no value.
///
/// With the `serde` feature a field is stored as its inputs, about two bits a tile without terrain,
/// and computed again when it is loaded.
pub struct Field {
    pub(crate) map: Map,
    pub(crate) seeds: Seeds,
    /// The sources as given, if `seeds` are the positions at which a large unit reaches them.
    pub(crate) goals: Option<Box<Seeds>>,
    pub(crate) cells: Cells,
    /// Absent until it is needed; a cache lends its own.
    pub(crate) scratch: Option<Box<Scratch>>,
}

/// Working memory, whose contents mean nothing between calls.
pub(crate) struct Scratch {
    /// New inputs are checked and compared here before they replace the old.
    map: Map,
    pub(crate) seeds: Seeds,
    clearance: Clearance,
    pub(crate) kernels: Kernels,
}

impl Scratch {
    pub(crate) fn new(grid: Grid) -> Box<Self> {
        let (map, seeds) = (Map::new(grid), Seeds::new(grid));
        Box::new(Self { map, seeds, clearance: Clearance::default(), kernels: Kernels::default() })
    }
}

impl Field {
    /// A field without sources or obstacles, to fill with [`update`](Self::update).
    pub fn new(grid: Grid) -> Self {
        let (map, seeds, cells) = (Map::new(grid), Seeds::new(grid), Cells::new(grid.area()));
        Self { map, seeds, goals: None, cells, scratch: None }
    }

    /// The field of `sources`.
    ///
    /// # Errors
    /// If an input does not suit `grid`, an option is out of range, or a distance overflows.
    pub fn compute<'a>(
        grid: Grid,
        sources: impl Into<Sources<'a>>,
        options: Options,
    ) -> Result<Self, Error> {
        let mut field = Self::new(grid);
        field.update(sources, options)?;
        Ok(field)
    }

    /// Replaces the sources and all options. They are compared with the last ones: the field is
    /// repaired if few tiles differ, and computed afresh if not.
    ///
    /// # Errors
    /// As for [`compute`](Self::compute).
    pub fn update<'a>(
        &mut self,
        sources: impl Into<Sources<'a>>,
        options: Options,
    ) -> Result<(), Error> {
        self.replace_inputs(sources.into(), options)
    }

    /// Computes the field afresh from other sources, with the options that it has.
    ///
    /// # Errors
    /// If the sources do not suit the grid, or a distance overflows.
    pub fn recompute<'a>(&mut self, sources: impl Into<Sources<'a>>) -> Result<(), Error> {
        self.replace_sources(sources.into())
    }

    fn replace_inputs(&mut self, sources: Sources, options: Options) -> Result<(), Error> {
        self.with_scratch(|field, scratch| {
            field.swap_inputs(sources, options, scratch)?;
            let outcome = scratch.kernels.catch_up(&mut field.job(), &scratch.map, &scratch.seeds);
            field.conclude(outcome)
        })
    }

    fn replace_sources(&mut self, sources: Sources) -> Result<(), Error> {
        self.with_scratch(|field, Scratch { seeds, kernels, .. }| {
            seeds.load(sources)?;
            field.swap_seeds(seeds);
            let outcome = kernels.compute(&mut field.job(), Stale::Around(seeds));
            field.conclude(outcome)
        })
    }

    /// Takes new inputs if they are sound, and leaves the old ones in `scratch`.
    pub(crate) fn swap_inputs(
        &mut self,
        sources: Sources,
        options: Options,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        scratch.seeds.load(sources)?;
        scratch.map.load(options, &mut scratch.clearance)?;
        mem::swap(&mut self.map, &mut scratch.map);
        self.swap_seeds(&mut scratch.seeds);
        Ok(())
    }

    fn swap_seeds(&mut self, seeds: &mut Seeds) {
        mem::swap(&mut self.seeds, seeds);
        if self.map.has_arrivals() {
            let goals = self.goals.get_or_insert_with(|| Box::new(Seeds::new(self.map.grid())));
            mem::swap(&mut **goals, &mut self.seeds);
            self.map.with_moves(|moves| self.seeds.load_arrivals(goals, moves));
        } else {
            self.goals = None;
        }
    }

    pub(crate) fn job(&mut self) -> Job<'_> {
        Job { map: &self.map, seeds: &self.seeds, cells: &mut self.cells }
    }

    /// Empties the field if the kernels gave up, which they do only for an overflow.
    pub(crate) fn conclude<T>(&mut self, outcome: Result<T, Halt>) -> Result<T, Error> {
        outcome.map_err(|Halt| {
            self.cells.wide().fill(u32::NONE);
            self.seeds.clear();
            self.goals.iter_mut().for_each(|goals| goals.clear());
            Error::Overflow
        })
    }

    pub(crate) fn with_scratch<T>(&mut self, work: impl FnOnce(&mut Self, &mut Scratch) -> T) -> T {
        let mut scratch = self.scratch.take().unwrap_or_else(|| Scratch::new(self.grid()));
        let result = work(self, &mut scratch);
        self.scratch = Some(scratch);
        result
    }

    /// The shape of the map.
    #[inline]
    pub const fn grid(&self) -> Grid {
        self.map.grid()
    }

    /// The distance at `pos`, wrapped; `None` off the map, past the limit, and where no source
    /// reaches. If a source starts below 0, all values are raised so that the lowest is 0.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u32> {
        self.distances().get(self.grid().index(pos)?)
    }

    /// As [`get`](Self::get), but not raised, for flee maps and other fields that start below 0.
    #[inline]
    pub fn signed(&self, pos: Pos) -> Option<i64> {
        self.get(pos).map(|value| i64::from(value) - i64::from(self.seeds.lift()))
    }

    /// What [`get`](Self::get) gives for every tile, without a copy. Either width may come.
    #[inline]
    pub fn distances(&self) -> Distances<'_> {
        self.cells.view()
    }
}

impl<'a> From<&'a Field> for Distances<'a> {
    fn from(field: &'a Field) -> Self {
        field.distances()
    }
}

impl Clone for Field {
    fn clone(&self) -> Self {
        let (seeds, goals) = (self.seeds.clone(), self.goals.clone());
        Self { map: self.map.clone(), seeds, goals, cells: self.cells.clone(), scratch: None }
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        let (own, others) = (self.distances().iter(), other.distances().iter());
        self.grid() == other.grid() && self.seeds.lift() == other.seeds.lift() && own.eq(others)
    }
}

impl Eq for Field {}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, rules) = (self.grid(), self.map.rules);
        f.debug_struct("Field").field("grid", &grid).field("rules", &rules).finish_non_exhaustive()
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |pos| self.signed(pos).map_or_else(|| ".".into(), |value| value.to_string());
        Layer::from_fn(self.grid(), text).fmt(f)
    }
}
