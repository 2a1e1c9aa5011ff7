//! Seeded maps and movements.

use gradients::{Corners, Grid, GridError, Movement, Pos, Rect, TileSet, Topology, Wrap};

/// The generator `SplitMix64`.
pub(crate) struct Dice(u64);

/// A map, and how a unit moves on it.
pub(crate) struct Land {
    pub(crate) grid: Grid,
    pub(crate) walls: TileSet,
    costs: Option<Vec<u16>>,
    steps: (u16, u16),
    corners: Corners,
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % u64::from(limit)) as u32
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    pub(crate) fn tile(&mut self, grid: Grid) -> Pos {
        grid.pos(self.below(grid.area() as u32) as usize)
    }

    pub(crate) fn area(&mut self, grid: Grid) -> Rect {
        Rect::new(self.tile(grid), 1 + self.below(5), 1 + self.below(5))
    }

    /// Wide enough for every vector kernel, with costs that reach past 15 and 16 bits.
    pub(crate) fn land(&mut self) -> Result<Land, GridError> {
        use Topology::{Hex, Iso, IsoHex, Square4, Square8};
        let topology = self.pick(&[Square8, Square8, Square8, Square4, Hex, Iso, IsoHex]);
        let wrap = self.pick(&[Wrap::None, Wrap::X, Wrap::Y, Wrap::Both]);
        let (width, height) = (self.pick(&[32, 47, 64, 100]), self.pick(&[16, 34, 64]));
        let grid = Grid::new(width, height, topology, wrap)?;
        let crowding = self.pick(&[2, 10, 30]);
        let walls = TileSet::from_tiles(grid, grid.tiles().filter(|_| self.below(100) < crowding));
        let dearest = self.pick(&[None, None, None, Some(3), Some(200), Some(60_000)]);
        let costs = dearest.map(|most| grid.tiles().map(|_| 1 + self.below(most) as u16).collect());
        let steps = self.pick(&[(1, 1), (1, 1), (2, 3), (10, 14)]);
        let corners = self.pick(&[Corners::Cut, Corners::OneOpen, Corners::BothOpen]);
        Ok(Land { grid, walls, costs, steps, corners })
    }
}

impl Land {
    pub(crate) fn movement(&self) -> Movement<'_> {
        let (straight, diagonal) = self.steps;
        let movement = Movement::new().obstacles(&self.walls).corners(self.corners);
        let movement = movement.step_costs(straight, diagonal);
        self.costs.as_deref().map_or(movement, |costs| movement.tile_costs(costs))
    }
}
