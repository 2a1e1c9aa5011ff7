//! Costs and starting values, a patch of 16 by 16 tiles at a time.
//!
//! A patch is held in vectors of 16-bit numbers and swept down, up, right and left until no tile
//! gets cheaper. Patches share their outer tiles, and those that change call the patches beside them.
//! As in Dijkstra's algorithm the lowest call goes first, which keeps second visits few.
#![allow(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]

mod agenda;
mod prices;
mod square;
mod tiles;

use fearless_simd::{Level, dispatch, prelude::*, u16x16};
use grid::{Grid, Rect};

use super::buckets::Buckets;
use super::work::{Halt, Progress, Work};
use crate::cells::Cell;
use crate::map::Map;
use crate::seeds::Seeds;
use agenda::{Agenda, Patch};
use prices::{Gaps, Tariff, WALL, gaps};
use square::{Entries, Entry, Rows, SIDE, is_settled, min, sweep, transpose};
use tiles::{Fragment, HIGHEST_BASE, Tiles};

/// The work of loading and storing a patch, and of two sweeps.
const VISIT_WORK: usize = 8;
const SWEEP_WORK: usize = 2;

pub(super) struct Patches {
    agenda: Agenda,
    /// By the parity of a patch's top row.
    gaps: [[Gaps; 2]; 2],
    fragment: Fragment,
    /// The limit, lifted like the values.
    limit: u32,
    /// Whether a source starts too high for this kernel.
    is_too_high: bool,
}

/// A patch in vectors, as it lies and transposed.
struct Square<S: Simd> {
    before: Rows<S>,
    values: [Rows<S>; 2],
    entries: [Entries<S>; 2],
}

impl Patches {
    /// Whether the map fills a patch, and its steps lead only to the next row and fit in 15 bits.
    pub(super) fn suit(map: &Map) -> bool {
        let is_large = map.grid().width().min(map.grid().height()) as usize >= SIDE;
        is_large
            && map.steps.reach() == 1
            && map.dearest_step() < WALL.into()
            && !map.has_crossings()
    }

    pub(super) fn new(grid: Grid) -> Self {
        let gaps = [0, 1].map(|top_row| gaps(grid.topology(), top_row));
        Self {
            agenda: Agenda::new(grid),
            gaps,
            fragment: Fragment::EMPTY,
            limit: 0,
            is_too_high: false,
        }
    }

    pub(super) fn begin(&mut self, map: &Map, seeds: &Seeds, cells: &mut [u32]) {
        let limit = map.rules.limit.map_or(u32::MAX, |limit| limit.saturating_add(seeds.lift()));
        let mut highest = 0;
        cells.fill(u32::NONE);
        self.agenda.begin(seeds.iter().filter(|&(_, start)| start <= limit).map(
            |(tile, start)| {
                (cells[tile], highest) = (start, start.max(highest));
                (map.grid().pos(tile), start)
            },
        ));
        (self.limit, self.is_too_high) = (limit, highest > HIGHEST_BASE);
    }

    /// Whether no value of this field can be too high to [`take_over`](Self::take_over).
    pub(super) fn can_mend(map: &Map, seeds: &Seeds) -> bool {
        let highest = map.grid().area() as u64 * u64::from(map.dearest_step());
        Self::suit(map) && !seeds.is_valued() && highest < HIGHEST_BASE.into()
    }

    /// Begins where a search has got to, with the values that wait in its `queue`.
    pub(super) fn take_over(&mut self, map: &Map, queue: &mut Buckets) {
        (self.limit, self.is_too_high) = (map.rules.limit.unwrap_or(u32::MAX), false);
        self.agenda.clear();
        while let Some(mut bucket) = queue.pop() {
            for entry in bucket.drain(..) {
                self.agenda.call_at(map.grid().pos(entry.tile as usize), entry.value);
            }
            queue.recycle(bucket);
        }
    }

    /// Goes on towards filling `cells`. It halts if a value grows too high for it.
    pub(super) fn resume(
        &mut self,
        level: Level,
        map: &Map,
        cells: &mut [u32],
        work: &mut Work,
    ) -> Result<Progress, Halt> {
        dispatch!(level, simd => self.visit_all(simd, map, cells, work))
    }

    #[inline(always)]
    fn visit_all<S: Simd>(
        &mut self,
        simd: S,
        map: &Map,
        cells: &mut [u32],
        work: &mut Work,
    ) -> Result<Progress, Halt> {
        let (tariff, mut square) = (Tariff::of(map), Square::new(simd));
        // A step from higher than this may not fit in a patch.
        let ceiling = u32::from(u16::MAX) - 1 - map.dearest_step();
        while !work.is_spent() {
            let Some((patch, base)) = self.agenda.pop() else { return Ok(Progress::Done) };
            if base > HIGHEST_BASE || self.is_too_high {
                return Err(Halt);
            }
            let area = self.agenda.area(patch);
            let (mut tiles, is_fragment) = match Tiles::in_place(map, cells, area) {
                Some(tiles) => (tiles, false),
                None => (self.fragment.read(map, cells, area), true),
            };
            square.price(&tiles, tariff, &self.gaps[area.origin.y as usize % 2]);
            let above_all = tiles.read_values(simd, base, &mut square.before);
            work.spend(VISIT_WORK + SWEEP_WORK * square.settle());

            let above_news = square.keep_news(self.limit - base);
            tiles.write_values(simd, base, &square.values[0]);
            if above_all.max(base + above_news) > base + ceiling {
                self.agenda.call(patch, (0, 0), tiles.lowest_above(base + ceiling));
            }
            if is_fragment {
                self.fragment.write(map.grid(), cells, area);
            }
            self.call_around(patch, area, base, &square.values[0]);
        }
        Ok(Progress::Paused)
    }

    /// Calls the patches that share a tile which has changed.
    #[inline(always)]
    fn call_around<S: Simd>(&mut self, patch: Patch, area: Rect, base: u32, news: &Rows<S>) {
        let (right, last) = ((area.width as usize - 1) % SIDE, (area.height as usize - 1) % SIDE);
        let mut any_row = news[0];
        for &row in news {
            any_row = min(any_row, row);
        }
        let (top, bottom) = (news[0], news[last]);
        let calls = [
            ((-1, -1), top[0]),
            ((0, -1), top.reduce_min()),
            ((1, -1), top[right]),
            ((-1, 0), any_row[0]),
            ((1, 0), any_row[right]),
            ((-1, 1), bottom[0]),
            ((0, 1), bottom.reduce_min()),
            ((1, 1), bottom[right]),
        ];
        for (offset, lowest) in calls {
            if lowest != u16::MAX {
                self.agenda.call(patch, offset, base + u32::from(lowest));
            }
        }
    }
}

impl<S: Simd> Square<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = u16x16::splat(simd, 0);
        let entry = Entry { straight: zero, from_left: zero, from_right: zero };
        Self { before: [zero; _], values: [[zero; _]; _], entries: [[[entry; _]; _]; _] }
    }

    #[inline(always)]
    fn price(&mut self, tiles: &Tiles, tariff: Tariff, gaps: &[Gaps; 2]) {
        let [ground, turned] = &mut self.values;
        tiles.read_ground(ground[0].simd, ground);
        transpose(ground, turned);
        for (side, gaps) in gaps.iter().enumerate() {
            tariff.price(&self.values[side], gaps, &mut self.entries[side]);
        }
    }

    /// Lowers the values of `before` as far as they go, and returns the sweeps that it took.
    #[inline(always)]
    fn settle(&mut self) -> usize {
        self.values[0] = self.before;
        let [mut rows, mut turned] = self.values.each_mut();
        let [mut entries, mut turned_entries] = self.entries.each_ref();
        let mut sweeps = 0;
        loop {
            sweeps += 1;
            // A sweep tries every step but the straight ones along its rows.
            if !sweep(rows, entries) && sweeps > 1 && is_settled(turned, turned_entries) {
                return sweeps;
            }
            transpose(rows, turned);
            (rows, turned, entries, turned_entries) = (turned, rows, turned_entries, entries);
        }
    }

    /// Makes all ones of the values that are unchanged or above `limit`, and returns the highest of
    /// the others, plus 1.
    #[inline(always)]
    fn keep_news(&mut self, limit: u32) -> u32 {
        let none = u16x16::splat(self.before[0].simd, u16::MAX);
        let (limit, mut above) = (limit.min(u16::MAX.into()) as u16, none + 1);
        for (row, before) in self.values[0].iter_mut().zip(self.before) {
            *row = (row.simd_eq(before) | row.simd_gt(limit)).select(none, *row);
            above += (*row + 1).saturating_sub(above);
        }
        above.reduce_max().into()
    }
}
