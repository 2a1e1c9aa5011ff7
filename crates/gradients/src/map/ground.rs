//! The map as it was given, whatever the size of the unit.

use alloc::vec::Vec;

use grid::{Grid, GridError, Movement, Moves, TileSet};

use super::tolls::Tolls;
use crate::bits::holds;

#[derive(Clone, Debug)]
pub(crate) struct Ground {
    pub(crate) obstacles: TileSet,
    /// Empty if every tile costs 1.
    pub(crate) terrain: Vec<u16>,
    pub(crate) tolls: Tolls,
    /// No open tile's terrain costs less.
    pub(super) cheapest: u16,
    /// No tile's terrain costs more.
    pub(super) dearest: u16,
}

impl Ground {
    pub(super) fn new(grid: Grid) -> Self {
        let (obstacles, tolls) = (TileSet::new(grid), Tolls::new(grid));
        Self { obstacles, terrain: Vec::new(), tolls, cheapest: 1, dearest: 1 }
    }

    pub(super) fn load(&mut self, moves: &Moves) -> Result<(), GridError> {
        self.obstacles.assign(moves.obstacles())?;
        self.terrain.clear();
        if let Some(costs) = moves.tile_costs() {
            costs.append_to(&mut self.terrain, moves.grid())?;
        }
        // Barred tiles wrap round to the top.
        let least = self.terrain.iter().map(|cost| cost.wrapping_sub(1)).min();
        self.cheapest = least.map_or(1, |least| least.saturating_add(1));
        self.dearest = self.terrain.iter().fold(1, |most, &cost| cost.max(most));
        self.tolls.clear();
        if let Some(toll) = moves.edges() {
            self.tolls.load(toll);
        }
        Ok(())
    }

    /// Gives `tile` this terrain cost, and says whether it had another.
    pub(super) fn set_terrain(&mut self, tile: usize, cost: u16) -> bool {
        self.terrain.resize(self.obstacles.grid().area(), 1);
        self.dearest = self.dearest.max(cost);
        if cost != 0 {
            self.cheapest = self.cheapest.min(cost);
        }
        core::mem::replace(&mut self.terrain[tile], cost) != cost
    }

    pub(super) fn bars(&self, tile: usize) -> bool {
        holds(&self.obstacles, tile) || self.terrain.get(tile) == Some(&0)
    }

    /// Makes `set` the barred tiles.
    pub(super) fn copy_barred(&self, set: &mut TileSet) {
        set.clone_from(&self.obstacles);
        set.insert_zeros(&self.terrain);
    }

    /// Lets `work` ask how a unit of this size moves here, with steps that cost 1.
    pub(super) fn with_moves(&self, unit_size: u32, work: impl FnOnce(&Moves)) {
        let toll = |from, to| self.tolls.between(from, to);
        let mut movement = Movement::new().obstacles(&self.obstacles).unit_size(unit_size);
        if !self.terrain.is_empty() {
            movement = movement.tile_costs(&self.terrain);
        }
        if !self.tolls.is_empty() {
            movement = movement.edges(&toll);
        }
        // All of it was checked as it came in.
        if let Ok(moves) = movement.on(self.obstacles.grid()) {
            work(&moves);
        }
    }
}
