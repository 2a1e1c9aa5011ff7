//! Neighbours by storage index, on any topology.

use grid::Grid;

use crate::rules::Rules;

/// The tiles one step from a tile, in the order of `Topology::offsets`.
#[derive(Clone, Copy)]
pub(crate) struct Around {
    /// The tile itself stands in for a neighbour that does not exist.
    pub(crate) tiles: [u32; 8],
    /// A bit for each step that may be taken.
    pub(crate) exits: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct Steps {
    grid: Grid,
    /// What each step adds to an index, from an even row and from an odd one.
    strides: [[i32; 8]; 2],
    exits: u8,
    /// The rows that a step can cross.
    reach: u32,
    /// 2^64 over the width, rounded up, which turns division into multiplication. It wraps to 0
    /// for a single column, which has no inner tiles.
    reciprocal: u64,
    pub(crate) costs: [u32; 8],
}

impl Steps {
    pub(crate) fn new(grid: Grid, rules: Rules) -> Self {
        let offsets = |row| grid.topology().offsets(row);
        let stride = |&(dx, dy): &(i32, i32)| dy * grid.width() as i32 + dx;
        let strides =
            [0, 1].map(|row| core::array::from_fn(|i| offsets(row).get(i).map_or(0, stride)));
        let count = offsets(0).len();
        let cost = |i| if count == 8 && i >= 4 { rules.diagonal } else { rules.straight };
        Self {
            grid,
            strides,
            exits: u8::MAX >> (8 - count),
            reach: offsets(0).iter().fold(1, |most, (_, dy)| dy.unsigned_abs().max(most)),
            reciprocal: (u64::MAX / u64::from(grid.width())).wrapping_add(1),
            costs: core::array::from_fn(|i| cost(i).into()),
        }
    }

    pub(crate) const fn has_diagonals(&self) -> bool {
        self.exits == u8::MAX
    }

    /// The direction that undoes one.
    #[inline]
    pub(crate) const fn opposite(&self, direction: usize) -> usize {
        direction ^ if direction >= 4 && !self.has_diagonals() { 1 } else { 2 }
    }

    pub(crate) fn cheapest(&self) -> u32 {
        self.costs[0].min(self.costs[7])
    }

    pub(crate) const fn reach(&self) -> u32 {
        self.reach
    }

    /// The row of `tile`, if its steps meet no edge.
    #[inline]
    fn inner_row(&self, tile: usize) -> Option<u32> {
        let (width, height) = (self.grid.width(), self.grid.height());
        let y = ((u128::from(tile as u64) * u128::from(self.reciprocal)) >> 64) as u32;
        let x = tile as u32 - y * width;
        let inner =
            |at: u32, rim: u32, side: u32| at.wrapping_sub(rim) < side.saturating_sub(2 * rim);
        (inner(x, 1, width) && inner(y, self.reach, height)).then_some(y)
    }

    #[inline]
    pub(crate) fn around(&self, tile: usize) -> Around {
        let Some(y) = self.inner_row(tile) else { return self.around_edge(tile) };
        let strides = &self.strides[y as usize % 2];
        let tiles = core::array::from_fn(|i| (tile as u32).wrapping_add_signed(strides[i]));
        Around { tiles, exits: self.exits }
    }

    #[cold]
    fn around_edge(&self, tile: usize) -> Around {
        let pos = self.grid.pos(tile);
        let mut around = Around { tiles: [tile as u32; 8], exits: 0 };
        for (direction, &(dx, dy)) in self.grid.topology().offsets(pos.y).iter().enumerate() {
            if let Some(next) = self.grid.index(pos.offset(dx, dy)) {
                around.tiles[direction] = next as u32;
                around.exits |= 1 << direction;
            }
        }
        around
    }
}
