//! Dijkstra's algorithm with the patch of three by three tiles around a tile in one vector.
//!
//! It has no branch that depends on the map: blocked tiles hold 0 while it runs, so that nothing
//! improves them, and improved tiles are listed by compressing a vector.
#![allow(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, prelude::*, u16x16, u32x4, u32x16, u64x4};

use super::buckets::Entry;
use super::halt::Halt;
use super::search::Search;
use crate::Corners;
use crate::bits::{holds, ones};
use crate::cells::Cell;
use crate::map::Map;
use crate::steps::Steps;

/// The tiles that are spread between two rounds of queueing.
const BATCH: usize = 64;
/// How far apart in a batch two tiles in a row are taken from. Entries side by side are often
/// neighbours, and reading a patch that overlaps one just stored stalls the processor.
const APART: usize = 7;

/// A number for each tile of a patch, in rows of four lanes.
type Patch = [u32; 16];

impl Search<'_, u32> {
    /// As [`Search::run`], for a whole map. `improved` is working memory.
    pub(super) fn run_patches(mut self, level: Level, improved: &mut Vec<u32>) -> Result<(), Halt> {
        let (map, seeds) = (self.map, self.seeds);
        self.frontier.queue.shorten(map.dearest_step());
        // A source on an obstacle must keep its value, and only 0 is safe from improvement.
        if map.steps.reach() > 1
            || seeds.iter().any(|(tile, start)| start > 0 && map.is_blocked(tile))
        {
            self.cells.fill(u32::NONE);
            return self.run();
        }
        improved.resize(BATCH * 8 + 16, 0);
        dispatch!(level, simd => mark_blocked::<_, 0>(simd, map, self.cells));
        for (tile, start) in seeds.iter() {
            self.cells[tile] = u32::NONE;
            self.offer(tile, start.into());
        }
        dispatch!(level, simd => self.settle_patches(simd, improved));
        dispatch!(level, simd => mark_blocked::<_, { u32::NONE }>(simd, map, self.cells));
        for (tile, _) in seeds.iter().filter(|&(tile, _)| holds(&map.blocked, tile)) {
            self.cells[tile] = 0;
        }
        self.check_overflow()
    }

    #[inline(always)]
    fn settle_patches<S: Simd>(&mut self, simd: S, improved: &mut [u32]) {
        // Below this, no step can pass the limit or overflow.
        let safe = self.limit.min((u32::NONE - 1).into()) as u32;
        let patches = Patches::new(self.map, safe.saturating_sub(self.map.dearest_step()));
        let mut awkward = [0; BATCH];
        while let Some(bucket) = self.frontier.queue.pop() {
            for batch in bucket.chunks(BATCH) {
                let (count, left) = patches.spread(simd, batch, self.cells, improved, &mut awkward);
                let cells = &*self.cells;
                let entry = |&tile: &u32| Entry { value: cells[tile as usize], tile };
                self.frontier.queue.extend(improved[..count].iter().map(entry));
                for &tile in &awkward[..left] {
                    self.spread_singly(tile as usize);
                }
            }
            self.frontier.queue.recycle(bucket);
        }
    }

    #[cold]
    fn spread_singly(&mut self, tile: usize) {
        self.spread(tile, self.cells[tile]);
    }
}

struct Patches<'a> {
    map: &'a Map,
    steps: Steps,
    checks_corners: bool,
    /// Tiles of this value or more are left to the general search.
    safe: u32,
    /// What each lane adds to the index of a patch's first tile.
    strides: Patch,
    /// The cost of the step to each lane, and all ones where there is no step: by the diagonal
    /// exits if corners count, and else by the parity of the row.
    kinds: [(Patch, Patch); 16],
}

impl<'a> Patches<'a> {
    fn new(map: &'a Map, safe: u32) -> Self {
        let checks_corners = map.rules.corners != Corners::Cut && map.steps.has_diagonals();
        let kinds = core::array::from_fn(|kind| {
            let (mut costs, mut barred) = ([0; 16], [u32::MAX; 16]);
            for (way, &(dx, dy)) in map.grid().topology().offsets(kind as i32).iter().enumerate() {
                if !checks_corners || way < 4 || kind >> (way - 4) & 1 == 1 {
                    let lane = (4 * (dy + 1) + dx + 1) as usize;
                    (costs[lane], barred[lane]) = (map.steps.costs[way], 0);
                }
            }
            (costs, barred)
        });
        let strides =
            core::array::from_fn(|lane| lane as u32 / 4 * map.grid().width() + lane as u32 % 4);
        Self { map, steps: map.steps.clone(), checks_corners, safe, strides, kinds }
    }

    /// Spreads the tiles of `batch`. It returns how many it has listed as `improved`, and how many
    /// as `awkward`, for lying at an edge or near the limit.
    #[inline(always)]
    fn spread<S: Simd>(
        &self,
        simd: S,
        batch: &[Entry],
        cells: &mut [u32],
        improved: &mut [u32],
        awkward: &mut [u32; BATCH],
    ) -> (usize, usize) {
        let (width, terrain) = (self.map.grid().width() as usize, &self.map.terrain[..]);
        let (mut count, mut left, mut at, mut round) = (0, 0, 0, 0);
        for _ in batch {
            // An outdated entry improves nothing, which is cheaper than a branch to skip it.
            let tile = batch[at].tile as usize;
            let wraps = at + APART >= batch.len();
            round += usize::from(wraps);
            at = core::hint::select_unpredictable(wraps, round, at + APART);

            let value = cells[tile];
            let Some(row) = self.steps.inner_row(tile).filter(|_| value < self.safe) else {
                awkward[left] = tile as u32;
                left += 1;
                continue;
            };
            let kind =
                if self.checks_corners { self.map.around(tile).exits >> 4 } else { row as u8 % 2 };
            let (costs, barred) = &self.kinds[usize::from(kind)];
            let first = (tile - width - 1) as u32 as usize;
            let mut costs = u32x16::load_array_ref(simd, costs);
            if !terrain.is_empty() {
                costs *= gather_short(simd, &terrain[first..first + 2 * width + 4], width);
            }
            let cells = &mut cells[first..first + 2 * width + 4];
            let old = gather(simd, cells, width);
            let offers = (costs + value) | u32x16::load_array_ref(simd, barred);
            let (upper, lower) = old.min(offers).split();
            upper.split().0.store_slice(&mut cells[..4]);
            upper.split().1.store_slice(&mut cells[width..width + 4]);
            lower.split().0.store_slice(&mut cells[2 * width..]);

            let (better, list) = (offers.simd_lt(old), &mut improved[count..count + 16]);
            // Narrower vectors have no quick way to compress.
            if S::u32s::LEN >= 8 {
                let tiles = u32x16::load_array_ref(simd, &self.strides) + first as u32;
                tiles.compress(better).store_slice(list);
            } else {
                for (slot, lane) in list.iter_mut().zip(ones(better.to_bitmask())) {
                    *slot = first as u32 + self.strides[lane];
                }
            }
            count += better.to_bitmask().count_ones() as usize;
        }
        (count, left)
    }
}

/// The first four values of three rows, and the last four again.
#[inline(always)]
fn gather<S: Simd>(simd: S, rows: &[u32], width: usize) -> u32x16<S> {
    let top = u32x4::from_slice(simd, &rows[..4]);
    let middle = u32x4::from_slice(simd, &rows[width..width + 4]);
    let bottom = u32x4::from_slice(simd, &rows[2 * width..]);
    top.combine(middle).combine(bottom.combine(bottom))
}

/// As [`gather`], widening the values.
#[inline(always)]
fn gather_short<S: Simd>(simd: S, rows: &[u16], width: usize) -> u32x16<S> {
    let mut words = [0; 4];
    for (word, start) in words.iter_mut().zip([0, width, 2 * width, 2 * width]) {
        let row = &rows[start..start + 4];
        let bytes = core::array::from_fn(|at| row[at / 2].to_ne_bytes()[at % 2]);
        *word = u64::from_ne_bytes(bytes);
    }
    let (upper, lower) = u64x4::load_array(simd, words).bitcast::<u16x16<S>>().widen();
    upper.combine(lower)
}

/// Gives the blocked tiles the value `MARK`. Marking them 0 begins a search, so it clears the rest.
#[inline(always)]
fn mark_blocked<S: Simd, const MARK: u32>(simd: S, map: &Map, cells: &mut [u32]) {
    for (cells, &word) in cells.chunks_mut(usize::BITS as usize).zip(map.blocked.words()) {
        let (mut vectors, mut bits) = (cells.chunks_exact_mut(S::u32s::LEN), word as u64);
        for cells in &mut vectors {
            let open = if MARK == 0 {
                S::u32s::splat(simd, u32::NONE)
            } else {
                S::u32s::from_slice(simd, cells)
            };
            S::mask32s::from_bitmask(simd, bits)
                .select(S::u32s::splat(simd, MARK), open)
                .store_slice(cells);
            bits >>= S::u32s::LEN;
        }
        for (bit, cell) in vectors.into_remainder().iter_mut().enumerate() {
            let open = if MARK == 0 { u32::NONE } else { *cell };
            *cell = if bits >> bit & 1 == 1 { MARK } else { open };
        }
    }
}
