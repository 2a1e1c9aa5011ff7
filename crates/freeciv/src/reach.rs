//! Where a player's workers can get to.

use grid::search::flood;
use grid::{Pos, TileSet};
use roadnet::Roadbed;

use crate::Works;
use crate::works::{BRIDGES, TECHNOLOGY};

impl Works<'_> {
    /// Where the player's workers are.
    pub(crate) fn workers(&self) -> impl Iterator<Item = Pos> {
        let units = self.player().units.iter();
        units.filter(|unit| self.ruleset().is_worker(&unit.kind)).map(|unit| unit.pos)
    }

    /// The tiles that the player's workers can walk to. They cross rivers, but take no boat and
    /// enter no land that the plan may not use.
    pub fn within_reach(&self) -> TileSet {
        let (grid, limits) = (self.grid(), self.limits & !(BRIDGES | TECHNOLOGY));
        let is_open =
            |pos| grid.index(pos).is_some_and(|it| self.roadbed(it, limits) != Roadbed::Blocked);
        let mut reached = TileSet::new(grid);
        let mut open = self.workers().filter(|&pos| reached.insert(pos)).collect();
        flood(&mut open, |pos, open| {
            open.extend(grid.neighbours(pos).filter(|&next| is_open(next) && reached.insert(next)));
        });
        reached
    }
}
