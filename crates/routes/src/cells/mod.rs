//! A prepared finder's short cut over ground that does not suit jumps: a table for each cell of the
//! map, by which a search crosses it from gate to gate without a look at the tiles between.
//!
//! It finds the very route that a search by tiles does, so it may be used or not as is quickest.

mod crossing;
mod layout;
mod patch;
mod unfold;

use alloc::vec::Vec;

use fearless_simd::Level;
use grid::Pos;

use crate::jumps::Jumps;
use crate::map::{Chart, Ground};
use crate::search::End;
use crossing::Crossing;
use layout::{CellId, Layout};
use patch::{Builder, Cell};

/// Working a cell out takes about as long as going on from so many tiles.
const WORK_PER_CELL: u64 = 512;
/// Nearer finishes, or more of them, are left to a search by tiles.
const FEWEST_STEPS: u32 = 24;
const MOST_ENDS: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Cells {
    atlas: Atlas,
    crossing: Crossing,
}

/// The cells of a map, each worked out when it is first needed or when there is time.
#[derive(Clone, Debug)]
struct Atlas {
    layout: Layout,
    level: Level,
    cells: Vec<Cell>,
    is_built: Vec<bool>,
    /// Among them are all that are not built.
    backlog: Vec<CellId>,
    is_in_backlog: Vec<bool>,
    builder: Builder,
}

impl Cells {
    /// Cells for `chart`, unless it is too small or a step may cross two rows.
    pub(crate) fn new(chart: &Chart) -> Option<Self> {
        let (lattice, layout) = (chart.lattice(), Layout::new(chart.lattice().grid));
        if lattice.rise > 1 || lattice.grid.width().min(lattice.grid.height()) < 16 {
            return None;
        }
        let backlog: Vec<_> = layout.all().collect();
        let atlas = Atlas {
            layout,
            level: crate::cpu::vector_level(),
            cells: alloc::vec![Cell::default(); backlog.len()],
            is_built: alloc::vec![false; backlog.len()],
            is_in_backlog: alloc::vec![true; backlog.len()],
            builder: Builder::new(),
            backlog,
        };
        Some(Self { crossing: Crossing::new(atlas.cells.len()), atlas })
    }

    /// Whether they are of use on the map as it is.
    pub(crate) fn suit(chart: &Chart) -> bool {
        !Jumps::suit(chart) && chart.links().is_empty()
    }

    /// Whether they are of use between these ends.
    pub(crate) fn suit_trip(chart: &Chart, start: Pos, finishes: &[End]) -> bool {
        let is_far = |end: &End| chart.lattice().grid.distance(start, end.pos) >= FEWEST_STEPS;
        Self::suit(chart) && finishes.len() <= MOST_ENDS && finishes.iter().all(is_far)
    }

    /// Takes note that the steps from `tiles`, onto them or past them may have changed.
    pub(crate) fn forget(&mut self, tiles: impl Iterator<Item = Pos>) {
        let Atlas { layout, is_built, backlog, is_in_backlog, .. } = &mut self.atlas;
        for (id, _) in tiles.flat_map(|pos| layout.cells(pos)) {
            is_built[layout.index(id)] = false;
            if !core::mem::replace(&mut is_in_backlog[layout.index(id)], true) {
                backlog.push(id);
            }
        }
    }

    /// Works out cells for about so much `work`, and says whether none is left that is of use.
    pub(crate) fn work(&mut self, chart: &Chart, work: &mut u64) -> bool {
        while let Some(&id) = self.atlas.backlog.last().filter(|_| Self::suit(chart)) {
            if *work == 0 {
                return false;
            }
            self.atlas.build(chart, id, work);
            self.atlas.is_in_backlog[self.atlas.layout.index(id)] = false;
            self.atlas.backlog.pop();
        }
        true
    }
}

impl Atlas {
    #[inline]
    fn build(&mut self, chart: &Chart, id: CellId, work: &mut u64) {
        let index = self.layout.index(id);
        if !core::mem::replace(&mut self.is_built[index], true) {
            self.builder.build(self.level, chart, (self.layout, id), &mut self.cells[index]);
            *work = work.saturating_sub(WORK_PER_CELL);
        }
    }

    /// A cell that a search has crossed.
    #[inline]
    fn cell(&self, id: CellId) -> &Cell {
        &self.cells[self.layout.index(id)]
    }
}
