use alloc::vec::Vec;

use grid::{Pos, Rect};

use super::chart::Chart;
use super::lattice::Lattice;
use super::links::Links;
use super::survey::Survey;

/// Whether steps are followed from their starts or from their ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Forwards,
    Backwards,
}

/// A map as a search sees it: the caller's own, or a finder's copy. Positions are on the map.
pub(crate) trait Ground {
    fn lattice(&self) -> &Lattice;

    fn links(&self) -> &Links;

    /// The copy, if this is one.
    fn chart(&self) -> Option<&Chart>;

    /// No position where the unit fits costs less to enter.
    fn cheapest_tile(&self) -> u16;

    fn fits(&self, pos: Pos) -> bool;

    fn is_barred(&self, pos: Pos) -> bool;

    fn entry_cost(&self, pos: Pos) -> u16;

    /// The toll of a step across an edge.
    fn side_toll(&self, from: Pos, direction: usize, to: Pos) -> Option<u32>;

    /// Writes the entry costs of up to 16 by 16 positions, with 0 where the unit does not fit.
    fn read_page(&self, area: Rect, survey: &mut Survey, rows: &mut [[u16; 16]]);

    /// The toll of a step to the neighbour `to`, unless an edge or the corner rule forbids it.
    #[inline]
    fn toll(&self, from: Pos, direction: usize, to: Pos) -> Option<u32> {
        let lattice = self.lattice();
        if direction < lattice.sides() {
            return self.side_toll(from, direction, to);
        }
        let by_way_of = |out: usize, on: usize| {
            let side = lattice.next(from, out)?;
            let tolls = self.side_toll(from, out, side).zip(self.side_toll(side, on, to));
            Some((side, tolls.map(|(out, on)| out.saturating_add(on))))
        };
        let (first, second) = (direction % 4, (direction + 1) % 4);
        let ways = [by_way_of(first, second), by_way_of(second, first)];
        lattice.corners.toll(ways, |side| self.fits(side))
    }

    /// What a step to the neighbour `to` costs, whether or not the unit fits there.
    #[inline]
    fn price(&self, from: Pos, direction: usize, to: Pos) -> Option<u32> {
        let toll = self.toll(from, direction, to)?;
        let length = self.lattice().lengths[direction % 8];
        Some((length * u32::from(self.entry_cost(to))).saturating_add(toll))
    }

    /// Visits the other end and the cost of each step from `pos` or into it, whether or not the
    /// unit fits at either.
    #[inline]
    fn steps(&self, pos: Pos, flow: Flow, mut visit: impl FnMut(Pos, u32)) {
        for (direction, other) in self.lattice().around(pos) {
            let price = match flow {
                Flow::Forwards => self.price(pos, direction, other),
                Flow::Backwards => self.price(other, self.lattice().opposite(direction), pos),
            };
            price.inspect(|&price| visit(other, price));
        }
        self.links().at(pos, flow).iter().for_each(|link| visit(link.far, link.cost));
    }

    /// What the cheapest step between two positions costs.
    fn least_price(&self, from: Pos, to: Pos) -> Option<u32> {
        let ways = self.lattice().around(from).filter(|&(_, next)| next == to);
        let walked = ways.filter_map(|(direction, _)| self.price(from, direction, to));
        let links = self.links().at(from, Flow::Forwards).iter().filter(|link| link.far == to);
        walked.chain(links.map(|link| link.cost)).min()
    }

    /// Appends the positions at which the unit has reached `goal`.
    #[inline]
    fn arrivals(&self, goal: Pos, arrivals: &mut Vec<Pos>) {
        let (grid, size) = (self.lattice().grid, self.lattice().unit_size);
        if size == 1 || self.fits(goal) {
            arrivals.push(goal);
        } else if size <= grid.width().min(grid.height()) {
            let (reach, is_barred) = (size as i32 - 1, self.is_barred(goal));
            let is_on_map = |origin: Pos| grid.normalize(origin.offset(reach, reach)).is_some();
            let covering = self.lattice().covering(goal).tiles(grid);
            arrivals.extend(
                covering.filter(|&it| if is_barred { is_on_map(it) } else { self.fits(it) }),
            );
        }
    }
}
