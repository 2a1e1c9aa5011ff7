//! Turns a search over cells into tiles: of all cheapest routes, the first in the order in which
//! the search by tiles tries them.

use alloc::vec::Vec;

use grid::Pos;

use super::Cells;
use super::crossing::{step, walk};
use super::layout::{CellId, Spot};
use super::patch::{Cost, Table};
use crate::map::{Chart, Ground, ones};
use crate::search::{End, Stop, Stride, end_at};

/// Where a route is in one of the cells that have its last tile.
#[derive(Clone, Copy, Debug, Default)]
struct Footing {
    cell: CellId,
    spot: Spot,
    /// The gates that cheapest routes from there lead to.
    gates: u64,
}

impl Cells {
    /// Lists the tiles of the route that was found for `total`, from its outset on.
    pub(crate) fn unfold(
        &self,
        chart: &Chart,
        (outsets, finishes): (&[End], &[End]),
        goal: Pos,
        total: u32,
        stops: &mut Vec<Stop>,
    ) {
        let dearest = finishes.iter().map(|end| end.surcharge).max().unwrap_or(0);
        for outset in outsets.iter().filter(|outset| outset.surcharge <= total) {
            let (mut stop, mut inside) =
                (Stop { pos: outset.pos, cost: outset.surcharge, stride: Stride::Step }, None);
            stops.clear();
            while let Some(left) = total.checked_sub(stop.cost) {
                stops.push(stop);
                if left <= dearest
                    && end_at(finishes, stop.pos).is_some_and(|end| end.surcharge == left)
                {
                    return;
                }
                let Some(way) = self.choose(chart, (stop.pos, left), goal, &mut inside) else {
                    break;
                };
                let pos = chart.lattice().beside(stop.pos, way);
                stop = Stop {
                    pos,
                    cost: stop.cost.saturating_add(chart.open_price(stop.pos, way, pos)),
                    ..stop
                };
            }
        }
    }

    /// The first direction from `pos` that leads to the goals for what is `left`. While the route
    /// is `inside` a cell and on none of its gates, that keeps its footing.
    #[inline]
    fn choose(
        &self,
        chart: &Chart,
        (pos, left): (Pos, u32),
        goal: Pos,
        inside: &mut Option<Footing>,
    ) -> Option<usize> {
        let (layout, lattice) = (self.atlas.layout, chart.lattice());
        let (mut footings, mut count) =
            ([inside.unwrap_or_default(); 4], usize::from(inside.is_some()));
        if count == 0 {
            for (cell, spot) in layout.cells(pos) {
                footings[count] =
                    Footing { cell, spot, gates: self.gates_ahead(chart, cell, spot, left) };
                count += 1;
            }
        }
        let mut each = [0; 4];
        for (ways, &footing) in each.iter_mut().zip(&footings[..count]) {
            *ways = self.ways(footing, left);
        }
        let all = each.into_iter().fold(0, |all, ways| all | ways);
        let way = lattice.preferences(pos, goal).into_iter().find(|way| all >> way & 1 == 1)?;
        let Footing { cell, spot, gates } =
            footings[each.iter().position(|ways| ways >> way & 1 == 1)?];
        let (next, ways) = (step(chart, pos, spot, way), &self.atlas.cell(cell).ways);
        let gates = ones(gates).fold(0, |kept, gate| {
            kept | u64::from(ways[gate][usize::from(spot)] >> way & 1) << gate
        });
        *inside = layout.gate(cell, next).is_none().then_some(Footing { cell, spot: next, gates });
        Some(way)
    }

    /// A bit for each direction in which a cheapest route goes on within the cell.
    #[inline]
    fn ways(&self, Footing { cell, spot, gates }: Footing, left: u32) -> u8 {
        let (spot, ways) = (usize::from(spot), &self.atlas.cell(cell).ways);
        let approach =
            self.crossing.approaches.iter().find(|it| it.cell == cell && it.costs[spot] == [left]);
        ones(gates)
            .fold(approach.map_or(0, |it| it.ways[0][spot]), |all, gate| all | ways[gate][spot])
    }

    /// The gates by way of which a spot is just `left` from the goals.
    fn gates_ahead(&self, chart: &Chart, id: CellId, spot: Spot, left: u32) -> u64 {
        let (layout, cell) = (self.atlas.layout, self.atlas.cell(id));
        let Some(stay) = self.crossing.stay(layout, id) else { return 0 };
        let own = layout.gate(id, spot);
        let cost = |gate: usize| match (own, &cell.table) {
            (Some(own), Table::Narrow(rows)) => widened(rows[gate][own]),
            (Some(own), Table::Wide(rows)) => widened(rows[gate][own]),
            (None, _) => walk(chart, layout, (id, spot), gate, &cell.ways[gate]),
        };
        let nearer = ones(stay.done).filter(|&gate| stay.marks[gate] < left);
        nearer
            .fold(0, |gates, gate| gates | u64::from(cost(gate) == left - stay.marks[gate]) << gate)
    }
}

#[inline]
fn widened<T: Cost>(cost: T) -> u32 {
    if cost == T::NONE { u32::MAX } else { cost.into() }
}
