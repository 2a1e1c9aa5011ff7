//! The tiles that a search has seen, and the step from one to the next.

use alloc::vec::Vec;

use grid::Pos;
use grid::search::Queue;

use super::marks::{Mark, Marks, State};
use crate::aids::{Jumps, Landmarks};
use crate::ground::Ground;
use crate::lattice::directions;

#[derive(Clone, Debug)]
pub(super) struct Frontier<M> {
    pub(super) marks: M,
    queue: Queue,
    budget: u32,
    /// The ends of one leap, each with its price and heading.
    stops: Vec<(Pos, u32, u8)>,
}

/// A tile whose cost is final.
#[derive(Clone, Copy)]
pub(super) struct Settled {
    pub(super) pos: Pos,
    pub(super) cost: u32,
    /// No route through this tile or a later one costs less.
    pub(super) bound: u32,
    tile: u32,
    ways: u8,
}

impl<M: Marks> Frontier<M> {
    pub(super) fn new(marks: M) -> Self {
        Self { marks, queue: Queue::default(), budget: 0, stops: Vec::new() }
    }

    pub(super) fn start(&mut self, tile: usize, budget: u32) {
        self.marks.clear(tile);
        self.queue.clear();
        self.budget = budget;
        let mark = self.marks.get_mut(tile);
        (mark.cost, mark.parent, mark.ways) = (0, Mark::NO_PARENT, u8::MAX);
        mark.state = State::Queued;
        self.queue.push(0, tile);
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call passes the tile through memory")]
    pub(super) fn settle(&mut self, ground: &impl Ground) -> Option<Settled> {
        loop {
            let (bound, tile) = self.queue.pop()?;
            let mark = self.marks.get_mut(tile);
            if core::mem::replace(&mut mark.state, State::Settled) == State::Queued {
                let (pos, Mark { cost, ways, .. }) = (ground.lattice().grid.pos(tile), *mark);
                return Some(Settled { pos, cost, bound, tile: tile as u32, ways });
            }
        }
    }

    /// Queues the neighbours of `from`, and the far ends of its links.
    #[inline]
    pub(super) fn expand(
        &mut self,
        ground: &impl Ground,
        from: Settled,
        estimate: impl Fn(Pos) -> u32,
    ) {
        let lattice = ground.lattice();
        if lattice.is_inland(from.pos) {
            self.expand_inland(ground, from, &estimate);
        } else {
            for direction in directions(ground.exits(from.pos)) {
                let Some(to) = lattice.next(from.pos, direction) else { continue };
                let price = || ground.open_price(from.pos, direction, to);
                self.offer(from, lattice.tile(to), price, || estimate(to));
            }
        }
        for link in ground.links().leaving(from.pos) {
            let price = || ground.fits(link.to).then_some(link.cost);
            self.offer(
                Settled { tile: Mark::NO_PARENT, ..from },
                lattice.tile(link.to),
                price,
                || estimate(link.to),
            );
        }
    }

    /// The same with the next jump points for neighbours. They lie far apart in memory, so all are
    /// sent for before the first is looked at.
    #[inline]
    pub(super) fn leap(
        &mut self,
        ground: &impl Ground,
        (jumps, landmarks): (&Jumps, Option<&Landmarks>),
        from: Settled,
        estimate: impl Fn(Pos) -> u32,
    ) {
        let lattice = ground.lattice();
        self.stops.clear();
        jumps.leap(from.pos, from.ways & ground.exits(from.pos), |to, price, heading| {
            self.marks.prefetch(lattice.tile(to));
            landmarks.inspect(|landmarks| landmarks.prefetch(lattice.tile(to)));
            self.stops.push((to, price, heading as u8));
        });
        for at in 0..self.stops.len() {
            let (to, price, heading) = self.stops[at];
            let (cost, ways) = (from.cost.saturating_add(price), jumps.onward(to, heading.into()));
            self.land(lattice.tile(to), (cost, from.tile, ways), || estimate(to));
        }
        for link in ground.links().leaving(from.pos).filter(|link| ground.fits(link.to)) {
            let cost = from.cost.saturating_add(link.cost);
            self.land(lattice.tile(link.to), (cost, Mark::NO_PARENT, u8::MAX), || {
                estimate(link.to)
            });
        }
    }

    /// Ways that are equally cheap all count, so that their order leaves no trace in the marks.
    #[inline]
    fn land(
        &mut self,
        tile: usize,
        (cost, mut parent, mut ways): (u32, u32, u8),
        estimate: impl FnOnce() -> u32,
    ) {
        let mark = self.marks.get_mut(tile);
        if mark.state != State::Unseen && cost >= mark.cost {
            if cost > mark.cost {
                return;
            }
            let leads_further = mark.state == State::Settled && ways & !mark.ways != 0;
            (parent, ways) = (parent.min(mark.parent), ways | mark.ways);
            if !leads_further {
                (mark.parent, mark.ways) = (parent, ways);
                return;
            }
        }
        let bound = cost.saturating_add(estimate());
        if bound <= self.budget {
            (mark.cost, mark.parent, mark.ways, mark.state) = (cost, parent, ways, State::Queued);
            self.queue.push(bound, tile);
        }
    }

    /// Few steps gain anything, and which cannot be foretold, so they are sifted without a branch.
    #[inline]
    fn expand_inland(
        &mut self,
        ground: &impl Ground,
        from: Settled,
        estimate: impl Fn(Pos) -> u32,
    ) {
        let (lattice, (exits, prices)) = (ground.lattice(), ground.inland_steps(from.pos));
        let mut gains = 0;
        for (direction, price) in prices.into_iter().enumerate() {
            let (_, tile) = lattice.next_inland(from.pos, direction);
            gains |=
                u8::from(self.marks.is_gain(tile, from.cost.saturating_add(price))) << direction;
        }
        for direction in directions(gains & exits) {
            let (to, tile) = lattice.next_inland(from.pos, direction);
            self.offer(from, tile, || Some(prices[direction % 8]), || estimate(to));
        }
    }

    /// The price and the estimate are dear to find, so each is asked for only if it matters.
    #[inline]
    fn offer(
        &mut self,
        from: Settled,
        tile: usize,
        price: impl FnOnce() -> Option<u32>,
        estimate: impl FnOnce() -> u32,
    ) {
        let mark = self.marks.get_mut(tile);
        if mark.state == State::Settled {
            return;
        }
        let Some(cost) = price().map(|price| from.cost.saturating_add(price)) else { return };
        if mark.state == State::Queued && mark.cost <= cost {
            return;
        }
        let bound = cost.saturating_add(estimate());
        if bound <= self.budget {
            (mark.cost, mark.parent, mark.state) = (cost, from.tile, State::Queued);
            self.queue.push(bound, tile);
        }
    }
}
