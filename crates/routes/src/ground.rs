use alloc::vec::Vec;

use grid::Pos;

use crate::lattice::{Lattice, directions};
use crate::links::Links;

/// A map as a search sees it: the caller's own, or a finder's copy. Positions are on the map.
pub(crate) trait Ground {
    fn lattice(&self) -> &Lattice;

    fn links(&self) -> &Links;

    /// No position where the unit fits costs less to enter.
    fn cheapest_tile(&self) -> u16;

    /// Whether each of the [`exits`](Self::exits) is open, onto a tile of the cheapest kind.
    fn is_even(&self) -> bool;

    fn fits(&self, pos: Pos) -> bool;

    /// A bit for each direction in which [`open_price`](Self::open_price) may have a value.
    fn exits(&self, pos: Pos) -> u8;

    /// What a step to the neighbour `to` costs, whether or not the unit fits there.
    fn price(&self, from: Pos, direction: usize, to: Pos) -> Option<u32>;

    /// What a step to the neighbour `to` costs, if the unit fits there.
    fn open_price(&self, from: Pos, direction: usize, to: Pos) -> Option<u32>;

    /// All steps from an [inland](Lattice::is_inland) `pos` at once: a bit for each direction that
    /// has an [`open_price`](Self::open_price), and those prices.
    fn inland_steps(&self, pos: Pos) -> (u8, [u32; 8]);

    /// Appends the positions at which the unit has reached `goal`.
    fn arrivals(&self, goal: Pos, arrivals: &mut Vec<Pos>);

    /// Visits the end and the cost of each step from `pos` to where the unit fits.
    #[inline]
    fn steps_from(&self, pos: Pos, mut visit: impl FnMut(Pos, u32)) {
        for direction in directions(self.exits(pos)) {
            if let Some(to) = self.lattice().next(pos, direction)
                && let Some(price) = self.open_price(pos, direction, to)
            {
                visit(to, price);
            }
        }
        let links = self.links().leaving(pos).filter(|link| self.fits(link.to));
        links.for_each(|link| visit(link.to, link.cost));
    }

    /// Visits the start and the cost of each step into `pos`, whether or not the unit fits at either.
    #[inline]
    fn steps_into(&self, pos: Pos, mut visit: impl FnMut(Pos, u32)) {
        for (direction, from) in self.lattice().around(pos) {
            if let Some(price) = self.price(from, self.lattice().opposite(direction), pos) {
                visit(from, price);
            }
        }
        self.links().entering(pos).for_each(|link| visit(link.from, link.cost));
    }
}
