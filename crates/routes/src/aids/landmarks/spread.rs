//! Dijkstra's algorithm over a whole chart, which can pause anywhere.

use grid::search::Queue;
use grid::{Corners, Pos};

use crate::map::{Chart, Flow, Ground, directions, past_corners};

/// Lowers distances outwards from the tiles in `queue`, until no step is cheaper than the gain
/// along it. Says whether it has got that far.
#[inline]
pub(super) fn spread<T>(
    chart: &Chart,
    flow: Flow,
    queue: &mut Queue,
    cells: &mut [T],
    distance: impl Fn(&mut T) -> &mut u32,
    work: &mut u64,
) -> bool {
    let (grid, cells) = (chart.lattice().grid, core::cell::RefCell::new(cells));
    while *work > 0 {
        let Some((here, tile)) = queue.pop() else { return true };
        if here != *distance(&mut cells.borrow_mut()[tile]) {
            continue;
        }
        *work -= 1;
        let is_gain = |tile: usize, price| {
            here.saturating_add(price) < *distance(&mut cells.borrow_mut()[tile])
        };
        steps(chart, grid.pos(tile), flow, is_gain, |tile, price| {
            let mut cells = cells.borrow_mut();
            let (known, cost) = (distance(&mut cells[tile]), here.saturating_add(price));
            if cost < *known {
                *known = cost;
                queue.push(cost, tile);
            }
        });
    }
    false
}

/// Visits the far tile and the price of the steps from `pos`, or into it, that lead where the unit
/// fits. It may leave out those that `matters` rejects, which are sifted without a branch.
#[inline(always)]
#[expect(clippy::inline_always, reason = "it is most of the work for each tile")]
pub(super) fn steps(
    chart: &Chart,
    pos: Pos,
    flow: Flow,
    matters: impl Fn(usize, u32) -> bool,
    mut visit: impl FnMut(usize, u32),
) {
    let lattice = chart.lattice();
    if !lattice.is_inland(pos) || lattice.has_edges {
        return chart.steps(pos, flow, |far, price| {
            if chart.fits(far) {
                visit(lattice.tile(far), price);
            }
        });
    }
    let (tile, offsets) = (lattice.tile(pos), lattice.offsets(pos));
    let far = lattice.strides[pos.y as usize % 2].map(|stride| tile.wrapping_add_signed(stride));
    let costs = if flow == Flow::Backwards || chart.is_symmetric() && chart.fits(pos) {
        [chart.cost_of(tile); 8]
    } else {
        far.map(|far| chart.cost_of(far))
    };
    let price = |way: usize| lattice.lengths[way % 8] * u32::from(costs[way % 8]);
    let fits =
        |way: usize| chart.fits(Pos::new(pos.x + offsets[way % 8].0, pos.y + offsets[way % 8].1));
    let mut ways =
        (0..8).fold(0, |ways, way| ways | u8::from(matters(far[way], price(way))) << way);
    if lattice.corners != Corners::Cut {
        ways &= past_corners(
            lattice.corners,
            (0..4).fold(0, |open, way| open | u8::from(fits(way)) << way),
        );
    }
    for way in directions(ways & lattice.all_directions()).filter(|&way| fits(way)) {
        visit(far[way % 8], price(way));
    }
    for hop in chart.links().at(pos, flow).iter().filter(|hop| chart.fits(hop.far)) {
        visit(lattice.tile(hop.far), hop.cost);
    }
}
