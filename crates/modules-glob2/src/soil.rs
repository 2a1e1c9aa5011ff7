//! How well crops regrow.

use context::prelude::*;

/// The game tries offsets of up to 15 tiles, the near ones most often. These stand for equal shares of them.
const OFFSETS: [i32; 6] = [-10, -4, -1, 1, 4, 10];
/// Fertility changes slowly from tile to tile, so one tile stands for a plot of this side.
const PLOT_TILES: i32 = 4;

/// The chance in percent that a crop at `pos` grows when its turn comes. It does if the game finds
/// water at a random offset from it, and no sand at the opposite one. Undiscovered tiles are left out.
pub(crate) fn fertility(world: &World, pos: Pos) -> u32 {
    let ground = |dx, dy| world.map.tile(pos.offset(dx, dy)).terrain;
    let (mut known, mut fertile) = (0, 0);
    for (dx, dy) in OFFSETS.iter().flat_map(|&dx| OFFSETS.map(|dy| (dx, dy))) {
        let there = ground(dx, dy);
        known += u32::from(there != Footing::Unknown);
        fertile += u32::from(there == Footing::Water && ground(-dx, -dy) != Footing::Walkable);
    }
    100 * fertile / known.max(1)
}

/// Where crops regrow at all, judged plot by plot as it is asked.
pub(crate) struct Soil<'a> {
    world: &'a World,
    judged: TileSet,
    barren: TileSet,
}

impl<'a> Soil<'a> {
    pub(crate) fn new(world: &'a World) -> Self {
        Self { world, judged: TileSet::new(world.grid()), barren: TileSet::new(world.grid()) }
    }

    pub(crate) fn regrows(&mut self, pos: Pos) -> bool {
        let middle = |at: i32, side: u32| (at - at % PLOT_TILES + 1).min(side as i32 - 1);
        let grid = self.world.grid();
        let plot = Pos::new(middle(pos.x, grid.width()), middle(pos.y, grid.height()));
        if self.judged.insert(plot) && fertility(self.world, plot) == 0 {
            self.barren.insert(plot);
        }
        !self.barren.contains(plot)
    }
}
