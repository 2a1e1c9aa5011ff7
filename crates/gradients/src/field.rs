use alloc::{boxed::Box, string::ToString, vec::Vec};
use core::{fmt, mem};

use grid::{Clearance, Distances, Grid, Layer, Pos};

use crate::cells::Cells;
use crate::kernel::{Halt, Job, Kernels, Stale};
use crate::map::Map;
use crate::seeds::Seeds;
use crate::{Edit, Error, Options, Sources};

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
    /// The sources as given, if `seeds` are the positions at which a large unit reaches them, and
    /// otherwise only a buffer.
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
    goals: Option<Box<Seeds>>,
    pub(crate) undo: Vec<Edit>,
    clearance: Clearance,
    pub(crate) kernels: Kernels,
}

impl Scratch {
    pub(crate) fn new(grid: Grid) -> Box<Self> {
        let (map, seeds) = (Map::new(grid), Seeds::new(grid));
        let (goals, undo, clearance, kernels) = Default::default();
        Box::new(Self { map, seeds, goals, undo, clearance, kernels })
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

    /// As [`update`](Self::update), with the sources that it has.
    ///
    /// # Errors
    /// As for `update`.
    pub fn update_options(&mut self, options: Options) -> Result<(), Error> {
        let sources =
            self.sources().all_given().map(|(tile, start)| (self.grid().pos(tile), start));
        self.update(Sources::valued(&sources.collect::<Vec<_>>()), options)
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
            outcome.map_err(|Halt| {
                mem::swap(&mut field.map, &mut scratch.map);
                field.swap_sources(scratch);
                field.recover(scratch)
            })
        })
    }

    fn replace_sources(&mut self, sources: Sources) -> Result<(), Error> {
        self.with_scratch(|field, scratch| {
            load_sources(sources, &field.map, &mut scratch.seeds, &mut scratch.goals)?;
            field.swap_sources(scratch);
            let outcome = scratch.kernels.compute(&mut field.job(), Stale::Around(&scratch.seeds));
            outcome.map_err(|Halt| {
                field.swap_sources(scratch);
                field.recover(scratch)
            })
        })
    }

    /// Takes new inputs if they are sound, and leaves the old ones in `scratch`.
    pub(crate) fn swap_inputs(
        &mut self,
        sources: Sources,
        options: Options,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        scratch.map.load(options, &mut scratch.clearance)?;
        load_sources(sources, &scratch.map, &mut scratch.seeds, &mut scratch.goals)?;
        mem::swap(&mut self.map, &mut scratch.map);
        self.swap_sources(scratch);
        Ok(())
    }

    fn swap_sources(&mut self, scratch: &mut Scratch) {
        mem::swap(&mut self.seeds, &mut scratch.seeds);
        mem::swap(&mut self.goals, &mut scratch.goals);
    }

    /// The sources as they were given.
    pub(crate) fn sources(&self) -> &Seeds {
        self.goals.as_deref().filter(|_| self.map.has_arrivals()).unwrap_or(&self.seeds)
    }

    pub(crate) fn sources_mut(&mut self) -> &mut Seeds {
        self.goals.as_deref_mut().filter(|_| self.map.has_arrivals()).unwrap_or(&mut self.seeds)
    }

    pub(crate) fn job(&mut self) -> Job<'_> {
        Job { map: &self.map, seeds: &self.seeds, cells: &mut self.cells }
    }

    /// Brings back the values after an overflow, once the old inputs are back.
    pub(crate) fn recover(&mut self, scratch: &mut Scratch) -> Error {
        // These inputs gave a field before, so they cannot overflow.
        _ = scratch.kernels.compute(&mut self.job(), Stale::Anywhere);
        Error::Overflow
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

/// Makes `seeds` the positions at which a unit on `map` is at one of `sources`.
fn load_sources(
    sources: Sources,
    map: &Map,
    seeds: &mut Seeds,
    goals: &mut Option<Box<Seeds>>,
) -> Result<(), Error> {
    if !map.has_arrivals() {
        return seeds.load(sources);
    }
    let goals = goals.get_or_insert_with(|| Box::new(Seeds::new(map.grid())));
    goals.load(sources)?;
    map.with_moves(|moves| seeds.load_arrivals(goals.all_given(), moves));
    Ok(())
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
