//! Dijkstra's algorithm over a whole chart, which can pause anywhere.
#![expect(clippy::inline_always, reason = "these are most of the work for each tile")]

use grid::search::Queue;
use grid::{Corners, Pos};

use super::{Distances, LANES};
use crate::map::{Chart, Flow, Ground, directions, past_corners};

/// A distance for each tile.
pub(super) trait Field {
    fn distance(&mut self, tile: usize) -> &mut u32;

    /// No way to a tile for this or more is a gain. It is 0 just where the unit does not fit.
    fn ceiling(&self, chart: &Chart, tile: usize, pos: Pos) -> u32;
}

/// Distances from 1 up, with 0 where the unit does not fit.
pub(super) struct Plane<'a>(pub(super) &'a mut [u32]);

impl Field for Plane<'_> {
    #[inline(always)]
    fn distance(&mut self, tile: usize) -> &mut u32 {
        &mut self.0[tile]
    }

    #[inline(always)]
    fn ceiling(&self, _: &Chart, tile: usize, _: Pos) -> u32 {
        self.0[tile]
    }
}

/// One lane of the table.
pub(super) struct Lane<'a>(pub(super) &'a mut [Distances], pub(super) usize);

impl Field for Lane<'_> {
    #[inline(always)]
    fn distance(&mut self, tile: usize) -> &mut u32 {
        &mut self.0[tile].0[self.1 % LANES]
    }

    #[inline(always)]
    fn ceiling(&self, chart: &Chart, tile: usize, pos: Pos) -> u32 {
        self.0[tile].0[self.1 % LANES].max(1) * u32::from(chart.fits(pos))
    }
}

/// Lowers distances outwards from the tiles in `queue`, until no step is cheaper than the gain
/// along it. Says whether it has got that far.
#[inline(never)]
pub(super) fn spread(
    chart: &Chart,
    flow: Flow,
    queue: &mut Queue,
    mut field: impl Field,
    work: &mut u64,
) -> bool {
    let steps = Steps::new(chart, flow);
    while *work > 0 {
        let Some((here, tile)) = queue.pop() else { return true };
        if here == *field.distance(tile) {
            *work -= 1;
            let ceiling = |field: &_, far, pos| Field::ceiling(field, chart, far, pos);
            steps.visit(&mut field, (tile, here), ceiling, |field, far, cost| {
                if cost < *field.distance(far) {
                    *field.distance(far) = cost;
                    queue.push(cost, far);
                }
            });
        }
    }
    false
}

/// The steps from the tiles of a chart, or backwards into them.
#[derive(Clone, Copy)]
pub(super) struct Steps<'a> {
    chart: &'a Chart,
    flow: Flow,
    is_even: bool,
}

impl<'a> Steps<'a> {
    pub(super) fn new(chart: &'a Chart, flow: Flow) -> Self {
        Self { chart, flow, is_even: chart.is_even() }
    }

    /// Visits the far tile of those at `tile` that lead where the unit fits, with their price on
    /// top of `base`. It may leave out those that do not stay below the far tile's `ceiling`.
    #[inline(always)]
    pub(super) fn visit<T>(
        self,
        state: &mut T,
        (tile, base): (usize, u32),
        ceiling: impl Fn(&T, usize, Pos) -> u32,
        mut visit: impl FnMut(&mut T, usize, u32),
    ) {
        let (chart, lattice) = (self.chart, self.chart.lattice());
        let pos = lattice.grid.pos(tile);
        if !lattice.is_inland(pos)
            || lattice.has_edges
            || !chart.links().at(pos, self.flow).is_empty()
        {
            return chart.steps(pos, self.flow, |far, price| {
                if chart.fits(far) {
                    visit(state, lattice.tile(far), base.saturating_add(price));
                }
            });
        }
        let (strides, offsets) = (&lattice.strides[pos.y as usize % 2], lattice.offsets(pos));
        let far = |way: usize| tile.wrapping_add_signed(strides[way % 8]);
        let ceilings: [_; 8] = core::array::from_fn(|way| {
            ceiling(state, far(way), Pos::new(pos.x + offsets[way].0, pos.y + offsets[way].1))
        });
        let cost =
            |way: usize, factor| base.saturating_add(lattice.lengths[way] * u32::from(factor));
        let costs: [_; 8] = if self.flow == Flow::Backwards || self.is_even {
            let factor = if self.is_even { chart.cheapest_tile() } else { chart.cost_of(tile) };
            let both = [cost(0, factor), cost(4, factor)];
            core::array::from_fn(|way| both[way / 4])
        } else {
            core::array::from_fn(|way| cost(way, chart.cost_of(far(way))))
        };
        let mut ways =
            (0..8).fold(0, |ways, way| ways | u8::from(costs[way] < ceilings[way]) << way);
        if lattice.corners != Corners::Cut {
            let open = (0..4).fold(0, |open, way| open | u8::from(ceilings[way] != 0) << way);
            ways &= past_corners(lattice.corners, open);
        }
        for way in directions(ways & lattice.all_directions()) {
            visit(state, far(way), costs[way % 8]);
        }
    }
}
