//! The tiles that a search has seen, and the step from one to the next.

use grid::Pos;

use super::marks::{Mark, Marks, State};
use crate::aids::Jumps;
use crate::ground::Ground;
use crate::lattice::directions;
use crate::queue::Queue;

#[derive(Clone, Debug)]
pub(super) struct Frontier<M> {
    pub(super) marks: M,
    queue: Queue,
    budget: u32,
}

/// A tile whose cost is final.
#[derive(Clone, Copy)]
pub(super) struct Settled {
    pub(super) pos: Pos,
    pub(super) cost: u32,
    /// No route through this tile or a later one costs less.
    pub(super) bound: u32,
    tile: u32,
    heading: u8,
}

impl<M: Marks> Frontier<M> {
    pub(super) fn new(marks: M) -> Self {
        Self { marks, queue: Queue::default(), budget: 0 }
    }

    pub(super) fn start(&mut self, tile: usize, budget: u32) {
        self.marks.clear();
        self.queue.clear();
        self.budget = budget;
        let mark = self.marks.get_mut(tile);
        (mark.cost, mark.parent, mark.heading) = (0, tile as u32, Mark::LINKED);
        mark.state = State::Queued;
        self.queue.push(0, tile);
    }

    #[inline]
    pub(super) fn settle(&mut self, ground: &impl Ground) -> Option<Settled> {
        loop {
            let (bound, tile) = self.queue.pop()?;
            let mark = self.marks.get_mut(tile);
            if core::mem::replace(&mut mark.state, State::Settled) == State::Queued {
                let (pos, Mark { cost, heading, .. }) = (ground.lattice().grid.pos(tile), *mark);
                return Some(Settled { pos, cost, bound, tile: tile as u32, heading });
            }
        }
    }

    /// Queues what follows `from`: the next jump points if there are any, or else its neighbours.
    #[inline]
    pub(super) fn expand(
        &mut self,
        ground: &impl Ground,
        jumps: Option<&Jumps>,
        from: Settled,
        estimate: impl Fn(Pos) -> u32,
    ) {
        let lattice = ground.lattice();
        if let Some(jumps) = jumps {
            let ways = match from.heading {
                Mark::LINKED => ground.exits(from.pos),
                heading => jumps.onward(from.pos, heading.into()),
            };
            jumps.leap(from.pos, ways, |to, price, heading| {
                self.offer(from, lattice.tile(to), heading as u8, || Some(price), || estimate(to));
            });
        } else {
            for direction in directions(ground.exits(from.pos)) {
                let Some(to) = lattice.next(from.pos, direction) else { continue };
                let price = || ground.open_price(from.pos, direction, to);
                self.offer(from, lattice.tile(to), direction as u8, price, || estimate(to));
            }
        }
        for link in ground.links().leaving(from.pos) {
            let price = || ground.fits(link.to).then_some(link.cost);
            self.offer(from, lattice.tile(link.to), Mark::LINKED, price, || estimate(link.to));
        }
    }

    /// The price and the estimate are dear to find, so each is asked for only if it matters.
    #[inline]
    fn offer(
        &mut self,
        from: Settled,
        tile: usize,
        heading: u8,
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
            (mark.cost, mark.parent, mark.heading) = (cost, from.tile, heading);
            mark.state = State::Queued;
            self.queue.push(bound, tile);
        }
    }
}
