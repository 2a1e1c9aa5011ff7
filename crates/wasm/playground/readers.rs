//! The project's map readers, as a module of the playground's own, so that the package does not
//! carry them.

use glob2::{Game, ReadError};
use grid::{MovingAiMap, Pos, TileSet};
use wasm_bindgen::prelude::*;

/// A map that has been read.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct Found {
    /// Its columns.
    pub width: u32,
    /// For each tile, row by row, its cost; 0 bars it.
    pub costs: Vec<u8>,
}

/// Reads a file, which is given both as `bytes` and as the `text` that the browser makes of them.
///
/// # Errors
/// If it is damaged, or no map.
#[wasm_bindgen]
pub fn read(bytes: &[u8], text: &str) -> Result<Found, JsError> {
    let obstacles = match Game::parse(bytes) {
        Ok(game) => game.obstacles(false),
        Err(ReadError::Foreign) => of_text(text)?,
        Err(damaged) => return Err(damaged.into()),
    };
    let grid = obstacles.grid();
    let costs = grid.tiles().map(|tile| (!obstacles.contains(tile)).into()).collect();
    Ok(Found { width: grid.width(), costs })
}

/// The package has no edges, so a cliff takes up the tiles above it or to its left.
fn of_text(text: &str) -> Result<TileSet, JsError> {
    if text.trim_start().starts_with(['<', '{']) {
        return Err(JsError::new(
            "this page reads no XML or JSON; the command line reads Tiled's maps",
        ));
    }
    let map = MovingAiMap::parse(text).map_err(|cause| {
        JsError::new(&format!("neither a Globulation 2 file nor a valid Moving AI map: {cause}"))
    })?;
    let mut obstacles = map.obstacles();
    let is_brink =
        |&at: &Pos| map.is_cliff(at, at.offset(1, 0)) || map.is_cliff(at, at.offset(0, 1));
    obstacles.extend(map.walls().grid().tiles().filter(is_brink));
    Ok(obstacles)
}
