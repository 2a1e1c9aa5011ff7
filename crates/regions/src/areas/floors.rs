//! Floors, and how well they are walled in. This tells a small room from a gap between boulders.
//!
//! A floor is the tiles that touch no wall, and their neighbours. Other open tiles are crannies: doors,
//! narrow corridors and ragged edges.

use alloc::vec::Vec;

use super::altitude::Altitude;
use super::zone::Zone;
use crate::compass::{all, sides};
use crate::ground::Ground;

/// Whether each tile is on a floor. It counts the walls and gaps round the floors of each basin.
pub(super) fn survey(
    ground: &Ground,
    altitude: &Altitude,
    labels: &[u32],
    zones: &mut [Zone],
) -> Vec<bool> {
    let (topology, heights) = (ground.grid.topology(), &altitude.heights);
    let mut is_floor: Vec<_> = heights.iter().map(|&height| height > 1).collect();
    for &tile in altitude.next_to_lowest() {
        let around = ground.compass.around(tile as usize);
        (0..8).for_each(|direction| is_floor[around(direction)] = true);
    }
    for tile in altitude.lowest().iter().map(|&tile| tile as usize).filter(|&tile| is_floor[tile]) {
        let (around, exits) = (ground.compass.around(tile), ground.exits[tile]);
        let outward = !(exits & among(around, |next| is_floor[next]));
        let mut outline = outward & sides(topology);
        let mut gaps = outline & exits;
        if all(topology) == u8::MAX {
            // An outer corner counts too. Nothing need step there, but a room has a post in it.
            let corners = (outline & (outline >> 1 | outline << 3)) << 4;
            outline |= corners;
            gaps |= corners
                & among(around, |next| next != tile && heights[next] > 0 && !is_floor[next]);
        }
        let zone = &mut zones[labels[tile] as usize];
        zone.walls += (outline & !gaps).count_ones();
        zone.gaps += gaps.count_ones();
    }
    is_floor
}

/// The directions whose tiles pass `test`.
#[inline]
fn among(around: impl Fn(usize) -> usize, test: impl Fn(usize) -> bool) -> u8 {
    (0..8).fold(0, |mask, direction| mask | u8::from(test(around(direction))) << direction)
}
