//! Finds what is near a tile without a look at everything.

use std::ops::Range;

use world::{Grid, Pos, Topology};

/// The side of a district, in tiles.
const SIDE: u32 = 8;

/// Numbered things, by the district that each is in.
pub(crate) struct Census {
    grid: Grid,
    /// Where each district's things begin in `things`, and where the last one's end.
    starts: Vec<u32>,
    things: Vec<(Pos, u32)>,
}

impl Census {
    /// Numbers `places` from 0. Those off the map are never found.
    pub(crate) fn new(grid: Grid, places: impl Iterator<Item = Pos>) -> Self {
        let (width, height) = (grid.width().div_ceil(SIDE), grid.height().div_ceil(SIDE));
        let home = |pos: Pos| (pos.y as u32 / SIDE * width + pos.x as u32 / SIDE) as usize;
        let mut things = Vec::with_capacity(places.size_hint().0);
        things
            .extend(places.zip(0..).filter_map(|(pos, thing)| Some((grid.normalize(pos)?, thing))));
        let mut starts = vec![0; (width * height) as usize + 1];
        for &(pos, _) in &things {
            starts[home(pos)] += 1;
        }
        let mut count = 0;
        for start in &mut starts {
            count += *start;
            *start = count;
        }
        for (pos, thing) in things.clone().into_iter().rev() {
            starts[home(pos)] -= 1;
            things[starts[home(pos)] as usize] = (pos, thing);
        }
        Self { grid, starts, things }
    }

    /// All the things within `steps` of `pos`, and some more.
    #[inline]
    pub(crate) fn near(&self, pos: Pos, steps: u32) -> impl Iterator<Item = usize> + Clone {
        let window = Window::new(self.grid, pos, steps);
        let (columns, width) = (window.across.districts(), self.grid.width().div_ceil(SIDE));
        let row = move |row: u32| {
            let start = |column: u32| self.starts[(row * width + column) as usize] as usize;
            &self.things[start(columns.start)..start(columns.end)]
        };
        let things = window.down.districts().flat_map(row);
        things.filter(move |(pos, _)| window.has(*pos)).map(|&(_, thing)| thing as usize)
    }
}

/// The columns and rows that are within some steps of a tile.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    across: Stretch,
    down: Stretch,
}

impl Window {
    #[inline]
    pub(crate) fn new(grid: Grid, pos: Pos, steps: u32) -> Self {
        let rise = if matches!(grid.topology(), Topology::Iso | Topology::IsoHex) { 2 } else { 1 };
        Self {
            across: Stretch::new(pos.x, steps, grid.width(), grid.wrap().x()),
            down: Stretch::new(pos.y, steps.saturating_mul(rise), grid.height(), grid.wrap().y()),
        }
    }

    /// Whether it has `pos`, which is wrapped.
    #[inline]
    pub(crate) const fn has(self, pos: Pos) -> bool {
        self.down.has(pos.y) && self.across.has(pos.x)
    }
}

/// Some columns or rows. Those that cross a seam are `first..` and `..end`.
#[derive(Clone, Copy)]
struct Stretch {
    first: u32,
    end: u32,
    side: u32,
}

impl Stretch {
    #[inline]
    fn new(middle: i32, reach: u32, side: u32, wraps: bool) -> Self {
        let (middle, reach, length) = (i64::from(middle), i64::from(reach), i64::from(side));
        let bounds = [middle - reach, middle + reach + 1];
        let [first, end] = match wraps {
            false => bounds.map(|bound| bound.clamp(0, length) as u32),
            true if 2 * reach + 1 >= length => [0, side],
            true => bounds.map(|bound| bound.rem_euclid(length) as u32),
        };
        Self { first, end, side }
    }

    #[inline]
    const fn has(self, at: i32) -> bool {
        (at as u32).wrapping_sub(self.first) < self.end.wrapping_sub(self.first)
    }

    #[inline]
    const fn districts(self) -> Range<u32> {
        if self.first <= self.end {
            self.first / SIDE..self.end.div_ceil(SIDE)
        } else {
            0..self.side.div_ceil(SIDE)
        }
    }
}

#[cfg(test)]
mod tests {
    use testkit::proptest::prelude::*;

    use super::Census;

    proptest! {
        #![proptest_config(testkit::seeded(200))]

        #[test]
        fn all_that_is_near_is_found_once(grid in testkit::grids(1..=44), tile: usize, steps in 0..20_u32) {
            let pos = grid.pos(tile % grid.area());
            let is_near = |&tile: &usize| grid.distance(pos, grid.pos(tile)) <= steps;
            let mut found: Vec<_> = Census::new(grid, grid.tiles()).near(pos, steps).filter(is_near).collect();
            found.sort_unstable();
            prop_assert_eq!(found, (0..grid.area()).filter(is_near).collect::<Vec<_>>());
        }
    }
}
