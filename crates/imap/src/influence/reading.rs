//! What an influence map says, alone and beside others.

use alloc::vec::Vec;
use core::{fmt, num::NonZeroU32};

use grid::{Distances, Grid, GridError, Layer, Movement, Pos, TileSet};

use super::error::InfluenceError;
use super::map::{Influence, MOST};

impl Influence {
    /// The influence at `pos`, wrapped; 0 off the map.
    #[inline]
    pub fn get(&self, pos: Pos) -> u32 {
        self.grid().index(pos).map_or(0, |index| self.values()[index])
    }

    /// A new map that holds the weighted sum of `maps`, or 0 where that is negative. The weights
    /// `(theirs, 1)` and `(ours, -1)` give the threat that our own units do not answer.
    ///
    /// # Errors
    /// If a map is of another size than `grid`, or a sum passes `u32::MAX - 1`.
    pub fn combine(grid: Grid, maps: &[(&Self, i32)]) -> Result<Self, InfluenceError> {
        maps.iter().try_for_each(|(map, _)| grid.check_size(map.grid()))?;
        let (mut values, mut highest) = (Vec::with_capacity(grid.area()), 0);
        for tile in 0..grid.area() {
            let term =
                |&(map, weight): &(&Self, i32)| i64::from(map.values()[tile]) * i64::from(weight);
            let sum = maps.iter().map(term).map(i128::from).sum::<i128>().max(0);
            highest = sum.max(highest);
            values.push(sum as u32);
        }
        if highest > MOST.into() {
            return Err(InfluenceError::Overflow);
        }
        Ok(Self::with_values(grid, values, highest as u32))
    }

    /// Where this side's lead ends: the tiles that it reaches and on which `enemy` is just as strong,
    /// or is weaker but leads on a neighbour.
    ///
    /// # Errors
    /// If the maps differ in size.
    pub fn front_line(&self, enemy: &Self) -> Result<TileSet, InfluenceError> {
        let grid = self.grid();
        grid.check_size(enemy.grid())?;
        let is_lost = |pos| self.get(pos) < enemy.get(pos);
        let tiles = grid.tiles().zip(self.values().iter().zip(enemy.values()));
        let front = tiles.filter(|&(pos, (&ours, &theirs))| {
            ours > 0 && (ours == theirs || ours > theirs && grid.neighbours(pos).any(is_lost))
        });
        Ok(TileSet::from_tiles(grid, front.map(|(pos, _)| pos)))
    }

    /// The tile with the least influence that a unit at `from` can walk to within `budget`, its own
    /// included; of equal ones, the cheapest to reach, and then the first row by row. It takes
    /// `&mut self` only to reuse a buffer.
    ///
    /// # Errors
    /// If `from` is off the map, or `movement` does not suit the map.
    pub fn safest_near(
        &mut self,
        from: Pos,
        budget: u32,
        movement: Movement,
    ) -> Result<Pos, InfluenceError> {
        let (grid, moves) = (self.grid(), movement.on(self.grid())?);
        let mut walker = core::mem::take(&mut self.walker);
        let reached = walker.walk(&moves, from, budget).iter();
        let safest = reached.map(|&(tile, cost)| (self.values()[tile as usize], cost, tile)).min();
        self.walker = walker;
        Ok(safest.map(|(.., tile)| grid.pos(tile as usize)).ok_or(GridError::OffMap(from))?)
    }

    /// Tile costs that make a route shun this influence: 1, and 1 more for each `per` of influence,
    /// up to `u16::MAX`. Pass a reference to [`Movement::tile_costs`]; nothing is copied. To count
    /// the ground too, add its cost to this in a closure of your own.
    pub fn costs(&self, per: NonZeroU32) -> impl Fn(Pos) -> u16 {
        move |pos| u16::try_from(self.get(pos) / per + 1).unwrap_or(u16::MAX)
    }

    /// The influence as a layer for [`Imap::place`](crate::Imap::place), without a copy. A positive
    /// weight shuns it, and a negative one seeks it.
    pub fn scores(&self) -> Distances<'_> {
        Distances::U32(self.values())
    }
}

/// Prints a line for each row.
impl fmt::Display for Influence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Layer::from_fn(self.grid(), |pos| self.get(pos)).fmt(f)
    }
}
