//! The map, in either form in which it is sent.

use squads::world::{Grid, Layer, TileSet, Topology, Wrap};

use crate::error::{Error, malformed};

const MOST_SIDE: u16 = 1024;

#[derive(Debug)]
pub(crate) struct Terrain {
    pub(crate) width: u16,
    pub(crate) height: u16,
    /// Row by row: a digit for each tile, of which 0 is open, or else runs.
    pub(crate) tiles: String,
}

impl Terrain {
    pub(crate) fn walls(&self) -> Result<TileSet, Error> {
        if self.width.max(self.height) > MOST_SIDE {
            return Err(malformed(format_args!("a map may have at most {MOST_SIDE} tiles a side")));
        }
        let grid = Grid::new(self.width.into(), self.height.into(), Topology::Square4, Wrap::None)
            .map_err(malformed)?;
        let (walls, fault) = if self.tiles.starts_with(['A', 'B']) {
            let walls = expand(&self.tiles, grid.area()).unwrap_or_default();
            (walls, "the terrain's runs do not fit the map; set compress_terrain=false")
        } else {
            let walls = self.tiles.bytes().map(|digit| digit != b'0').collect();
            (walls, "the terrain does not have one digit for each tile")
        };
        Ok(Layer::from_vec(grid, walls).map_err(|_| malformed(fault))?.select(|&is_wall| is_wall))
    }
}

/// A run is `A` for open ground or `B` for walls, and then its length unless that is 1.
fn expand(runs: &str, area: usize) -> Option<Vec<bool>> {
    let mut walls = Vec::new();
    for (letter, length) in runs.matches(['A', 'B']).zip(runs.split(['A', 'B']).skip(1)) {
        let length = if length.is_empty() { 1 } else { length.parse().ok()? };
        walls.resize(walls.len().checked_add(length).filter(|&end| end <= area)?, letter == "B");
    }
    // The game leaves out a last run of one tile.
    if walls.len() + 1 == area {
        walls.push(!*walls.last()?);
    }
    Some(walls)
}
