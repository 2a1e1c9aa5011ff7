//! What each step within a patch costs.

use core::array::from_fn;

use fearless_simd::{prelude::*, u16x16};
use grid::{Corners, Topology};

use super::square::{Entries, Entry, Rows, SIDE, beside};
use crate::map::Map;
use crate::rules::Heading;

/// Marks a blocked tile beside its factor.
pub(super) const WALL: u16 = 1 << 15;

/// All ones in the lanes that have no step from the left, and in those with none from the right: by
/// the parity of the upper row, and going down or up.
pub(super) type Gaps = [[[[u16; SIDE]; 2]; 2]; 2];

/// The [`Gaps`] of a patch as it lies, and of one that is transposed, if it begins on `top_row`.
pub(super) fn gaps(topology: Topology, top_row: i32) -> [Gaps; 2] {
    let is_gap = |turned: bool, row: i32, lane: i32, (from_lane, from_row): (i32, i32)| {
        let (y, offset) =
            if turned { (lane, (from_row, from_lane)) } else { (row, (from_lane, from_row)) };
        !(0..SIDE as i32).contains(&(lane + from_lane))
            || !topology.offsets(top_row + y).contains(&offset)
    };
    let lanes = |turned, row, from| {
        from_fn(|lane| if is_gap(turned, row, lane as i32, from) { u16::MAX } else { 0 })
    };
    let both_sides =
        |turned, row, from_row| [-1, 1].map(|side| lanes(turned, row, (side, from_row)));
    [false, true].map(|turned| {
        [0, 1].map(|upper| [both_sides(turned, upper + 1, -1), both_sides(turned, upper, 1)])
    })
}

/// The costs and rules of a map.
#[derive(Clone, Copy)]
pub(super) struct Tariff {
    straight: u16,
    diagonal: u16,
    corners: Corners,
    /// Whether a step costs the factor of the tile that a value comes from.
    pays_behind: bool,
}

/// One row of a patch.
#[derive(Clone, Copy)]
struct Row<S: Simd> {
    straight: u16x16<S>,
    diagonal: u16x16<S>,
    walls: u16x16<S>,
}

impl Tariff {
    pub(super) fn of(map: &Map) -> Self {
        Self {
            straight: map.steps.costs[0] as u16,
            diagonal: map.steps.costs[7] as u16,
            corners: if map.minds_corners() { map.rules.corners } else { Corners::Cut },
            pays_behind: map.heading == Heading::Towards && !map.factors().is_empty(),
        }
    }

    /// Fills in the `entries` of rows that have these factors and walls.
    #[inline(always)]
    pub(super) fn price<S: Simd>(self, ground: &Rows<S>, gaps: &Gaps, entries: &mut Entries<S>) {
        let mut upper = self.row(ground[0]);
        for (at, entries) in entries.iter_mut().enumerate() {
            let (lower, [down, up]) = (self.row(ground[at + 1]), &gaps[at % 2]);
            *entries = [self.entry(upper, lower, down), self.entry(lower, upper, up)];
            upper = lower;
        }
    }

    #[inline(always)]
    fn row<S: Simd>(self, ground: u16x16<S>) -> Row<S> {
        let (factors, walls) = (ground & !WALL, (ground.cast_signed() >> 15).cast_unsigned());
        Row { straight: factors * self.straight, diagonal: factors * self.diagonal, walls }
    }

    #[inline(always)]
    fn entry<S: Simd>(self, from: Row<S>, to: Row<S>, gaps: &[[u16; SIDE]; 2]) -> Entry<S> {
        let (straight, (mut from_left, mut from_right)) = if self.pays_behind {
            (from.straight, beside(from.diagonal))
        } else {
            (to.straight, (to.diagonal, to.diagonal))
        };
        if self.corners != Corners::Cut {
            let (left, right) = beside(to.walls);
            from_left |= self.cut_off(from.walls, left);
            from_right |= self.cut_off(from.walls, right);
        }
        let simd = straight.simd;
        Entry {
            straight: straight | to.walls,
            from_left: from_left | to.walls | u16x16::load_array_ref(simd, &gaps[0]),
            from_right: from_right | to.walls | u16x16::load_array_ref(simd, &gaps[1]),
        }
    }

    /// Where a diagonal step between these walls is forbidden.
    #[inline(always)]
    fn cut_off<S: Simd>(self, one: u16x16<S>, other: u16x16<S>) -> u16x16<S> {
        if self.corners == Corners::BothOpen { one | other } else { one & other }
    }
}
