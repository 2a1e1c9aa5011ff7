//! Finds what is near a tile without a look at everything.

use world::{Grid, Pos, Rect, Topology};

/// The side of a district, in tiles.
const SIDE: u32 = 8;

/// Numbered things, by the district that each is in.
pub(crate) struct Census {
    grid: Grid,
    districts: Grid,
    /// Where each district's things begin in `things`, and where the last one's end.
    starts: Vec<u32>,
    things: Vec<u32>,
}

impl Census {
    /// Numbers `places` from 0. Those off the map are never found.
    pub(crate) fn new(grid: Grid, places: impl Iterator<Item = Pos>) -> Self {
        let (width, height) = (grid.width().div_ceil(SIDE), grid.height().div_ceil(SIDE));
        let districts = Grid::new(width, height, Topology::Square4, grid.wrap()).unwrap_or(grid);
        let home = |(pos, thing)| Some((districts.index(district(grid.normalize(pos)?))?, thing));
        let homes: Vec<_> = places.zip(0..).filter_map(home).collect();
        let (mut starts, mut things) = (vec![0; districts.area() + 1], vec![0; homes.len()]);
        for &(home, _) in &homes {
            starts[home] += 1;
        }
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        for &(home, thing) in homes.iter().rev() {
            starts[home] -= 1;
            things[starts[home] as usize] = thing;
        }
        Self { grid, districts, starts, things }
    }

    /// All the things within `steps` of `pos`, and some more.
    #[inline]
    pub(crate) fn near(&self, pos: Pos, steps: u32) -> impl Iterator<Item = usize> + Clone {
        let Rect { origin, width, height } = Rect::square(pos, 1).padded_on(self.grid, steps);
        let (first, last) =
            (district(origin), district(origin.offset(width as i32 - 1, height as i32 - 1)));
        let area = Rect::new(first, last.x.abs_diff(first.x) + 1, last.y.abs_diff(first.y) + 1);
        // The districts at a seam may be narrow.
        let wraps = self.grid.wrap().x() || self.grid.wrap().y();
        let spans = area.padded(wraps.into()).spans(self.districts);
        let things = |span: std::ops::Range<usize>| {
            &self.things[self.starts[span.start] as usize..self.starts[span.end] as usize]
        };
        spans.flat_map(things).map(|&thing| thing as usize)
    }
}

const fn district(pos: Pos) -> Pos {
    Pos::new(pos.x.div_euclid(SIDE as i32), pos.y.div_euclid(SIDE as i32))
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
