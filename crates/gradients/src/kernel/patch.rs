//! Dijkstra's algorithm with a vector for each row of the three by three tiles around a tile.
//!
//! It has no branch that depends on the map: blocked tiles hold 0 while it runs, so that nothing
//! improves them, and improved tiles are listed by table.
#![allow(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, prelude::*, u32x4};

use super::buckets::Entry;
use super::search::{Halt, Search};
use crate::cells::Cell;
use crate::map::Map;
use crate::{Corners, holds};

/// For each set of a row's three tiles, their columns.
const COLUMNS: [[u32; 4]; 8] = [
    [0, 0, 0, 0],
    [0, 0, 0, 0],
    [1, 0, 0, 0],
    [0, 1, 0, 0],
    [2, 0, 0, 0],
    [0, 2, 0, 0],
    [1, 2, 0, 0],
    [0, 1, 2, 0],
];

/// The tiles that are spread between two rounds of queueing, and the most that they can improve.
const BATCH: usize = 64;
const IMPROVED: usize = BATCH * 8 + 4;
const APART: usize = 7;

/// The cost of the step to each tile of a patch; 0 where there is none.
type Patch = [[u32; 4]; 3];

impl Search<'_, u32> {
    /// As [`Search::run`], for a whole map. `improved` is working memory.
    pub(super) fn run_patches(mut self, level: Level, improved: &mut Vec<u32>) -> Result<(), Halt> {
        let (map, seeds) = (self.map, self.seeds);
        // A source on an obstacle must keep its value, and only 0 is safe from improvement.
        if map.steps.reach() > 1
            || seeds.iter().any(|(tile, start)| start > 0 && map.is_blocked(tile))
        {
            self.cells.fill(u32::NONE);
            return self.run();
        }
        improved.resize(IMPROVED, 0);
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
        let map = self.map;
        let (width, terrain) = (map.grid().width() as usize, &map.terrain[..]);
        let checks_corners = map.rules.corners != Corners::Cut && map.steps.has_diagonals();
        let patches: [_; 16] = core::array::from_fn(|kind| patch(map, kind, checks_corners));
        // Below this, no step can pass the limit or overflow.
        let safe = self.limit.min((u32::NONE - 1).into()).saturating_sub(map.dearest_step().into());

        while let Some(bucket) = self.frontier.queue.pop() {
            for batch in bucket.chunks(BATCH) {
                let (mut count, mut at, mut round) = (0, 0, 0);
                for _ in batch {
                    // Entries in a row are often neighbours, and reading a patch that overlaps
                    // one just stored stalls the processor. So they are taken some way apart.
                    let entry = batch[at];
                    let wraps = at + APART >= batch.len();
                    round += usize::from(wraps);
                    at = core::hint::select_unpredictable(wraps, round, at + APART);
                    // An outdated entry improves nothing, which is cheaper than a branch to skip it.
                    let tile = entry.tile as usize;
                    let value = self.cells[tile];
                    let row = map.steps.inner_row(tile).filter(|_| u64::from(value) < safe);
                    let Some(row) = row else {
                        self.spread_singly(tile, value);
                        continue;
                    };
                    let kind =
                        if checks_corners { map.around(tile).exits >> 4 } else { row as u8 % 2 };
                    let patch = &patches[usize::from(kind)];
                    for (row, costs) in patch.iter().enumerate() {
                        let first = tile + row * width - width - 1;
                        let mut costs = u32x4::load_array(simd, *costs);
                        if let Some(&[a, b, c, d]) = terrain.get(first..first + 4) {
                            costs *=
                                u32x4::load_array(simd, [a.into(), b.into(), c.into(), d.into()]);
                        }
                        let offers =
                            costs.simd_eq(0).select(u32x4::splat(simd, u32::NONE), costs + value);
                        let cells = &mut self.cells[first..first + 4];
                        let old = u32x4::from_slice(simd, cells);
                        let new = old.min(offers);
                        new.store_slice(cells);

                        let better = !new.simd_eq(old).to_bitmask() as usize % 8;
                        let tiles = u32x4::load_array(simd, COLUMNS[better]) + first as u32;
                        tiles.store_slice(&mut improved[count..count + 4]);
                        count += better.count_ones() as usize;
                    }
                }
                for &tile in &improved[..count] {
                    self.frontier.queue.push(Entry { value: self.cells[tile as usize], tile });
                }
            }
            self.frontier.queue.recycle(bucket);
        }
    }

    #[cold]
    fn spread_singly(&mut self, tile: usize, value: u32) {
        self.spread(tile, value);
    }
}

/// The patch for rows of the parity `kind`, or for the diagonal exits `kind` if corners count.
fn patch(map: &Map, kind: usize, checks_corners: bool) -> Patch {
    let mut patch = Patch::default();
    for (direction, &(dx, dy)) in map.grid().topology().offsets(kind as i32).iter().enumerate() {
        if !checks_corners || direction < 4 || kind >> (direction - 4) & 1 == 1 {
            patch[(dy + 1) as usize][(dx + 1) as usize] = map.steps.costs[direction];
        }
    }
    patch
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
