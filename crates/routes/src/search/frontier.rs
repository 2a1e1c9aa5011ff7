//! A* over tiles, from the goals to the start. That way round, all steps into a tile pay for the
//! same ground, and the estimate has one place to aim at however many goals there are.
#![expect(clippy::inline_always, reason = "the estimate is most of the work for each tile")]

use alloc::vec::Vec;

use fearless_simd::Simd;
use grid::Pos;
use grid::search::Queue;

use super::Outcome;
use super::ends::{End, end_at};
use super::estimate::Estimate;
use super::trail::{Stop, Stride};
use crate::aids::Aids;
use crate::map::{Flag, Flow, Ground, Node, Sheet, directions};

/// Dearer ways count as this, so that they are still found and can be refused.
pub(super) const DEAREST: u32 = u32::MAX - 1;

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    queue: Queue,
    budget: u32,
    /// Whether the budget has ruled anything out.
    is_cut: bool,
    /// The cheapest whole way so far, and its outset.
    best: Option<(u32, Node)>,
}

/// What a search looks at but does not change.
pub(crate) struct Scene<'a, G> {
    pub(crate) ground: &'a G,
    pub(super) aids: &'a Aids,
    pub(super) estimate: &'a Estimate,
    pub(crate) outsets: &'a [End],
}

impl<G: Ground> Scene<'_, G> {
    #[inline(always)]
    pub(super) fn estimate(&self, pos: Pos) -> u32 {
        self.estimate.at(self.ground, self.aids, pos)
    }

    /// Says that the estimate at `tile` will soon be wanted.
    #[inline]
    pub(crate) fn prefetch(&self, tile: usize) {
        self.aids.landmarks.as_ref().inspect(|landmarks| landmarks.prefetch(tile));
    }

    #[inline(always)]
    pub(crate) fn estimate_with(&self, simd: impl Simd, pos: Pos) -> u32 {
        self.estimate.with(simd, self.ground, self.aids, pos)
    }
}

impl Frontier {
    pub(super) fn start(
        &mut self,
        scene: &Scene<impl Ground>,
        sheet: &mut Sheet,
        finishes: &[End],
        budget: u32,
    ) {
        self.queue.clear();
        (self.budget, self.is_cut, self.best) = (budget, false, None);
        for outset in scene.outsets {
            let node = sheet.node(scene.ground, outset.pos);
            sheet.raise(node, Flag::Target);
        }
        for finish in finishes {
            let node = sheet.node(scene.ground, finish.pos);
            sheet.raise(node, Flag::Source);
            self.offer(scene, sheet, (node, finish.pos), finish.surcharge, node);
        }
    }

    /// Goes on from at most `work` tiles.
    pub(super) fn advance(
        &mut self,
        scene: &Scene<impl Ground>,
        sheet: &mut Sheet,
        work: &mut u64,
    ) -> Outcome {
        while *work > 0 {
            let next =
                self.queue.pop().filter(|&(bound, _)| self.best.is_none_or(|best| bound < best.0));
            let Some((_, node)) = next else {
                let exhausted = Outcome::Exhausted { is_cut: self.is_cut };
                return self.best.map_or(exhausted, |(total, _)| Outcome::Found(total));
            };
            let node = node as Node;
            if sheet.raise(node, Flag::Settled) {
                *work -= 1;
                if sheet.has(node, Flag::Target) {
                    self.meet(scene.outsets, sheet, node);
                }
                self.expand(scene, sheet, node);
            }
        }
        Outcome::Paused
    }

    /// Lists the tiles of the route that was found, from its outset on.
    pub(super) fn follow(&self, ground: &impl Ground, sheet: &Sheet, stops: &mut Vec<Stop>) {
        let Some((total, mut node)) = self.best else { return };
        loop {
            let (pos, cost) = (sheet.pos(node), total.saturating_sub(sheet.marks[node as usize]));
            let is_linked = stops.last().is_some_and(|last| {
                let mut hops = ground.links().at(last.pos, Flow::Forwards).iter();
                hops.any(|hop| hop.far == pos && (hop.cost == cost - last.cost || total == DEAREST))
            });
            stops.push(Stop {
                pos,
                cost,
                stride: if is_linked { Stride::Link } else { Stride::Step },
            });
            match sheet.parents[node as usize] {
                parent if parent == node => return,
                parent => node = parent,
            }
        }
    }

    fn meet(&mut self, outsets: &[End], sheet: &Sheet, node: Node) {
        let surcharge = end_at(outsets, sheet.pos(node)).map_or(0, |outset| outset.surcharge);
        let total = sheet.marks[node as usize].saturating_add(surcharge);
        if total > self.budget {
            self.is_cut = true;
        } else if self.best.is_none_or(|(least, _)| total < least) {
            self.best = Some((total.min(DEAREST), node));
        }
    }

    /// Few steps gain anything, and which cannot be foretold, so they are sifted without a branch.
    #[inline]
    fn expand(&mut self, scene: &Scene<impl Ground>, sheet: &mut Sheet, node: Node) {
        let (ground, lattice, pos) = (scene.ground, scene.ground.lattice(), sheet.pos(node));
        if let Some(landmarks) = &scene.aids.landmarks {
            landmarks.look_ahead(lattice.tile(pos), lattice.grid.width() as usize);
        }
        let around = sheet.around(ground, node, pos);
        let (here, factor) = (sheet.marks[node as usize], u32::from(sheet.costs[node as usize]));
        let costs = [0, 4].map(|way| here.saturating_add(lattice.lengths[way] * factor));
        let is_gain =
            |way: usize| costs[way / 4].min(DEAREST) < sheet.marks[around.nodes[way] as usize];
        let gains = (0..8).fold(0, |gains, way| gains | u8::from(is_gain(way)) << way);
        for way in directions(gains & sheet.past_corners(ground, &around)) {
            let (next, cost) = (around.nodes[way % 8], costs[way / 4 % 2]);
            let from = (next, sheet.pos(next));
            let toll = if lattice.has_edges {
                ground.toll(from.1, lattice.opposite(way), pos)
            } else {
                Some(0)
            };
            if let Some(toll) = toll {
                self.offer(scene, sheet, from, cost.saturating_add(toll), node);
            }
        }
        for hop in ground.links().at(pos, Flow::Backwards) {
            let from = (sheet.node(ground, hop.far), hop.far);
            self.offer(scene, sheet, from, here.saturating_add(hop.cost), node);
        }
    }

    #[inline(always)]
    fn offer(
        &mut self,
        scene: &Scene<impl Ground>,
        sheet: &mut Sheet,
        (node, pos): (Node, Pos),
        cost: u32,
        parent: Node,
    ) {
        if cost.min(DEAREST) >= sheet.marks[node as usize] {
            return;
        }
        let bound = cost.saturating_add(scene.estimate(pos));
        if bound > self.budget {
            self.is_cut = true;
            return;
        }
        (sheet.marks[node as usize], sheet.parents[node as usize]) = (cost.min(DEAREST), parent);
        // Only an edit, or a tile that is cheaper than was promised, makes a bound fall.
        self.queue.push(bound.max(self.queue.level()), node as usize);
    }
}
