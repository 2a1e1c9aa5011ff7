//! Chooses landmarks and measures their distances, a little at a time.

use alloc::vec::Vec;

use grid::Pos;
use grid::search::Queue;

use super::spread::{Plane, spread};
use super::{Distances, FAR, LANES, flow_of};
use crate::map::{Chart, Flow, Ground};

/// So many tiles are cleared or copied for one unit of work.
const CLEARED: u64 = 16;
const COPIED: u64 = 2;

#[derive(Clone, Copy, Debug)]
enum Stage {
    Clearing,
    Flooding,
    /// Copying into the table, from this tile on.
    Copying(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Placing {
    /// What has been edited since this flood began.
    pub(super) missed: Vec<u32>,
    stage: Stage,
    /// Where this flood begins, and then the best place so far for the next, with its score.
    landmark: (usize, u64),
    middle: Pos,
    /// One more than each distance, or 0 where the unit does not fit, so that no way there is a gain.
    plane: Vec<u32>,
    /// For each tile, the distance from the middle and to the nearest landmark. The first flood
    /// fills this and no lane.
    remoteness: Vec<[u32; 2]>,
    is_scouting: bool,
    queue: Queue,
}

impl Placing {
    pub(super) fn new(middle: Pos) -> Self {
        let (missed, plane, remoteness, queue) = Default::default();
        let stage = Stage::Clearing;
        Self {
            missed,
            stage,
            landmark: (0, 0),
            middle,
            plane,
            remoteness,
            is_scouting: true,
            queue,
        }
    }

    /// Does some of the `work`, and says whether that has filled `lane`.
    pub(super) fn advance(
        &mut self,
        chart: &Chart,
        table: &mut Vec<Distances>,
        lane: usize,
        work: &mut u64,
    ) -> bool {
        let area = chart.lattice().grid.area();
        let mut share = |from: usize, per_unit: u64| {
            let count = ((area - from) as u64).min(work.saturating_mul(per_unit));
            *work -= count.div_ceil(per_unit);
            from..from + count as usize
        };
        match self.stage {
            Stage::Clearing => self.clear(chart, share(self.plane.len(), CLEARED)),
            Stage::Flooding => {
                let flow = if self.is_scouting { Flow::Forwards } else { flow_of(lane) };
                if spread(chart, flow, &mut self.queue, Plane(&mut self.plane), work) {
                    (self.stage, self.landmark.1) = (Stage::Copying(0), 0);
                }
            }
            Stage::Copying(from) => {
                let tiles = share(from, COPIED);
                self.stage = Stage::Copying(tiles.end);
                self.copy(table, lane, tiles.clone(), area);
                if tiles.end == area {
                    self.plane.clear();
                    self.stage = Stage::Clearing;
                    return !core::mem::take(&mut self.is_scouting);
                }
            }
        }
        false
    }

    fn clear(&mut self, chart: &Chart, tiles: core::ops::Range<usize>) {
        let grid = chart.lattice().grid;
        self.plane.reserve(grid.area() - self.plane.len());
        while self.plane.len() < tiles.end {
            let first = grid.pos(self.plane.len());
            let count =
                (tiles.end - self.plane.len()).min((grid.width() as i32 - first.x) as usize);
            let fits = chart.rows.run(first);
            self.plane.extend((0..count.min(64)).map(|x| (fits >> x & 1) as u32 * (FAR + 1)));
        }
        if tiles.end == grid.area() {
            let tile =
                if self.is_scouting { chart.lattice().tile(self.middle) } else { self.landmark.0 };
            self.plane[tile] = 1;
            self.queue.clear();
            self.queue.push(1, tile);
            self.stage = Stage::Flooding;
        }
    }

    /// Also looks for the next landmark, which is far from the others and from the middle.
    fn copy(
        &mut self,
        table: &mut Vec<Distances>,
        lane: usize,
        tiles: core::ops::Range<usize>,
        area: usize,
    ) {
        if self.is_scouting {
            table.reserve(area - table.len());
            table.resize(tiles.end, Distances([FAR; LANES]));
            self.remoteness.reserve(area - self.remoteness.len());
            self.remoteness.resize(tiles.end, [FAR; 2]);
        }
        for tile in tiles {
            let distance = self.plane[tile].wrapping_sub(1).min(FAR);
            let [from_middle, from_others] = &mut self.remoteness[tile];
            if self.is_scouting {
                *from_middle = distance;
            } else {
                table[tile].0[lane % LANES] = distance;
                *from_others = distance.min(*from_others);
            }
            let score = u64::from(*from_others) + u64::from(*from_middle);
            if score > self.landmark.1 && *from_middle < FAR {
                self.landmark = (tile, score);
            }
        }
    }
}
