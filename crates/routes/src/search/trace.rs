//! The way from the start, once the cost of the trip is known.
//!
//! Of all cheapest routes it finds the first in a fixed order, depth first. Estimates only rule out
//! tiles that are on none, so the route is the same however good they are.

use alloc::vec::Vec;

use grid::Pos;

use super::ends::{End, end_at};
use super::estimate::Estimate;
use super::frontier::Scene;
use super::trail::{Stop, Stride};
use crate::map::{Flag, Flow, Ground, Node, Sheet};

/// The ways out of a tile are numbered: the preferences among directions, and from here on the links.
const FIRST_LINK: usize = 2 + 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Trace {
    total: u32,
    /// What the route heads for, where it has a choice.
    goal: Pos,
    /// The bound on the rest of the way.
    onward: Estimate,
    outsets_tried: usize,
    /// For each stop, its node and how many of the ways out of it have been tried.
    tried: Vec<(Node, usize)>,
}

impl Trace {
    pub(super) fn start(
        &mut self,
        scene: &Scene<impl Ground>,
        finishes: &[End],
        goal: Pos,
        total: u32,
    ) {
        (self.total, self.goal, self.outsets_tried) = (total, goal, 0);
        self.tried.clear();
        let is_possible =
            |end: &End| end.surcharge.saturating_add(scene.estimate(end.pos)) <= total;
        let finishes = finishes.iter().copied().filter(is_possible);
        self.onward.take_bearings(scene.ground, scene.aids, Flow::Forwards, finishes);
    }

    /// Goes a stop further, or back from a dead end. Says whether `stops` is then the whole route,
    /// or empty for good, which takes a map that has changed.
    #[inline]
    pub(super) fn advance(
        &mut self,
        scene: &Scene<impl Ground>,
        sheet: &mut Sheet,
        finishes: &[End],
        stops: &mut Vec<Stop>,
    ) -> bool {
        let next = match stops.last() {
            Some(&last) => self.step(scene, sheet, last),
            None => scene.outsets[self.outsets_tried..].iter().find_map(|outset| {
                self.outsets_tried += 1;
                let stop = Stop { pos: outset.pos, cost: outset.surcharge, stride: Stride::Step };
                let node = sheet.node(scene.ground, stop.pos);
                self.claim(scene, sheet, node, stop)
            }),
        };
        let Some((node, stop)) = next else {
            self.tried.pop();
            return stops.pop().is_none();
        };
        stops.push(stop);
        self.tried.push((node, 0));
        sheet.has(node, Flag::Source)
            && end_at(finishes, stop.pos).is_some_and(|end| end.surcharge == self.total - stop.cost)
    }

    /// The next tile that may follow `last`.
    #[inline]
    fn step(
        &mut self,
        scene: &Scene<impl Ground>,
        sheet: &mut Sheet,
        last: Stop,
    ) -> Option<(Node, Stop)> {
        let (ground, lattice, depth) = (scene.ground, scene.ground.lattice(), self.tried.len() - 1);
        let (node, tried) = self.tried[depth];
        let around = sheet.around(ground, node, last.pos);
        let (allowed, ahead) =
            (sheet.past_corners(ground, &around), lattice.preferences(last.pos, self.goal));
        let hops = ground.links().at(last.pos, Flow::Forwards);
        (tried..FIRST_LINK + hops.len()).find_map(|way| {
            self.tried[depth].1 = way + 1;
            let (next, price, stride) = if let Some(link) = way.checked_sub(FIRST_LINK) {
                (sheet.node(ground, hops[link].far), hops[link].cost, Stride::Link)
            } else {
                let direction = ahead[way];
                let next =
                    Some(around.nodes[direction]).filter(|_| allowed >> direction & 1 == 1)?;
                let toll = if lattice.has_edges {
                    ground.toll(last.pos, direction, sheet.pos(next))?
                } else {
                    0
                };
                let price = lattice.lengths[direction] * u32::from(sheet.costs[next as usize]);
                (next, price.saturating_add(toll), Stride::Step)
            };
            let stop = Stop { pos: sheet.pos(next), cost: last.cost.saturating_add(price), stride };
            self.claim(scene, sheet, next, stop)
        })
    }

    /// Takes `stop` for the route, if it is new and a cheapest walk may pass it at that cost.
    #[inline]
    fn claim(
        &self,
        scene: &Scene<impl Ground>,
        sheet: &mut Sheet,
        node: Node,
        stop: Stop,
    ) -> Option<(Node, Stop)> {
        let left = self.total.checked_sub(stop.cost).filter(|_| sheet.fits(node))?;
        // The search has settled all that it estimates at less than the total.
        let is_possible = sheet.marks[node as usize] == left
            || !sheet.has(node, Flag::Settled)
                && scene.estimate(stop.pos) >= stop.cost
                && self.onward.at(scene.ground, scene.aids, stop.pos) <= left;
        (is_possible && sheet.raise(node, Flag::Traced)).then_some((node, stop))
    }
}
