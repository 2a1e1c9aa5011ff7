//! The ways to compute a field, and the choice between them. All give the same values.

mod buckets;
mod panes;
mod patches;
mod repair;
mod search;
mod sweep;
mod trails;
mod wavefront;
mod work;

use alloc::vec::Vec;

use fearless_simd::Level;
use grid::Rect;

use crate::cells::{Cell, Cells, CellsMut};
use crate::map::Map;
use crate::rules::Heading;
use crate::seeds::{Seeds, View};
use panes::Panes;
use patches::Patches;
use repair::Damage;
use search::{Frontier, Search};
use sweep::Sweep;
use trails::Trails;
use wavefront::{Gait, Wavefront};
pub(crate) use work::{Halt, Progress, Work};

/// The rounds that [`Panes`] may take for each tile of the [`budget`]. The general repair too may
/// visit a tile three times.
const ROUNDS_A_TILE: usize = 3;

/// A repair that lowers more tiles than this leaves the rest to [`Patches`].
const FEW_TILES: u64 = 64;

/// Which cells may still hold values of an earlier field.
#[derive(Clone, Copy)]
pub(crate) enum Stale<'a> {
    Anywhere,
    /// Those that these sources reach under the present options.
    Around(&'a Seeds),
}

/// The inputs of a field, and the cells for its values.
pub(crate) struct Job<'a> {
    pub(crate) map: &'a Map,
    pub(crate) seeds: &'a Seeds,
    pub(crate) cells: &'a mut Cells,
}

/// The kernel that is under way. One that halts hands the field on to the next.
#[derive(Clone, Copy, Default)]
enum Stage {
    Wavefront(Gait),
    Patches,
    Search,
    #[default]
    Done,
}

/// The working memory of every kernel.
#[derive(Default)]
pub(crate) struct Kernels {
    /// The vector instructions to use in place of the best.
    pub(crate) level: Option<Level>,
    stage: Stage,
    sweep: Sweep,
    trails: Trails,
    wavefront: Option<Wavefront>,
    patches: Option<Patches>,
    frontier: Frontier,
    damage: Damage,
    panes: Panes,
    /// Whether the last step counts overflowed 16 bits, so that the next will not try them.
    long_paths: bool,
}

impl Kernels {
    fn level(&self) -> Level {
        self.level.or_else(Level::try_detect).unwrap_or(Level::baseline())
    }

    /// Computes a field afresh. It halts only if a distance overflows.
    pub(crate) fn compute(&mut self, job: &mut Job, stale: Stale) -> Result<(), Halt> {
        let Job { map, seeds, .. } = *job;
        if ranges(map, seeds).is_some() {
            self.search_range(job, stale)
        } else if gait(map, seeds).is_some() && Sweep::suits(map) {
            self.sweep.run(self.level(), map, seeds.view(), job.cells.narrow());
            Ok(())
        } else if gait(map, seeds).is_some()
            && !self.long_paths
            && Trails::suit(map)
            && self.trails.run(map, seeds, job.cells.narrow()).is_ok()
        {
            Ok(())
        } else {
            self.begin(job);
            self.resume(job, Work::ENDLESS).map(drop)
        }
    }

    /// Touches only the tiles within the limit, unless the field before it reached further.
    fn search_range(&mut self, job: &mut Job, stale: Stale) -> Result<(), Halt> {
        let Job { map, seeds, .. } = *job;
        self.frontier.reset(map);
        if !seeds.is_valued() && map.rules.limit < Some(u16::NONE.into()) {
            erase(job.cells.narrow(), map, stale);
            Search::new(map, seeds, job.cells.narrow(), &mut self.frontier).run()
        } else {
            erase(job.cells.wide(), map, stale);
            Search::new(map, seeds, job.cells.wide(), &mut self.frontier).run()
        }
    }

    /// Begins a fresh field whose count of work does not depend on the fields before it.
    pub(crate) fn begin_slices(&mut self, job: &mut Job) {
        self.long_paths = false;
        self.begin(job);
    }

    fn begin(&mut self, job: &mut Job) {
        let (Job { map, seeds, .. }, level) = (&*job, self.level());
        if let Some(gait) = gait(map, seeds).filter(|_| !self.long_paths) {
            let wavefront = self.wavefront.get_or_insert_with(|| Wavefront::new(map.grid(), gait));
            wavefront.begin(level, map, seeds.view(), job.cells.occupied);
            self.stage = Stage::Wavefront(gait);
        } else {
            self.begin_patches(job);
        }
    }

    fn begin_patches(&mut self, job: &mut Job) {
        if !Patches::suit(job.map) {
            return self.begin_search(job);
        }
        let patches = self.patches.get_or_insert_with(|| Patches::new(job.map.grid()));
        patches.begin(job.map, job.seeds, job.cells.wide());
        self.stage = Stage::Patches;
    }

    fn begin_search(&mut self, job: &mut Job) {
        job.cells.wide().fill(u32::NONE);
        self.frontier.reset(job.map);
        if !job.map.has_crossings() {
            self.frontier.queue.shorten(job.map.dearest_step());
        }
        Search::new(job.map, job.seeds, job.cells.wide(), &mut self.frontier).offer_sources();
        self.stage = Stage::Search;
    }

    /// Goes on with the field that was begun. It halts only if a distance overflows.
    pub(crate) fn resume(&mut self, job: &mut Job, mut work: Work) -> Result<Progress, Halt> {
        loop {
            match (self.resume_stage(job, &mut work), self.stage) {
                (Ok(Progress::Paused), _) => return Ok(Progress::Paused),
                (Err(Halt), Stage::Wavefront(_)) => {
                    // Its bit planes and the wide cells together would pass 8 bytes a tile.
                    self.wavefront = None;
                    self.begin_patches(job);
                }
                (Err(Halt), Stage::Patches) => self.begin_search(job),
                (outcome, _) => {
                    self.note_long_paths(job);
                    self.stage = Stage::Done;
                    return outcome;
                }
            }
        }
    }

    fn resume_stage(&mut self, job: &mut Job, work: &mut Work) -> Result<Progress, Halt> {
        let (Job { map, seeds, cells }, level) = (job, self.level());
        match (self.stage, &mut self.wavefront, &mut self.patches) {
            (Stage::Wavefront(gait), Some(wavefront), _) => {
                wavefront.resume(level, gait, cells, work)
            }
            (Stage::Patches, _, Some(patches)) => patches.resume(level, map, cells.wide(), work),
            (Stage::Search, ..) => {
                Search::new(map, seeds, cells.wide(), &mut self.frontier).settle(work)
            }
            _ => Ok(Progress::Done),
        }
    }

    fn note_long_paths(&mut self, job: &mut Job) {
        if matches!(self.stage, Stage::Patches | Stage::Search)
            && gait(job.map, job.seeds).is_some()
        {
            let long = u32::from(u16::NONE)..u32::NONE;
            self.long_paths = job.cells.wide().iter().any(|cell| long.contains(cell));
        }
    }

    /// Brings cells that still belong to the old inputs up to date with the job's.
    pub(crate) fn catch_up(
        &mut self,
        job: &mut Job,
        old_map: &Map,
        old_seeds: &Seeds,
    ) -> Result<(), Halt> {
        let Job { map, seeds, .. } = *job;
        // Where no source stays, no value does.
        let stays = |(tile, start)| seeds.start(tile) == Some(start);
        if map.is_comparable(old_map)
            && seeds.lift() == old_seeds.lift()
            && old_seeds.iter().any(stays)
        {
            let (changed, most) = (self.begin_changes(), budget(map, seeds) / 16 + 1);
            map.differences(old_map, changed, most);
            seeds.differences(old_seeds, changed, most);
            if changed.len() < most {
                return self.repair(job);
            }
        }
        self.compute(job, Stale::Anywhere)
    }

    /// The empty list in which to name the changed tiles for [`Self::repair`].
    pub(crate) fn begin_changes(&mut self) -> &mut Vec<u32> {
        self.damage.changed.clear();
        &mut self.damage.changed
    }

    /// Mends the field around the changed tiles, or computes it afresh if that proves cheaper.
    pub(crate) fn repair(&mut self, job: &mut Job) -> Result<(), Halt> {
        let Job { map, seeds, .. } = *job;
        let (level, budget) = (self.level(), budget(map, seeds));
        let Self { frontier, damage, panes, patches, .. } = self;
        let mended = match job.cells.view_mut() {
            CellsMut::Narrow(cells) if Panes::suit(map) && gait(map, seeds).is_some() => {
                panes.repair(level, map, seeds, cells, &damage.changed, ROUNDS_A_TILE * budget)
            }
            CellsMut::Narrow(cells) => {
                Search::new(map, seeds, cells, frontier).repair(damage, budget)
            }
            CellsMut::Wide(cells) if Patches::can_mend(map, seeds) => {
                let mut search = Search::new(map, seeds, cells, frontier);
                let begun = search.begin_repair(damage, budget);
                match begun.and_then(|()| search.settle(&mut Work::new(FEW_TILES))) {
                    Ok(Progress::Paused) => {
                        let patches = patches.get_or_insert_with(|| Patches::new(map.grid()));
                        patches.take_over(map, &mut frontier.queue);
                        patches.resume(level, map, cells, &mut { Work::ENDLESS }).map(drop)
                    }
                    outcome => outcome.map(drop),
                }
            }
            CellsMut::Wide(cells) => {
                Search::new(map, seeds, cells, frontier).repair(damage, budget)
            }
        };
        mended.or_else(|Halt| self.compute(job, Stale::Anywhere))
    }
}

/// How the wavefront steps, if it can compute this field.
fn gait(map: &Map, seeds: &Seeds) -> Option<Gait> {
    let suits = map.costs_one_a_step() && !seeds.is_valued() && Wavefront::suits(map.grid());
    Gait::of(map.grid().topology(), map.rules.corners).filter(|_| suits)
}

/// About how many tiles can be repaired in the time that a fresh field takes.
fn budget(map: &Map, seeds: &Seeds) -> usize {
    let share = match gait(map, seeds) {
        Some(_) => 64,
        None if Patches::suit(map) => 24,
        None => 8,
    };
    map.grid().area() / share + 32
}

/// Rectangles that hold all that `seeds` reach, if the limit keeps them to a small part of the map.
fn ranges<'a>(map: &'a Map, seeds: &'a Seeds) -> Option<impl Iterator<Item = Rect> + 'a> {
    let View::List(list) = seeds.view() else { return None };
    let limit = map.rules.limit.filter(|_| map.links.is_empty())?;
    let range = limit.checked_add(seeds.lift())? / map.cheapest_step();
    // The step onto a barred goal may be cheaper than any other.
    let range = range.checked_add((map.heading == Heading::Towards).into())?;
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
