//! Positions and areas, between JavaScript's flat lists and the grid.

use grid::{Layout, Pos, Rect};

use crate::fault::{Fault, Result};

pub trait Places {
    fn tile(self, pair: &[i32]) -> Result<Pos>;
    fn tiles(self, pairs: &[i32]) -> Result<Vec<Pos>>;
    /// A block that lies on the map at least in part.
    fn area(self, area: &[i32]) -> Result<Rect>;
    fn pair(self, tile: Pos) -> Vec<i32>;
    fn pairs(self, tiles: impl IntoIterator<Item = Pos>) -> Vec<i32>;
}

impl Places for Layout {
    fn tile(self, pair: &[i32]) -> Result<Pos> {
        Ok(self.locate(pair[0], pair[1])?)
    }

    fn tiles(self, pairs: &[i32]) -> Result<Vec<Pos>> {
        pairs.chunks_exact(2).map(|pair| self.tile(pair)).collect()
    }

    fn area(self, area: &[i32]) -> Result<Rect> {
        let own = Rect::new(Pos::new(area[0], area[1]), area[2] as u32, area[3] as u32);
        if self.rect(own).tiles(self.grid()).next().is_none() {
            return Err(Fault(format!("the area at {} is off the map", own.origin)));
        }
        Ok(self.rect(own))
    }

    fn pair(self, tile: Pos) -> Vec<i32> {
        self.pairs([tile])
    }

    fn pairs(self, tiles: impl IntoIterator<Item = Pos>) -> Vec<i32> {
        tiles.into_iter().flat_map(|tile| <[i32; 2]>::from(self.column_row(tile))).collect()
    }
}
