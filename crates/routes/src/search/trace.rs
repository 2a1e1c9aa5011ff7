//! The way back from a finish, once the cost of the trip is known.
//!
//! Of all cheapest routes it finds the first in a fixed order, depth first. Estimates only rule out
//! tiles that are on none, so the route is the same however good they are.

use alloc::vec::Vec;

use grid::Pos;

use super::finishes::Finish;
use super::marks::{Mark, Marks, State};
use super::trail::Print;
use crate::ground::Ground;

/// The ways into a tile are numbered: the two that head for the start, each direction, and from
/// here on the links.
const FIRST_LINK: usize = 2 + 8;

/// A tile or jump point of the route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub(super) print: Print,
    /// How many of the ways into it have been tried.
    tried: usize,
}

impl Stop {
    pub(super) const fn is_linked(&self) -> bool {
        self.tried > FIRST_LINK
    }
}

/// What a search that has ended knows about the costs from its start.
pub(super) struct Findings<'a, G, M, E> {
    pub(super) ground: &'a G,
    pub(super) marks: &'a mut M,
    pub(super) start: Pos,
    pub(super) total: u32,
    /// Whether a tile that the search left out may lie on a route, at some cost from the start.
    /// `None` where the parents will do.
    pub(super) may_lie_on_route: Option<E>,
}

impl<G: Ground, M: Marks, E: Fn(Pos, u32) -> bool> Findings<'_, G, M, E> {
    /// Takes `pos` for the route, if it is new and a walk may get there for `cost`.
    #[inline]
    fn claim(&mut self, pos: Pos, cost: Option<u32>) -> Option<Print> {
        let (cost, tile) = (cost?, self.ground.lattice().tile(pos));
        let mark = self.marks.get(tile);
        let is_possible = match mark.state {
            State::Traced => false,
            State::Settled => mark.cost == cost,
            State::Queued | State::Unseen => {
                self.may_lie_on_route.as_ref().is_some_and(|may| may(pos, cost))
            }
        };
        is_possible.then(|| {
            self.marks.get_mut(tile).state = State::Traced;
            Print { pos, cost }
        })
    }

    /// The next tile that may come before `stop`.
    #[inline]
    fn claim_before(&mut self, stop: &mut Stop) -> Option<Print> {
        let (ground, Print { pos, cost }) = (self.ground, stop.print);
        let walked = if self.may_lie_on_route.is_some() {
            self.step_back(stop)
        } else {
            self.follow_parent(stop)
        };
        walked.or_else(|| {
            stop.tried = stop.tried.max(FIRST_LINK);
            ground.links().entering(pos).skip(stop.tried - FIRST_LINK).find_map(|link| {
                stop.tried += 1;
                self.claim(link.from, cost.checked_sub(link.cost))
            })
        })
    }

    #[inline]
    fn step_back(&mut self, stop: &mut Stop) -> Option<Print> {
        let (ground, lattice, Print { pos, cost }) =
            (self.ground, self.ground.lattice(), stop.print);
        let homeward = lattice.legs(lattice.span(pos, self.start));
        (stop.tried..2 + lattice.directions).find_map(|way| {
            stop.tried += 1;
            let direction = homeward.get(way).map_or_else(|| way - 2, |leg| leg.direction);
            let from = lattice.next(pos, direction)?;
            let price = ground.price(from, lattice.opposite(direction), pos)?;
            self.claim(from, cost.checked_sub(price))
        })
    }

    fn follow_parent(&mut self, stop: &mut Stop) -> Option<Print> {
        let lattice = self.ground.lattice();
        let parent = self.marks.get(lattice.tile(stop.print.pos)).parent;
        if stop.tried > 0 || parent == Mark::NO_PARENT {
            return None;
        }
        stop.tried = 1;
        self.claim(lattice.grid.pos(parent as usize), Some(self.marks.get(parent as usize).cost))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trace {
    /// From a finish backwards.
    pub(super) stops: Vec<Stop>,
    finishes_tried: usize,
}

impl Trace {
    pub(super) fn start(&mut self) {
        self.stops.clear();
        self.finishes_tried = 0;
    }

    /// Goes a stop further, or back from a dead end. On reaching the start, gives the finish.
    #[inline]
    pub(super) fn advance(
        &mut self,
        findings: &mut Findings<impl Ground, impl Marks, impl Fn(Pos, u32) -> bool>,
        finishes: &[Finish],
    ) -> Option<Finish> {
        let next = if let Some(stop) = self.stops.last_mut() {
            findings.claim_before(stop)
        } else {
            finishes[self.finishes_tried..].iter().find_map(|finish| {
                self.finishes_tried += 1;
                findings.claim(finish.pos, findings.total.checked_sub(finish.surcharge))
            })
        };
        let Some(print) = next else {
            self.stops.pop();
            return None;
        };
        self.stops.push(Stop { print, tried: 0 });
        (print.pos == findings.start).then(|| finishes[self.finishes_tried - 1])
    }

    /// Whether no finish is left. Only a map that answers differently each time leads to this.
    pub(super) const fn is_lost(&self, finishes: &[Finish]) -> bool {
        self.stops.is_empty() && self.finishes_tried == finishes.len()
    }
}
