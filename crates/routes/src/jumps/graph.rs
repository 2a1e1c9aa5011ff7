//! The jumps that searches have made, kept until an edit comes near them.

use alloc::{vec, vec::Vec};

use grid::Pos;

use super::gait::ANY_WAY;
use super::scan::{Bounds, Scanner};
use crate::map::{Bits, Chart, Flow, Ground};

pub(super) const NONE: u32 = u32::MAX;
/// So many edits are remembered. Jumps that were last checked before them are made again.
const EDITS: usize = 128;

/// A jump point, with what the search in hand knows of it.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Point {
    pub(super) pos: Pos,
    /// The least cost found, above the number of links that it takes, so that free links lead in
    /// no circle.
    pub(super) rank: u64,
    pub(super) estimate: u32,
    /// The point before: of those that are equally good, the first by position.
    pub(super) parent: u32,
    /// The search that wrote this.
    pub(super) search: u16,
    /// A bit for each heading with which it has been reached at that rank.
    pub(super) headings: u16,
    /// Those of them that the search has yet to go on with.
    pub(super) waiting: u16,
}

/// A jump point and a heading, which settle the jumps that follow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fork {
    pub(super) point: u32,
    pub(super) first_jump: u32,
    /// Three sweeps have fewer than 256.
    pub(super) jump_count: u8,
    /// How many there is room for.
    room: u8,
    pub(super) heading: u8,
    /// The number of edits when its jumps were last known to hold, or 0.
    checked: u32,
    /// The tiles that they pass.
    pub(super) passed: Bounds,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    pub(super) point: u32,
    pub(super) fork: u32,
    pub(super) length: u32,
    /// The storage index of its end, above four bits for its heading.
    end: u32,
}

impl Jump {
    #[inline]
    pub(super) const fn tile(self) -> usize {
        self.end as usize >> 4
    }

    #[inline]
    pub(super) const fn heading(self) -> u32 {
        self.end & 15
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    pub(super) points: Vec<Point>,
    pub(super) forks: Vec<Fork>,
    pub(super) jumps: Vec<Jump>,
    /// For each point, its newest fork.
    last_forks: Vec<u32>,
    /// For each fork, the one before it at its point.
    siblings: Vec<u32>,
    /// For each tile, one more than its point, or 0.
    by_tile: Vec<u32>,
    /// A ring of the surroundings of the last edits.
    edits: Vec<Bounds>,
    edit_count: u32,
    /// How many of the jumps belong to forks that are kept.
    kept: usize,
    /// Where links end, by rows and by columns.
    pub(super) portals: Option<[Bits; 2]>,
}

impl Graph {
    /// Gets ready for a search. Forgets all if it has grown too large, as by many edits.
    #[inline]
    pub(super) fn tidy(&mut self, chart: &Chart) {
        let area = chart.lattice().grid.area();
        if self.by_tile.is_empty() {
            (self.by_tile, self.edits) = (vec![0; area], vec![Bounds::of(Pos::default()); EDITS]);
            self.edit_count = 1;
            self.relink(chart);
        } else if self.forks.len() + self.jumps.len() > 4 * area + 1024 || self.edit_count > 1 << 31
        {
            self.points.drain(..).for_each(|it| self.by_tile[chart.lattice().tile(it.pos)] = 0);
            self.forks.clear();
            self.siblings.clear();
            self.last_forks.clear();
            (self.kept, self.edit_count) = (0, 1);
        }
    }

    /// Takes note that the unit may fit elsewhere within `area`.
    pub(super) fn note_edit(&mut self, area: Bounds) {
        if let Some(edit) = self.edits.get_mut(self.edit_count as usize % EDITS) {
            *edit = area.padded();
            self.edit_count += 1;
        }
    }

    pub(super) fn relink(&mut self, chart: &Chart) {
        let (grid, ends) = (chart.lattice().grid, chart.links().all(Flow::Backwards));
        self.portals = (!ends.is_empty() && !self.by_tile.is_empty()).then(|| {
            let mut rows = Bits::new(grid.width(), grid.height());
            for hop in ends {
                rows.set(hop.near, true);
            }
            let columns = rows.transposed(grid.width(), grid.height());
            [rows, columns]
        });
    }

    /// The point at `pos` and its fork for `heading`, which are made if need be.
    #[inline]
    pub(super) fn jump_to(&mut self, chart: &Chart, pos: Pos, heading: usize, length: u32) -> Jump {
        let (slot, heading) = (&mut self.by_tile[chart.lattice().tile(pos)], heading as u8);
        if *slot == 0 {
            let (rank, estimate, parent, search, headings, waiting) = Default::default();
            self.points.push(Point { pos, rank, estimate, parent, search, headings, waiting });
            self.last_forks.push(NONE);
            *slot = self.points.len() as u32;
        }
        let point = *slot - 1;
        let last = &mut self.last_forks[point as usize];
        let mut fork = *last;
        while self.forks.get(fork as usize).is_some_and(|fork| fork.heading != heading) {
            fork = self.siblings[fork as usize];
        }
        if fork == NONE {
            fork = self.forks.len() as u32;
            self.siblings.push(core::mem::replace(last, fork));
            let passed = Bounds::of(pos);
            self.forks.push(Fork {
                point,
                first_jump: 0,
                jump_count: 0,
                room: 0,
                heading,
                checked: 0,
                passed,
            });
        }
        Jump {
            point,
            fork,
            length,
            end: (chart.lattice().tile(pos) as u32) << 4 | u32::from(heading),
        }
    }

    /// The fork of this number, with jumps that hold on the map as it is.
    #[inline]
    pub(super) fn fork(&mut self, chart: &Chart, number: usize) -> Fork {
        if self.forks[number].checked != self.edit_count {
            self.renew(chart, number);
        }
        self.forks[number]
    }

    #[inline(never)]
    fn renew(&mut self, chart: &Chart, number: usize) {
        let mut fork = self.forks[number];
        let mut since =
            (fork.checked..self.edit_count).map(|edit| self.edits[edit as usize % EDITS]);
        let is_remembered = fork.checked > 0 && since.len() <= EDITS;
        if !is_remembered || since.any(|edit| edit.meets(fork.passed)) {
            self.leap(chart, &mut fork);
        }
        // The jumps from a goal are not worth keeping, since the next trip has another.
        if usize::from(fork.heading) != ANY_WAY {
            fork.checked = self.edit_count;
            if fork.jump_count > fork.room {
                (fork.room, self.kept) = (fork.jump_count, self.jumps.len());
            }
        }
        self.forks[number] = fork;
    }

    /// Makes the jumps of `fork`, in the place of its old ones if they fit there.
    #[inline]
    fn leap(&mut self, chart: &Chart, fork: &mut Fork) {
        self.jumps.truncate(self.kept);
        let (pos, portals) = (self.points[fork.point as usize].pos, self.portals.take());
        fork.passed = Scanner::new(chart, portals.as_ref()).leap(pos, fork.heading.into(), |to| {
            let jump = self.jump_to(chart, to.pos, to.heading, to.length);
            self.jumps.push(jump);
        });
        (self.portals, fork.jump_count) = (portals, (self.jumps.len() - self.kept) as u8);
        if fork.jump_count > fork.room {
            fork.first_jump = self.kept as u32;
        } else if fork.jump_count > 0 {
            self.jumps.copy_within(self.kept.., fork.first_jump as usize);
        }
    }
}
