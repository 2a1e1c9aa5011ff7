//! One step in all directions, for whole rows of tiles.

use std::ops::{BitOr, Shl, Shr};

use grid::Topology;

/// The most rows that a step crosses.
pub(super) const fn stride(topology: Topology) -> usize {
    if matches!(topology, Topology::Iso | Topology::IsoHex) { 2 } else { 1 }
}

/// Makes `next` the neighbours of the tiles in `rows`, which begins with row `top` of the map, and has
/// two rows more at each end.
#[inline]
pub(super) fn spread<Row>(topology: Topology, top: i32, rows: &[Row], next: &mut [Row])
where
    Row: Copy + BitOr<Output = Row> + Shl<u32, Output = Row> + Shr<u32, Output = Row>,
{
    fn each<Row: Copy>(rows: &[Row], next: &mut [Row], step: impl Fn(usize, [Row; 5]) -> Row) {
        for (at, (next, &near)) in next.iter_mut().zip(rows.array_windows()).enumerate() {
            *next = step(at, near);
        }
    }
    let sideways = |row: Row| row << 1 | row >> 1;
    // An odd row is shifted to the right, so it touches its own column and the next.
    let askew =
        |at: usize, row: Row| row | if (top + at as i32) & 1 == 1 { row >> 1 } else { row << 1 };
    match topology {
        Topology::Square4 => each(rows, next, |_, [_, up, own, down, _]| up | down | sideways(own)),
        Topology::Square8 => {
            each(rows, next, |_, [_, up, own, down, _]| up | down | sideways(up | own | down));
        }
        Topology::Hex => {
            each(rows, next, |at, [_, up, own, down, _]| askew(at, up | down) | sideways(own));
        }
        Topology::Iso => each(rows, next, |at, [top, up, own, down, bottom]| {
            top | bottom | askew(at, up | down) | sideways(own)
        }),
        _ => each(rows, next, |at, [top, up, _, down, bottom]| top | bottom | askew(at, up | down)),
    }
}
