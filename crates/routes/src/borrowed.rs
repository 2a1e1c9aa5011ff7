use alloc::vec::Vec;

use grid::{Grid, Movement, Moves, Pos};

use crate::error::Error;
use crate::ground::Ground;
use crate::lattice::{Lattice, directions, past_corners};
use crate::links::Links;

/// The caller's map, read only where a search goes.
pub(crate) struct Borrowed<'a> {
    moves: Moves<'a>,
    lattice: Lattice,
    links: Links,
}

impl<'a> Borrowed<'a> {
    pub(crate) fn new(grid: Grid, movement: Movement<'a>) -> Result<Self, Error> {
        let moves = movement.on(grid)?;
        Ok(Self { moves, lattice: Lattice::new(&moves), links: Links::new(&moves) })
    }
}

impl Ground for Borrowed<'_> {
    fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    fn links(&self) -> &Links {
        &self.links
    }

    fn cheapest_tile(&self) -> u16 {
        1
    }

    fn is_even(&self) -> bool {
        false
    }

    #[inline]
    fn fits(&self, pos: Pos) -> bool {
        self.moves.fits(pos)
    }

    fn exits(&self, _: Pos) -> u8 {
        u8::MAX >> (8 - self.lattice.directions)
    }

    #[inline]
    fn price(&self, from: Pos, direction: usize, _: Pos) -> Option<u32> {
        self.moves.step(from, direction).map(|step| step.cost)
    }

    #[inline]
    fn open_price(&self, from: Pos, direction: usize, to: Pos) -> Option<u32> {
        if self.fits(to) { self.price(from, direction, to) } else { None }
    }

    /// Reads each neighbour once, where step after step would read those at the corners again.
    #[inline]
    fn inland_steps(&self, pos: Pos) -> (u8, [u32; 8]) {
        let (lattice, mut open, mut prices) = (&self.lattice, 0, [0; 8]);
        let next = |direction| lattice.next_inland(pos, direction).0;
        for direction in 0..lattice.directions {
            open |= u8::from(self.fits(next(direction))) << direction;
        }
        if lattice.directions == 8 {
            open &= past_corners(self.moves.corners(), open);
        }
        for direction in directions(open) {
            let to = next(direction);
            let price = match self.moves.edges() {
                Some(_) => self.price(pos, direction, to),
                None => Some(lattice.lengths[direction] * u32::from(self.moves.entry_cost(to))),
            };
            match price {
                Some(price) => prices[direction] = price,
                None => open ^= 1 << direction,
            }
        }
        (open, prices)
    }

    fn arrivals(&self, goal: Pos, arrivals: &mut Vec<Pos>) {
        arrivals.extend(self.moves.arrivals(goal));
    }
}
