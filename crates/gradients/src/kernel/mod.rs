//! The ways to compute a field, and the choice between them. All give the same values.

mod buckets;
mod halt;
mod panes;
mod patch;
mod repair;
mod search;
mod sweep;
mod wavefront;

use alloc::vec::Vec;

use fearless_simd::Level;
use grid::Rect;

use crate::cells::{Cell, Cells, CellsMut};
use crate::map::Map;
use crate::seeds::{Seeds, View};
use crate::{Error, Field};
use halt::Halt;
use panes::Panes;
use repair::Damage;
use search::{Frontier, Search};
use sweep::Sweep;
use wavefront::{Gait, Wavefront};

/// The rounds that [`Panes`] may take for each tile of the [`budget`]. The general repair too may
/// visit a tile three times.
const ROUNDS_A_TILE: usize = 3;

/// Which cells may still hold values of an earlier field.
#[derive(Clone, Copy)]
pub(crate) enum Stale<'a> {
    Anywhere,
    /// Those that these sources reach under the present options.
    Around(&'a Seeds),
}

/// The working memory of every kernel.
#[derive(Default)]
pub(crate) struct Kernels {
    /// The vector instructions to use in place of the best.
    pub(crate) level: Option<Level>,
    sweep: Sweep,
    wavefront: Option<Wavefront>,
    frontier: Frontier,
    improved: Vec<u32>,
    damage: Damage,
    panes: Panes,
    /// Whether the last step counts overflowed 16 bits, so that the next will not try them.
    long_paths: bool,
}

impl Kernels {
    /// Computes `field` afresh from its inputs.
    pub(crate) fn compute(&mut self, field: &mut Field, stale: Stale) -> Result<(), Error> {
        let Field { map, seeds, cells, .. } = field;
        let result = if ranges(map, seeds).is_some() {
            self.search_range(map, seeds, cells, stale)
        } else if let Some(gait) = gait(map, seeds) {
            self.count_steps(gait, map, seeds, cells)
        } else {
            self.search_map(map, seeds, cells.wide())
        };
        result.map_err(|Halt| {
            cells.wide().fill(u32::NONE);
            seeds.clear();
            Error::Overflow
        })
    }

    fn level(&self) -> Level {
        self.level.or_else(Level::try_detect).unwrap_or(Level::baseline())
    }

    /// Touches only the tiles within the limit, unless the field before it reached further.
    fn search_range(
        &mut self,
        map: &Map,
        seeds: &Seeds,
        cells: &mut Cells,
        stale: Stale,
    ) -> Result<(), Halt> {
        if !seeds.is_valued() && map.rules.limit < Some(u16::NONE.into()) {
            erase(cells.narrow(), map, stale);
            Search::new(map, seeds, cells.narrow(), &mut self.frontier).run()
        } else {
            erase(cells.wide(), map, stale);
            Search::new(map, seeds, cells.wide(), &mut self.frontier).run()
        }
    }

    fn search_map(&mut self, map: &Map, seeds: &Seeds, cells: &mut [u32]) -> Result<(), Halt> {
        let level = self.level();
        Search::new(map, seeds, cells, &mut self.frontier).run_patches(level, &mut self.improved)
    }

    fn count_steps(
        &mut self,
        gait: Gait,
        map: &Map,
        seeds: &Seeds,
        cells: &mut Cells,
    ) -> Result<(), Halt> {
        if !self.long_paths && self.count_narrow(gait, map, seeds, cells.narrow()).is_ok() {
            return Ok(());
        }
        // Its bit planes and the wide cells together would pass 8 bytes a tile.
        self.wavefront = None;
        let cells = cells.wide();
        self.search_map(map, seeds, cells)?;
        self.long_paths = cells.iter().any(|cell| (u16::NONE.into()..u32::NONE).contains(cell));
        Ok(())
    }

    fn count_narrow(
        &mut self,
        gait: Gait,
        map: &Map,
        seeds: &Seeds,
        cells: &mut [u16],
    ) -> Result<(), Halt> {
        let (grid, level) = (map.grid(), self.level());
        if Sweep::suits(grid) && map.blocked.is_empty() {
            self.sweep.run(level, grid, seeds.view(), cells);
        } else {
            let wavefront = self.wavefront.get_or_insert_with(|| Wavefront::new(grid, gait));
            wavefront.run(level, gait, map, seeds.view(), cells)?;
        }
        if let Some(Ok(limit)) = map.rules.limit.map(u16::try_from) {
            for cell in cells {
                *cell = if *cell > limit { u16::NONE } else { *cell };
            }
        }
        Ok(())
    }

    /// Brings `field`, whose cells still belong to the old inputs, up to date with its own.
    pub(crate) fn catch_up(
        &mut self,
        field: &mut Field,
        old_map: &Map,
        old_seeds: &Seeds,
    ) -> Result<(), Error> {
        let Field { map, seeds, .. } = field;
        let comparable = map.rules == old_map.rules
            && map.terrain.len() == old_map.terrain.len()
            && seeds.lift() == old_seeds.lift();
        let most = budget(map, seeds) / 16 + 1;
        if comparable {
            let changed = self.begin_changes();
            map.differences(old_map, changed, most);
            seeds.differences(old_seeds, changed, most);
            if changed.len() < most {
                return self.repair(field);
            }
        }
        self.compute(field, Stale::Anywhere)
    }

    /// The empty list in which to name the changed tiles for [`Self::repair`].
    pub(crate) fn begin_changes(&mut self) -> &mut Vec<u32> {
        self.damage.changed.clear();
        &mut self.damage.changed
    }

    /// Mends `field` around the changed tiles, or computes it afresh if that proves cheaper.
    pub(crate) fn repair(&mut self, field: &mut Field) -> Result<(), Error> {
        let Field { map, seeds, cells, .. } = field;
        let (level, budget) = (self.level(), budget(map, seeds));
        let Self { frontier, damage, panes, .. } = self;
        let mended = match cells.view_mut() {
            CellsMut::Narrow(cells) if Panes::suit(map) && gait(map, seeds).is_some() => {
                panes.repair(level, map, seeds, cells, &damage.changed, ROUNDS_A_TILE * budget)
            }
            CellsMut::Narrow(cells) => {
                Search::new(map, seeds, cells, frontier).repair(damage, budget)
            }
            CellsMut::Wide(cells) => {
                Search::new(map, seeds, cells, frontier).repair(damage, budget)
            }
        };
        mended.or_else(|Halt| self.compute(field, Stale::Anywhere))
    }
}

/// How the wavefront steps, if it can compute this field.
fn gait(map: &Map, seeds: &Seeds) -> Option<Gait> {
    let suits = map.costs_one_a_step() && !seeds.is_valued() && Wavefront::suits(map.grid());
    Gait::of(map.grid().topology(), map.rules.corners).filter(|_| suits)
}

/// About how many tiles can be repaired in the time that a fresh field takes.
fn budget(map: &Map, seeds: &Seeds) -> usize {
    map.grid().area() / if gait(map, seeds).is_some() { 64 } else { 8 } + 32
}

/// Rectangles that hold all that `seeds` reach, if the limit keeps them to a small part of the map.
fn ranges<'a>(map: &'a Map, seeds: &'a Seeds) -> Option<impl Iterator<Item = Rect> + 'a> {
    let View::List(list) = seeds.view() else { return None };
    let range = map.rules.limit?.checked_add(seeds.lift())? / map.cheapest_step();
    let (columns, rows) = (range, range.checked_mul(map.steps.reach())?);
    let (width, height) = (2 * u64::from(columns) + 1, 2 * u64::from(rows) + 1);
    let covered = width.checked_mul(height)?.checked_mul(list.len() as u64)?;
    (covered <= map.grid().area() as u64 / 16).then(|| {
        list.iter().map(move |&(tile, _)| {
            let origin = map.grid().pos(tile as usize).offset(-(columns as i32), -(rows as i32));
            Rect::new(origin, width as u32, height as u32)
        })
    })
}

fn erase<T: Cell>(cells: &mut [T], map: &Map, stale: Stale) {
    if let Stale::Around(seeds) = stale
        && let Some(ranges) = ranges(map, seeds)
    {
        ranges.flat_map(|range| range.spans(map.grid())).for_each(|span| cells[span].fill(T::NONE));
    } else {
        cells.fill(T::NONE);
    }
}
