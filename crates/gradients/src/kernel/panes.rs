//! Repair of step counts on a square map, a pane of 14 by 14 tiles at a time.
//!
//! A pane and its rim fit in registers, where a rule is applied to all its tiles until none changes.
//! The first rule erases the values that have lost their support. Once no pane has any left, the
//! second lowers each tile to what its neighbours offer.
#![allow(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]

use alloc::vec::Vec;
use core::array::from_fn;

use fearless_simd::{Level, dispatch, mask16x16, prelude::*, u16x16};
use grid::{Corners, Grid, Pos, Topology};

use super::work::Halt;
use crate::cells::Cell;
use crate::map::Map;
use crate::seeds::Seeds;

/// The side of a pane with its rim.
const SIDE: usize = 16;
const CORE: usize = SIDE - 2;
/// What it takes to load and store a pane, in rounds of a rule.
const VISIT: usize = 4;

const ERASE: bool = true;
const LOWER: bool = false;

/// Which diagonal steps there are.
const NEVER: u8 = 0;
const CUT: u8 = 1;
const ONE_OPEN: u8 = 2;
const BOTH_OPEN: u8 = 3;

type Rows<S> = [u16x16<S>; SIDE];

/// Working memory.
#[derive(Default)]
pub(super) struct Panes {
    /// The panes that wait for each rule, [`LOWER`] first.
    queues: [Vec<Pane>; 2],
    /// For each pane, whether it is in each queue.
    waiting: Vec<[bool; 2]>,
}

/// A pane's column and row among the panes.
#[derive(Clone, Copy)]
struct Pane(u32, u32);

impl Panes {
    /// Whether the rules, which know no costs and no limit, describe this field.
    pub(super) fn suit(map: &Map) -> bool {
        map.costs_one_a_step() && !map.grid().topology().is_staggered() && map.rules.limit.is_none()
    }

    /// Mends `cells` after the inputs of the `changed` tiles did, in about `budget` rounds at most.
    pub(super) fn repair(
        &mut self,
        level: Level,
        map: &Map,
        seeds: &Seeds,
        cells: &mut [u16],
        mut changed: &[u32],
        budget: usize,
    ) -> Result<(), Halt> {
        let grid = map.grid();
        let [across, down] = [grid.width(), grid.height()].map(|side| side.div_ceil(CORE as u32));
        self.waiting.resize((across * down) as usize, [false; 2]);
        let mut job = Job { panes: self, map, grid, cells, across, down, budget };
        while !changed.is_empty() {
            changed = job.begin(changed, seeds);
        }
        let result = match (grid.topology(), map.rules.corners) {
            (Topology::Square4, _) => dispatch!(level, simd => job.finish::<_, NEVER>(simd)),
            (_, Corners::OneOpen) => dispatch!(level, simd => job.finish::<_, ONE_OPEN>(simd)),
            (_, Corners::BothOpen) => dispatch!(level, simd => job.finish::<_, BOTH_OPEN>(simd)),
            _ => dispatch!(level, simd => job.finish::<_, CUT>(simd)),
        };
        self.queues.iter_mut().for_each(Vec::clear);
        result.inspect_err(|Halt| self.waiting.fill([false; 2]))
    }
}

struct Job<'a> {
    panes: &'a mut Panes,
    map: &'a Map,
    grid: Grid,
    cells: &'a mut [u16],
    across: u32,
    down: u32,
    budget: usize,
}

impl Job<'_> {
    /// Gives the first of the `changed` tiles 0 or no value, so that the rules can take 0 for a
    /// source. It does so for those that follow in the same row of the pane, and returns the rest.
    fn begin<'a>(&mut self, changed: &'a [u32], seeds: &Seeds) -> &'a [u32] {
        let Pos { x, y } = self.grid.pos(changed[0] as usize);
        let (x, y) = (x as usize, y as usize);
        let pane = Pane((x / CORE) as u32, (y / CORE) as u32);
        let (first, (width, height)) = (changed[0] as usize - x % CORE, self.size(pane));
        let is_in_row = |tile: &usize| (first..first + width).contains(tile);
        let (mut count, mut lowered, mut erased) = (0, 0, 0);
        // Under a corner rule, any tile bears on the steps between its neighbours.
        let is_corner = self.map.minds_corners();
        for tile in changed.iter().map(|&tile| tile as usize).take_while(is_in_row) {
            let (is_source, lane) = (seeds.start(tile).is_some(), 2 << (tile - first));
            let had_support = !is_source && self.cells[tile] != u16::NONE;
            lowered |= if is_source || is_corner { lane } else { 0 };
            erased |= if had_support || is_corner { lane } else { 0 };
            self.cells[tile] = if is_source { 0 } else { u16::NONE };
            count += 1;
        }
        let in_row = |row: usize, lanes: u32| if y % CORE == row { lanes } else { 0 };
        let edges = |lanes: u32| [in_row(0, lanes), lanes, in_row(height - 1, lanes)];
        if erased != 0 {
            self.call::<ERASE>(pane);
            self.call_around::<ERASE>(pane, edges(erased));
        }
        self.call_around::<LOWER>(pane, edges(lowered));
        self.call::<LOWER>(pane);
        &changed[count..]
    }

    #[inline(always)]
    fn finish<S: Simd, const DIAGONAL: u8>(&mut self, simd: S) -> Result<(), Halt> {
        self.drain::<S, DIAGONAL, ERASE>(simd)?;
        self.drain::<S, DIAGONAL, LOWER>(simd)
    }

    #[inline(always)]
    fn drain<S: Simd, const DIAGONAL: u8, const RULE: bool>(
        &mut self,
        simd: S,
    ) -> Result<(), Halt> {
        let none = u16x16::splat(simd, u16::NONE);
        let (mut next, mut before, mut fixed) = (0, [none; SIDE], [none; SIDE]);
        let mut walls = [none; SIDE];
        while let Some(&pane) = self.panes.queues[usize::from(RULE)].get(next) {
            next += 1;
            *self.waits::<RULE>(pane) = false;
            self.load::<S, RULE>(pane, &mut before, &mut fixed);
            if DIAGONAL > CUT {
                self.load_walls(pane, &mut walls);
            }
            let (mut rows, mut rounds) = (before, 1);
            while round::<S, DIAGONAL, RULE>(&mut rows, &fixed, &walls) {
                rounds += 1;
            }
            self.budget = self.budget.checked_sub(VISIT + rounds).ok_or(Halt)?;
            if RULE == LOWER && is_at_ceiling(&rows) {
                return Err(Halt);
            }
            if rounds > 1 {
                let edges = self.store(pane, &before, &rows);
                self.call_around::<RULE>(pane, edges);
                if RULE == ERASE {
                    self.call::<LOWER>(pane);
                }
            }
        }
        Ok(())
    }

    /// The columns and rows of a pane, which are fewer at the far edges of the map.
    #[inline(always)]
    fn size(&self, Pane(column, row): Pane) -> (usize, usize) {
        let length = |side: u32, at: u32| CORE.min(side as usize - at as usize * CORE);
        (length(self.grid.width(), column), length(self.grid.height(), row))
    }

    /// Reads the values of a pane and its rim, and puts all ones on the tiles that the rule must
    /// not change.
    #[inline(always)]
    fn load<S: Simd, const RULE: bool>(&self, pane: Pane, rows: &mut Rows<S>, fixed: &mut Rows<S>) {
        let (x, y) = (pane.0 as usize * CORE, pane.1 as usize * CORE);
        let (pitch, (width, height)) = (self.grid.width() as usize, self.size(pane));
        let simd = rows[0].simd;
        let none = u16x16::splat(simd, u16::NONE);
        if x > 0 && y > 0 && x + CORE < pitch && y + CORE < self.grid.height() as usize {
            let cells = &self.cells[(y - 1) * pitch + x - 1..];
            for (at, row) in rows.iter_mut().enumerate() {
                *row = u16x16::from_slice(simd, &cells[at * pitch..][..SIDE]);
            }
        } else {
            for (row, values) in rows.iter_mut().zip(&self.gather(x, y, width)) {
                *row = u16x16::load_array_ref(simd, values);
            }
        }
        let rim = !(((1 << width) - 1) << 1);
        for (at, fixed) in fixed[1..=CORE].iter_mut().enumerate() {
            // Blocked tiles have nothing to erase.
            let blocked =
                if RULE == LOWER { self.map.blocked.bits_from((y + at) * pitch + x) } else { 0 };
            let bits = if at < height { rim | blocked << 1 } else { u64::MAX };
            *fixed = mask16x16::from_bitmask(simd, bits).select(none, u16x16::splat(simd, 0));
        }
    }

    /// Puts all ones on the blocked tiles of a pane and its rim, and zeroes on the others.
    #[inline(always)]
    fn load_walls<S: Simd>(&self, pane: Pane, walls: &mut Rows<S>) {
        let (x, y) = ((pane.0 as usize * CORE) as i32, (pane.1 as usize * CORE) as i32);
        let (simd, blocked, width) = (walls[0].simd, &self.map.blocked, self.size(pane).0);
        let is_inner = x > 0 && x as u32 + (CORE as u32) < self.grid.width();
        for (y, row) in (y - 1..).zip(walls) {
            let bits = self.grid.index(Pos::new(x, y)).map_or(0, |first| {
                if is_inner {
                    return blocked.bits_from(first - 1);
                }
                let side = |lane: usize| {
                    u64::from(blocked.contains(Pos::new(x + lane as i32 - 1, y))) << lane
                };
                side(0) | (blocked.bits_from(first) & ((1 << width) - 1)) << 1 | side(width + 1)
            });
            *row = mask16x16::from_bitmask(simd, bits).to_vector().bitcast();
        }
    }

    /// The values of a pane whose rim lies past an edge or a seam.
    fn gather(&self, x: usize, y: usize, width: usize) -> [[u16; SIDE]; SIDE] {
        let column = |x: i32| self.grid.index(Pos::new(x, 0));
        let sides = [(0, column(x as i32 - 1)), (width + 1, column((x + width) as i32))];
        from_fn(|at| {
            let mut values = [u16::NONE; SIDE];
            if let Some(start) = self.grid.index(Pos::new(0, (y + at) as i32 - 1)) {
                values[1..=width].copy_from_slice(&self.cells[start + x..][..width]);
                for (lane, column) in sides {
                    values[lane] = column.map_or(u16::NONE, |x| self.cells[start + x]);
                }
            }
            values
        })
    }

    /// Writes a pane back, and returns the lanes that changed in its top row, any row and its last.
    #[inline(always)]
    fn store<S: Simd>(&mut self, pane: Pane, before: &Rows<S>, rows: &Rows<S>) -> [u32; 3] {
        let (pitch, (width, height)) = (self.grid.width() as usize, self.size(pane));
        let cells = &mut self.cells[(pane.1 as usize * pitch + pane.0 as usize) * CORE..];
        let mut edges = [0; 3];
        for at in 1..=height {
            let changed = !rows[at].simd_eq(before[at]).to_bitmask() as u32 & 0xFFFF;
            edges = [if at == 1 { changed } else { edges[0] }, edges[1] | changed, changed];
            let (to, from) = (&mut cells[(at - 1) * pitch..], &rows[at].as_slice()[1..]);
            // A fixed length needs no call.
            if width == CORE {
                to[..CORE].copy_from_slice(&from[..CORE]);
            } else {
                to[..width].copy_from_slice(&from[..width]);
            }
        }
        edges
    }

    /// Queues the other panes that touch the changed lanes of the top row, any row and the last.
    #[inline(always)]
    fn call_around<const RULE: bool>(&mut self, pane: Pane, edges: [u32; 3]) {
        let (wrap, width) = (self.grid.wrap(), self.size(pane).0);
        if edges[0] | edges[2] | edges[1] & (1 << 1 | 1 << width) == 0 {
            return;
        }
        for (dy, lanes) in [(-1, edges[0]), (0, edges[1]), (1, edges[2])] {
            let middle = if dy == 0 { 0 } else { u32::MAX };
            for (dx, touching) in [(-1, 1 << 1), (0, middle), (1, 1 << width)] {
                if lanes & touching != 0
                    && let Some(column) = beside(pane.0, dx, self.across, wrap.x())
                    && let Some(row) = beside(pane.1, dy, self.down, wrap.y())
                {
                    self.call::<RULE>(Pane(column, row));
                }
            }
        }
    }

    #[inline(always)]
    fn call<const RULE: bool>(&mut self, pane: Pane) {
        if !core::mem::replace(self.waits::<RULE>(pane), true) {
            self.panes.queues[usize::from(RULE)].push(pane);
        }
    }

    #[inline(always)]
    fn waits<const RULE: bool>(&mut self, Pane(column, row): Pane) -> &mut bool {
        &mut self.panes.waiting[(row * self.across + column) as usize][usize::from(RULE)]
    }
}

#[inline(always)]
fn beside(at: u32, step: i32, count: u32, wraps: bool) -> Option<u32> {
    let next = at.wrapping_add_signed(step);
    if next < count { Some(next) } else { wraps.then_some(if step < 0 { count - 1 } else { 0 }) }
}

/// Applies the rule to every tile, and says whether any changed.
#[inline(always)]
fn round<S: Simd, const DIAGONAL: u8, const RULE: bool>(
    rows: &mut Rows<S>,
    fixed: &Rows<S>,
    walls: &Rows<S>,
) -> bool {
    let mut changes = u16x16::splat(rows[0].simd, 0);
    // Written out, since a loop would keep the rows in memory.
    macro_rules! apply_to {
        ($($at:literal)*) => {$(
            let old = rows[$at];
            let near = [walls[$at - 1], walls[$at], walls[$at + 1]];
            let least = least_around::<S, DIAGONAL>([rows[$at - 1], old, rows[$at + 1]], near);
            rows[$at] = apply::<S, RULE>(old, least, fixed[$at]);
            changes |= rows[$at] ^ old;
        )*};
    }
    // News travels two tiles in a round, and yet no row waits for the one before it.
    apply_to!(1 3 5 7 9 11 13 2 4 6 8 10 12 14);
    changes.simd_eq(0).any_false()
}

/// For the middle one of three rows, the least of each tile and those that can step to it.
#[inline(always)]
fn least_around<S: Simd, const DIAGONAL: u8>(
    [above, own, below]: [u16x16<S>; 3],
    [over, walls, under]: [u16x16<S>; 3],
) -> u16x16<S> {
    let column = above.min(own).min(below);
    match DIAGONAL {
        NEVER => column.min(beside_least(own)),
        CUT => column.min(beside_least(column)),
        ONE_OPEN => {
            let by_row = beside_least(own.min(above.min(below) | walls));
            column.min(by_row).min(beside_least(above) | over).min(beside_least(below) | under)
        }
        _ => {
            let diagonal =
                (beside_least(above | walls) | over).min(beside_least(below | walls) | under);
            column.min(beside_least(own)).min(diagonal)
        }
    }
}

/// The lesser of each lane's two neighbours.
#[inline(always)]
fn beside_least<S: Simd>(row: u16x16<S>) -> u16x16<S> {
    row.slide::<1>(row).min(row.slide::<15>(row))
}

/// What the rule makes of a row, given the `least` around each tile.
#[inline(always)]
fn apply<S: Simd, const RULE: bool>(
    own: u16x16<S>,
    least: u16x16<S>,
    fixed: u16x16<S>,
) -> u16x16<S> {
    if RULE == ERASE {
        // A source's 0 wraps around, so it needs no support.
        least.simd_gt(own - 1).select(own | !fixed, own)
    } else {
        own.min(least.saturating_add(1) | fixed)
    }
}

/// Whether a value is so high that one more step would read as none.
#[inline(always)]
fn is_at_ceiling<S: Simd>(rows: &Rows<S>) -> bool {
    let mut highest = rows[0] + 1;
    for &row in rows {
        highest = highest.max(row + 1);
    }
    highest.simd_eq(u16::NONE).any_true()
}
