//! Jump point search: on flat maps of squares with even costs, it stops only where a path may turn.
//!
//! It runs from the goals to the start. It makes every jump that may equal the best, and settles
//! ties by position, so its route owes nothing to its estimates or to the order of its queue.
#![expect(clippy::inline_always, reason = "vector code must be inlined into its dispatcher")]

mod gait;
mod graph;
mod scan;

use alloc::vec::Vec;

use fearless_simd::{Simd, dispatch};
use grid::Pos;
use grid::search::Queue;

use crate::cpu::{prefetch, vector_level};
use crate::map::{Changes, Chart, Flow, Ground};
use crate::search::{End, Outcome, Scene, Stop, Stride};
use gait::ANY_WAY;
use graph::{Graph, Jump, NONE};
use scan::{Bounds, Scanner};

/// A rank has its cost above so many bits.
const LINK_BITS: u32 = 24;

/// A way from an outset to a point. The least is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Meeting {
    rank: u64,
    outset: usize,
    pos: Pos,
    point: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Jumps {
    graph: Graph,
    queue: Queue,
    search: u16,
    /// Keys are bounds without so many low bits, so that the queue's ring holds long jumps.
    coarseness: u32,
    /// Nothing dearer is looked at: the budget, and then the best.
    limit: u64,
    /// Whether that has ruled anything out.
    is_cut: bool,
    best: Option<Meeting>,
}

impl Jumps {
    #[inline]
    pub(crate) const fn suit(chart: &Chart) -> bool {
        chart.columns.is_some() && chart.is_even()
    }

    pub(crate) fn update(&mut self, chart: &Chart, changes: &Changes) {
        if let Some(area) = Bounds::around(changes.tiles.iter().copied()) {
            self.graph.note_edit(area);
        }
        if changes.has_links {
            self.graph.relink(chart);
        }
    }

    /// Takes note that `tiles` are about to be fenced off, or have been.
    pub(crate) fn note_fence(&mut self, chart: &Chart, tiles: &[Pos]) {
        for &most in tiles {
            self.graph.note_edit(Bounds { least: chart.lattice().covering(most).origin, most });
        }
    }

    #[inline]
    pub(crate) fn start(&mut self, scene: &Scene<Chart>, finishes: &[End], budget: u32) {
        let chart = scene.ground;
        self.graph.tidy(chart);
        self.queue.clear();
        self.search = self.search.wrapping_add(1).max(1);
        if self.search == 1 {
            self.graph.points.iter_mut().for_each(|point| point.search = 0);
        }
        let step = chart.lattice().lengths[0] * u32::from(chart.cheapest_tile());
        self.coarseness = step.ilog2().saturating_sub(1);
        (self.limit, self.is_cut, self.best) = (budget.min(u32::MAX - 1).into(), false, None);
        for finish in finishes {
            let jump = self.graph.jump_to(chart, finish.pos, ANY_WAY, 0);
            let rank = u64::from(finish.surcharge) << LINK_BITS;
            dispatch!(vector_level(), simd => self.land(simd, scene, jump, rank, NONE));
        }
    }

    /// Goes on from at most `work` jump points.
    #[inline]
    pub(crate) fn advance(&mut self, scene: &Scene<Chart>, work: &mut u64) -> Outcome {
        dispatch!(vector_level(), simd => self.advance_with(simd, scene, work))
    }

    #[inline(always)]
    fn advance_with(&mut self, simd: impl Simd, scene: &Scene<Chart>, work: &mut u64) -> Outcome {
        let (chart, outsets) = (scene.ground, scene.outsets);
        let factor = u64::from(chart.cheapest_tile()) << LINK_BITS;
        let wanted = Bounds::around(outsets.iter().map(|outset| outset.pos));
        while *work > 0 {
            let last_key = (self.limit >> self.coarseness) as u32;
            let Some((_, number)) = self.queue.pop().filter(|&(key, _)| key <= last_key) else {
                let cost = |best: Meeting| Outcome::Found((best.rank >> LINK_BITS) as u32);
                return self.best.map_or(Outcome::Exhausted { is_cut: self.is_cut }, cost);
            };
            let fork = &self.graph.forks[number];
            let from = &mut self.graph.points[fork.point as usize];
            if from.waiting >> fork.heading & 1 == 0 {
                continue;
            }
            from.waiting ^= 1 << fork.heading;
            let from = *from;
            *work -= 1;
            let fork = self.graph.fork(chart, number);
            if wanted.is_some_and(|wanted| fork.passed.meets(wanted)) {
                self.meet(chart, outsets, fork.point, fork.heading.into());
            }
            let jumps =
                fork.first_jump as usize..fork.first_jump as usize + usize::from(fork.jump_count);
            // Their ends lie far apart in memory, so all are sent for before the first is looked at.
            for jump in &self.graph.jumps[jumps.clone()] {
                prefetch(&self.graph.points, jump.point as usize);
                scene.prefetch(jump.tile());
            }
            for at in jumps {
                let jump = self.graph.jumps[at];
                let rank = from.rank.saturating_add(u64::from(jump.length).saturating_mul(factor));
                self.land(simd, scene, jump, rank, fork.point);
            }
            for link in
                chart.links().at(from.pos, Flow::Backwards).iter().filter(|it| chart.fits(it.far))
            {
                let jump = self.graph.jump_to(chart, link.far, ANY_WAY, 0);
                let rank = from.rank + (u64::from(link.cost) << LINK_BITS) + 1;
                self.land(simd, scene, jump, rank, fork.point);
            }
        }
        Outcome::Paused
    }

    /// Lists the points of the route that was found, from its outset on.
    pub(crate) fn trace(&self, chart: &Chart, outsets: &[End], stops: &mut Vec<Stop>) {
        let Some(best) = self.best else { return };
        let (scanner, outset) = (Scanner::new(chart, None), outsets[best.outset]);
        stops.push(Stop { pos: outset.pos, cost: outset.surcharge, stride: Stride::Step });
        let mut rank = best.rank - (u64::from(outset.surcharge) << LINK_BITS);
        let mut number = best.point;
        while let Some(point) = self.graph.points.get(number as usize) {
            let is_link = (rank ^ point.rank) & ((1 << LINK_BITS) - 1) != 0;
            let is_corner = self.graph.points.get(point.parent as usize).is_some_and(|parent| {
                let [first, second] =
                    chart.lattice().legs(chart.lattice().span(parent.pos, point.pos));
                scanner
                    .is_corner(point.pos, if second.steps > 0 { second } else { first }.direction)
            });
            let stride = if is_link { Stride::Link } else { Stride::Jump { is_corner } };
            let cost = ((best.rank >> LINK_BITS) - (point.rank >> LINK_BITS)) as u32;
            stops.push(Stop { pos: point.pos, cost, stride });
            (rank, number) = (point.rank, point.parent);
        }
    }

    /// Looks for outsets on the way of the jumps from a point.
    fn meet(&mut self, chart: &Chart, outsets: &[End], point: u32, heading: usize) {
        let scanner = Scanner::new(chart, self.graph.portals.as_ref());
        let graph::Point { pos, rank, .. } = self.graph.points[point as usize];
        for (outset, end) in outsets.iter().enumerate() {
            if scanner.passes(pos, heading, end.pos) {
                let way =
                    chart.lattice().least_cost(pos, end.pos) * u64::from(chart.cheapest_tile());
                let rank = rank + ((way + u64::from(end.surcharge)).min(1 << 32) << LINK_BITS);
                let meeting = Meeting { rank, outset, pos, point };
                if rank >> LINK_BITS > self.limit {
                    self.is_cut = true;
                } else if self.best.is_none_or(|best| meeting < best) {
                    (self.best, self.limit) = (Some(meeting), rank >> LINK_BITS);
                }
            }
        }
    }

    #[inline(always)]
    fn land(&mut self, simd: impl Simd, scene: &Scene<Chart>, jump: Jump, rank: u64, parent: u32) {
        let (points, heading) = (&mut self.graph.points, 1 << jump.heading());
        let point = &mut points[jump.point as usize];
        if point.search != self.search {
            (point.search, point.rank, point.estimate) =
                (self.search, u64::MAX, scene.estimate_with(simd, point.pos));
        }
        if rank > point.rank {
            return;
        }
        let bound = (rank >> LINK_BITS) + u64::from(point.estimate);
        if bound > self.limit {
            self.is_cut = true;
            return;
        }
        if rank < point.rank {
            (point.rank, point.parent) = (rank, parent);
            (point.headings, point.waiting) = (heading, heading);
        } else {
            let (rival, is_new) = (point.parent, point.headings & heading == 0);
            point.waiting |= heading & !point.headings;
            point.headings |= heading;
            let [own, other] = [parent, rival].map(|it| points.get(it as usize).map(|it| it.pos));
            points[jump.point as usize].parent = if own < other { parent } else { rival };
            if !is_new {
                return;
            }
        }
        let key = ((bound >> self.coarseness) as u32).max(self.queue.level());
        prefetch(&self.graph.forks, jump.fork as usize);
        self.queue.push(key, jump.fork as usize);
    }
}
