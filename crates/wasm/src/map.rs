//! Maps and their rules, read from JavaScript.

use std::borrow::Cow;

use grid::{Layout, Link, Rect, Rules, Terrain, TileSet, Tiles, Tiling};
use wasm_bindgen::prelude::*;

use crate::fault::{Fault, Result};
use crate::places::Places;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../js/checks.js').CheckedMap")]
    pub type Map;

    #[wasm_bindgen(method, getter)]
    fn width(this: &Map) -> u32;
    #[wasm_bindgen(method, getter)]
    fn height(this: &Map) -> u32;
    /// The values, unless they are `words`.
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Map) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn words(this: &Map) -> Vec<u16>;

    #[wasm_bindgen(typescript_type = "import('../js/checks.js').CheckedRules")]
    pub type Settings;

    #[wasm_bindgen(method, getter)]
    fn topology(this: &Settings) -> String;
    #[wasm_bindgen(method, getter)]
    fn wrap(this: &Settings) -> String;
    #[wasm_bindgen(method, getter)]
    fn straight(this: &Settings) -> u16;
    #[wasm_bindgen(method, getter)]
    fn diagonal(this: &Settings) -> u16;
    #[wasm_bindgen(method, getter)]
    fn corners(this: &Settings) -> String;
    #[wasm_bindgen(method, getter, js_name = unitSize)]
    fn unit_size(this: &Settings) -> u32;
    #[wasm_bindgen(method, getter, js_name = linkEnds)]
    fn link_ends(this: &Settings) -> Vec<i32>;
    #[wasm_bindgen(method, getter, js_name = linkCosts)]
    fn link_costs(this: &Settings) -> Vec<u32>;
}

impl Settings {
    fn rules(&self, layout: Layout) -> Result<Rules> {
        let ends = layout.tiles(&self.link_ends())?;
        let links = ends.chunks_exact(2).zip(self.link_costs());
        Ok(Rules {
            step_costs: (self.straight(), self.diagonal()),
            corners: self.corners().parse()?,
            unit_size: self.unit_size(),
            links: links.map(|(ends, cost)| Link::one_way(ends[0], ends[1], cost)).collect(),
        })
    }
}

impl Map {
    pub fn layout(&self, settings: &Settings) -> Result<Layout> {
        let tiling: Tiling = settings.topology().parse()?;
        Ok(Layout::new(self.width(), self.height(), tiling, settings.wrap().parse()?)?)
    }

    pub fn terrain(&self, settings: &Settings) -> Result<Terrain> {
        let layout = self.layout(settings)?;
        Ok(Terrain::new(layout, self.costs(layout)?, settings.rules(layout)?)?)
    }

    /// Its values, in the grid's order.
    pub fn costs(&self, layout: Layout) -> Result<Vec<u16>> {
        let widen = |bytes: Vec<u8>| bytes.into_iter().map(u16::from).collect();
        self.on_grid(layout, self.bytes().map_or_else(|| self.words(), widen))
    }

    /// The tiles whose value is 0.
    pub fn zeros(&self, layout: Layout) -> Result<TileSet> {
        let narrow = || self.words().into_iter().map(|word| u8::from(word != 0)).collect();
        let bytes = self.on_grid(layout, self.bytes().unwrap_or_else(narrow))?;
        let mut tiles = TileSet::new(layout.grid());
        tiles.assign(Tiles::zeros(&bytes))?;
        Ok(tiles)
    }

    /// Gives `terrain` these costs, and tells where they differ from those that it had.
    pub fn replace(&self, terrain: &mut Terrain) -> Result<Vec<Rect>> {
        Ok(terrain.replace(&self.costs(terrain.layout())?)?)
    }

    fn on_grid<T: Clone>(&self, layout: Layout, values: Vec<T>) -> Result<Vec<T>> {
        let (columns, rows) = (layout.columns(), layout.rows());
        let (width, height) = (self.width(), self.height());
        if (width, height) != (columns, rows) {
            return Err(Fault(format!("the map must be {columns}x{rows}, not {width}x{height}")));
        }
        in_grid_order(layout, values)
    }
}

/// `values`, stored by the user's rows, in the grid's order.
pub fn in_grid_order<T: Clone>(layout: Layout, values: Vec<T>) -> Result<Vec<T>> {
    Ok(match layout.to_grid(&values)? {
        Cow::Borrowed(_) => values,
        Cow::Owned(turned) => turned,
    })
}

/// Gives the user's `area` of `terrain` this cost, and tells where that is on the grid.
pub fn paint(terrain: &mut Terrain, area: &[i32], cost: u16) -> Result<Rect> {
    let area = terrain.layout().area(area)?;
    terrain.set_cost(area, cost);
    Ok(area)
}
