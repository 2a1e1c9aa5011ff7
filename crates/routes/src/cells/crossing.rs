//! A* over cells, from the goals to the start. A visit to a cell lowers the marks of all its gates
//! at once, and hands those that have fallen to the cells beside it.
#![expect(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]

use alloc::{vec, vec::Vec};

use fearless_simd::{dispatch, prelude::*, u32x16};
use grid::Pos;
use grid::search::Queue;

use super::layout::{CellId, GATES, Layout, SIDE, Spot};
use super::patch::{Approach, Cost, FAR, Table, Ways};
use super::{Atlas, Cells};
use crate::map::{Chart, Ground, ones};
use crate::search::{End, Outcome, Scene};

const NONE: u32 = u32::MAX;
/// A visit goes on from the gates whose bounds are within so many steps of the least. More would be
/// wasted, and fewer would take more visits.
const SLACK: u32 = 3;
/// A visit takes about as long as going on from so many tiles.
const WORK_PER_VISIT: u64 = 8;

/// What the search in hand knows of a cell. A set of gates has a bit for each.
#[derive(Clone, Debug)]
pub(super) struct Stay {
    /// The least cost found from each gate to the goals.
    pub(super) marks: [u32; GATES],
    /// The bound on the way from the start to each of the `estimated` gates.
    estimates: [u32; GATES],
    estimated: u64,
    /// The gates whose marks have come from another cell: yet to be gone on from, and done.
    waiting: u64,
    pub(super) done: u64,
    id: CellId,
    /// Where it is in the queue.
    key: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Crossing {
    stays: Vec<Stay>,
    /// For each cell, the number of its stay.
    numbers: Vec<u32>,
    pub(super) approaches: Vec<Approach>,
    /// How many of them have been filled in.
    filled: usize,
    /// The cell and the spot of each outset.
    homes: Vec<(CellId, Spot, End)>,
    queue: Queue,
    /// Nothing dearer is looked at: the budget, and then the best.
    limit: u32,
    is_found: bool,
}

impl Crossing {
    pub(super) fn new(cells: usize) -> Self {
        let (stays, approaches, filled, homes, queue, limit, is_found) = Default::default();
        Self {
            stays,
            numbers: vec![NONE; cells],
            approaches,
            filled,
            homes,
            queue,
            limit,
            is_found,
        }
    }

    #[inline]
    pub(super) fn stay(&self, layout: Layout, id: CellId) -> Option<&Stay> {
        self.stays.get(self.numbers[layout.index(id)] as usize)
    }

    /// The number of a cell's stay, which is made if need be.
    #[inline(always)]
    fn enter(&mut self, layout: Layout, id: CellId) -> usize {
        let number = &mut self.numbers[layout.index(id)];
        if *number == NONE {
            *number = self.stays.len() as u32;
            let (marks, estimates) = ([FAR; GATES], [0; GATES]);
            self.stays.push(Stay {
                marks,
                estimates,
                estimated: 0,
                waiting: 0,
                done: 0,
                id,
                key: NONE,
            });
        }
        *number as usize
    }

    /// Counts a whole way of this cost.
    #[inline]
    fn meet(&mut self, cost: u32) {
        if cost <= self.limit {
            (self.limit, self.is_found) = (cost, true);
        }
    }

    #[inline(always)]
    fn visit(&mut self, simd: impl Simd, scene: &Scene<Chart>, atlas: &Atlas, number: usize) {
        let chart = scene.ground;
        let slack =
            SLACK.saturating_mul(chart.lattice().lengths[0] * u32::from(chart.cheapest_tile()));
        let stay = &mut self.stays[number];
        let (id, most) = (stay.id, stay.key.saturating_add(slack).min(self.limit));
        let bounds = core::array::from_fn(|gate| stay.marks[gate] + stay.estimates[gate]);
        let due = stay.waiting & below(simd, &bounds, &[most + 1; GATES]);
        (stay.waiting, stay.done, stay.key) = (stay.waiting & !due, stay.done | due, NONE);
        let (cell, mut marks) = (atlas.cell(id), stay.marks);
        match &cell.table {
            Table::Narrow(rows) => cross(rows, due, &mut marks),
            Table::Wide(rows) => cross(rows, due, &mut marks),
        }
        for at in 0..self.homes.len() {
            let (home, spot, outset) = self.homes[at];
            for gate in ones(if home == id { due } else { 0 }) {
                let way = walk(chart, atlas.layout, (id, spot), gate, &cell.ways[gate]);
                self.meet(way.saturating_add(marks[gate]).saturating_add(outset.surcharge));
            }
        }
        self.lower(simd, atlas.layout, number, &marks, scene);
    }

    /// Gives a stay these `marks`, none of which is higher than its own, and passes them on.
    #[inline(always)]
    fn lower(
        &mut self,
        simd: impl Simd,
        layout: Layout,
        number: usize,
        marks: &[u32; GATES],
        scene: &Scene<Chart>,
    ) {
        let stay = &mut self.stays[number];
        let (id, fallen) = (stay.id, below(simd, marks, &stay.marks));
        for gate in ones(fallen & !stay.estimated) {
            stay.estimates[gate] =
                scene.estimate_with(simd, layout.pos(id, layout.spot(id, gate))).min(FAR);
        }
        (stay.marks, stay.estimated, stay.waiting) =
            (*marks, stay.estimated | fallen, stay.waiting & !fallen);
        let estimates = stay.estimates;
        self.schedule(simd, number);
        for side in (0..4).filter(|side| (fallen >> (side * SIDE)) as u16 != 0) {
            let Some(next) = layout.beside(id, side) else { continue };
            let (number, own, facing) = (self.enter(layout, next), side * SIDE, (side ^ 2) * SIDE);
            let other = &mut self.stays[number];
            let [offered, known] = [&marks[own..][..SIDE], &other.marks[facing..][..SIDE]]
                .map(|it| u32x16::from_slice(simd, it));
            let is_gain = offered.simd_lt(known);
            offered.min(known).store_slice(&mut other.marks[facing..][..SIDE]);
            let [offered, known] = [&estimates[own..][..SIDE], &other.estimates[facing..][..SIDE]]
                .map(|it| u32x16::from_slice(simd, it));
            offered.max(known).store_slice(&mut other.estimates[facing..][..SIDE]);
            other.waiting |= is_gain.to_bitmask() << facing;
            other.estimated |= is_gain.to_bitmask() << facing;
            self.schedule(simd, number);
        }
    }

    /// Queues a stay by the least bound of its waiting gates.
    #[inline(always)]
    fn schedule<S: Simd>(&mut self, simd: S, number: usize) {
        let (stay, mut least) = (&mut self.stays[number], u32x16::splat(simd, NONE));
        for first in (0..GATES).step_by(SIDE) {
            let bounds = u32x16::from_slice(simd, &stay.marks[first..][..SIDE])
                + u32x16::from_slice(simd, &stay.estimates[first..][..SIDE]);
            let is_waiting =
                fearless_simd::mask32x16::from_bitmask(simd, stay.waiting >> first & 0xFFFF);
            least = is_waiting.select(least.min(bounds), least);
        }
        let key = least.reduce_min().max(self.queue.level());
        if key < stay.key && key <= self.limit {
            stay.key = key;
            self.queue.push(key, number);
        }
    }
}

impl Cells {
    pub(crate) fn start(&mut self, outsets: &[End], finishes: &[End], budget: u32) {
        let (layout, crossing) = (self.atlas.layout, &mut self.crossing);
        crossing.stays.drain(..).for_each(|stay| crossing.numbers[layout.index(stay.id)] = NONE);
        crossing.queue.clear();
        crossing.approaches.clear();
        (crossing.filled, crossing.limit, crossing.is_found) = (0, budget.min(FAR - 1), false);
        crossing.homes.clear();
        crossing.homes.extend(outsets.iter().map(|&outset| {
            let (cell, spot) = layout.home(outset.pos);
            (cell, spot, outset)
        }));
        for finish in finishes {
            let (cell, spot) = layout.home(finish.pos);
            let approaches = &mut crossing.approaches;
            let at = approaches.iter().position(|it| it.cell == cell).unwrap_or_else(|| {
                approaches.push(Approach::new(cell));
                approaches.len() - 1
            });
            approaches[at].costs[usize::from(spot)] = [finish.surcharge.min(FAR)];
        }
    }

    /// Goes on for about so much `work`. It misses routes that cost 2<sup>31</sup> - 1 or more.
    pub(crate) fn advance(&mut self, scene: &Scene<Chart>, work: &mut u64) -> Outcome {
        dispatch!(self.atlas.level, simd => self.advance_with(simd, scene, work))
    }

    #[inline(always)]
    fn advance_with(&mut self, simd: impl Simd, scene: &Scene<Chart>, work: &mut u64) -> Outcome {
        let chart = scene.ground;
        while *work > 0 {
            *work = work.saturating_sub(WORK_PER_VISIT);
            if let Some((number, marks)) = self.approach(chart, work) {
                self.crossing.lower(simd, self.atlas.layout, number, &marks, scene);
                continue;
            }
            let Self { atlas, crossing } = self;
            let Some((key, number)) =
                crossing.queue.pop().filter(|&(key, _)| key <= crossing.limit)
            else {
                // Between slices, cells with tiles that only this trip avoids may have been put back.
                for stay in crossing.stays.iter().filter(|stay| stay.done != 0) {
                    atlas.build(chart, stay.id, work);
                }
                return if crossing.is_found {
                    Outcome::Found(crossing.limit)
                } else {
                    Outcome::Exhausted { is_cut: true }
                };
            };
            if crossing.stays[number].key == key {
                atlas.build(chart, crossing.stays[number].id, work);
                crossing.visit(simd, scene, atlas, number);
            }
        }
        Outcome::Paused
    }

    /// Fills in the next approach, if any is left, and gives its stay with the marks that it makes for.
    #[inline]
    fn approach(&mut self, chart: &Chart, work: &mut u64) -> Option<(usize, [u32; GATES])> {
        let (layout, crossing) = (self.atlas.layout, &mut self.crossing);
        let approach = crossing.approaches.get_mut(crossing.filled)?;
        self.atlas.builder.approach(chart, layout, approach);
        let (id, costs) = (approach.cell, approach.costs);
        (crossing.filled, *work) = (crossing.filled + 1, work.saturating_sub(8 * WORK_PER_VISIT));
        let inside = crossing.homes.iter().filter(|home| home.0 == id);
        let least = inside
            .map(|&(_, spot, outset)| costs[usize::from(spot)][0].saturating_add(outset.surcharge))
            .min();
        crossing.meet(least.unwrap_or(NONE));
        let number = crossing.enter(layout, id);
        let marks = &crossing.stays[number].marks;
        Some((
            number,
            core::array::from_fn(|gate| {
                costs[usize::from(layout.spot(id, gate))][0].min(marks[gate])
            }),
        ))
    }
}

/// Lowers `marks` to what it costs by way of the gates that are `due`.
#[inline(always)]
fn cross<T: Cost>(rows: &[[T; GATES]], due: u64, marks: &mut [u32; GATES]) {
    let before = *marks;
    for gate in ones(due) {
        let (row, onward) = (&rows[gate], before[gate]);
        for from in 0..GATES {
            let cost = if row[from] == T::NONE { NONE } else { row[from].into() + onward };
            marks[from] = marks[from].min(cost);
        }
    }
}

/// A bit for each gate at which `one` is less than `other`.
#[inline(always)]
fn below(simd: impl Simd, one: &[u32; GATES], other: &[u32; GATES]) -> u64 {
    let mut bits = 0;
    for first in (0..GATES).step_by(SIDE) {
        let one = u32x16::from_slice(simd, &one[first..][..SIDE]);
        bits |=
            one.simd_lt(u32x16::from_slice(simd, &other[first..][..SIDE])).to_bitmask() << first;
    }
    bits
}

/// What it costs to get from a spot to a gate by the `ways` to it.
pub(super) fn walk(
    chart: &Chart,
    layout: Layout,
    (id, mut spot): (CellId, Spot),
    gate: usize,
    ways: &Ways,
) -> u32 {
    let (end, mut cost) = (layout.spot(id, gate), 0_u32);
    while spot != end {
        let Some(way) = ones(ways[usize::from(spot)].into()).next() else { return NONE };
        let from = layout.pos(id, spot);
        spot = step(chart, from, spot, way);
        cost = cost.saturating_add(chart.open_price(from, way, layout.pos(id, spot)));
    }
    cost
}

/// The spot that a step from `spot`, which is at `pos`, leads to.
#[inline]
pub(super) fn step(chart: &Chart, pos: Pos, spot: Spot, way: usize) -> Spot {
    let (dx, dy) = chart.lattice().offsets(pos)[way % 8];
    spot.wrapping_add_signed((dy * SIDE as i32 + dx) as i8)
}
