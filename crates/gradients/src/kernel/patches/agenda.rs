//! Where the patches lie, and which is to be visited next.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

use grid::{Grid, Pos, Rect};

use super::square::SIDE;

/// Patches overlap by one tile, so every step lies within one of them.
const PITCH: u32 = SIDE as u32 - 1;
const IDLE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) column: u32,
    pub(super) row: u32,
}

/// The patches along one side of the map.
#[derive(Clone, Copy)]
struct Axis {
    /// The steps along it, the one across a seam included.
    steps: u32,
    count: u32,
    wraps: bool,
}

impl Axis {
    fn new(side: u32, wraps: bool) -> Self {
        let steps = side - u32::from(!wraps);
        Self { steps, count: steps.div_ceil(PITCH), wraps }
    }

    #[inline]
    fn length(self, patch: u32) -> u32 {
        PITCH.min(self.steps - patch * PITCH) + 1
    }

    #[inline]
    fn beside(self, patch: u32, step: i32) -> Option<u32> {
        let next = patch.wrapping_add_signed(step);
        let across_seam = if step < 0 { self.count - 1 } else { 0 };
        if next < self.count { Some(next) } else { self.wraps.then_some(across_seam) }
    }

    /// The one or two patches that hold a tile.
    #[inline]
    fn holding(self, tile: u32) -> impl Iterator<Item = u32> + Clone {
        let patch = tile / PITCH;
        let before = self.beside(patch, -1).filter(|_| tile.is_multiple_of(PITCH));
        (patch < self.count).then_some(patch).into_iter().chain(before)
    }
}

pub(super) struct Agenda {
    columns: Axis,
    rows: Axis,
    /// For each patch, the lowest value that it has yet to spread.
    lowest: Vec<u32>,
    /// That value above the patch's number. An entry is outdated if the two no longer match.
    queue: BinaryHeap<Reverse<u64>>,
}

impl Agenda {
    pub(super) fn new(grid: Grid) -> Self {
        let columns = Axis::new(grid.width(), grid.wrap().x());
        let rows = Axis::new(grid.height(), grid.wrap().y());
        let lowest = vec![IDLE; (columns.count * rows.count) as usize];
        Self { columns, rows, lowest, queue: BinaryHeap::new() }
    }

    /// Calls the patches that hold `sources`, and no others.
    pub(super) fn begin(&mut self, sources: impl Iterator<Item = (Pos, u32)>) {
        self.lowest.fill(IDLE);
        for (pos, value) in sources {
            for row in self.rows.holding(pos.y as u32) {
                for column in self.columns.holding(pos.x as u32) {
                    let lowest = &mut self.lowest[(row * self.columns.count + column) as usize];
                    *lowest = value.min(*lowest);
                }
            }
        }
        self.queue.clear();
        let called = (0..).zip(&self.lowest).filter(|&(_, &lowest)| lowest != IDLE);
        self.queue.extend(called.map(|(number, &lowest)| entry(lowest, number)));
    }

    /// Has the patches that hold `pos` spread its `value`.
    pub(super) fn call_at(&mut self, pos: Pos, value: u32) {
        for row in self.rows.holding(pos.y as u32) {
            for column in self.columns.holding(pos.x as u32) {
                self.call(Patch { column, row }, (0, 0), value);
            }
        }
    }

    /// Has no patch called, in time for those that are.
    pub(super) fn clear(&mut self) {
        while self.pop().is_some() {}
    }

    /// The tiles of a patch, which may continue across a seam.
    #[inline]
    pub(super) fn area(&self, Patch { column, row }: Patch) -> Rect {
        let origin = Pos::new((column * PITCH) as i32, (row * PITCH) as i32);
        Rect::new(origin, self.columns.length(column), self.rows.length(row))
    }

    /// Has the patch `dx` and `dy` from one spread the values from `lowest` up, if there is such a patch.
    #[inline]
    pub(super) fn call(&mut self, from: Patch, (dx, dy): (i32, i32), lowest: u32) {
        let Some(column) = self.columns.beside(from.column, dx) else { return };
        let Some(row) = self.rows.beside(from.row, dy) else { return };
        let number = row * self.columns.count + column;
        if lowest < self.lowest[number as usize] {
            self.lowest[number as usize] = lowest;
            self.queue.push(entry(lowest, number));
        }
    }

    /// Takes out the patch that has the lowest value to spread, with that value.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Patch, u32)> {
        loop {
            let Reverse(entry) = self.queue.pop()?;
            let (lowest, number) = ((entry >> 32) as u32, entry as u32);
            if self.lowest[number as usize] == lowest {
                self.lowest[number as usize] = IDLE;
                let (column, row) = (number % self.columns.count, number / self.columns.count);
                return Some((Patch { column, row }, lowest));
            }
        }
    }
}

#[inline]
fn entry(lowest: u32, number: u32) -> Reverse<u64> {
    Reverse(u64::from(lowest) << 32 | u64::from(number))
}
