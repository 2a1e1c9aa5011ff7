//! Fields of view, and fog of war.

use grid::{Layout, Pos, Rect, TileSet};
use sight::{Eye, Gaps, Sight, View};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::map::{Map, Settings};
use crate::places::Places;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../js/sight.js').CheckedEye")]
    pub type Watcher;

    #[wasm_bindgen(method, getter)]
    fn x(this: &Watcher) -> i32;
    #[wasm_bindgen(method, getter)]
    fn y(this: &Watcher) -> i32;
    #[wasm_bindgen(method, getter)]
    fn radius(this: &Watcher) -> u32;
    #[wasm_bindgen(method, getter, js_name = inSteps)]
    fn in_steps(this: &Watcher) -> bool;
    #[wasm_bindgen(method, getter)]
    fn facing(this: &Watcher) -> i32;
    #[wasm_bindgen(method, getter, js_name = coneWidth)]
    fn cone_width(this: &Watcher) -> Option<u32>;

    #[wasm_bindgen(typescript_type = "{ keep(indices: Uint32Array): void }")]
    pub type Store;

    #[wasm_bindgen(method)]
    fn keep(this: &Store, indices: &[u32]);
}

impl Watcher {
    fn eye(&self, layout: Layout) -> Result<Eye> {
        let eye = Eye::new(layout.locate(self.x(), self.y())?, self.radius());
        let eye = if self.in_steps() { eye.in_steps() } else { eye };
        Ok(self.cone_width().map_or(eye, |width| eye.cone(layout.facing(self.facing()), width)))
    }
}

/// What hides things on a map.
#[wasm_bindgen]
pub struct Walls {
    layout: Layout,
    opaque: TileSet,
    gaps: Option<Gaps>,
    view: View,
    seen: Vec<u32>,
}

#[wasm_bindgen]
impl Walls {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, settings: &Settings, gaps: Option<String>) -> Result<Self> {
        let layout = map.layout(settings)?;
        let choices = [("open", Gaps::Open), ("shut", Gaps::Shut)];
        let gaps = gaps.map(|name| grid::choose("gaps", &name, &choices)).transpose()?;
        let (opaque, view) = (map.zeros(layout)?, View::empty(layout.grid()));
        Ok(Self { layout, opaque, gaps, view, seen: Vec::new() })
    }

    /// Lends `store` the indices of the tiles that are seen.
    pub fn look(&mut self, watcher: &Watcher, store: &Store) -> Result<()> {
        self.view.update(sight(&self.opaque, self.gaps), watcher.eye(self.layout)?)?;
        self.seen.clear();
        self.view.tiles().for_each(|tile| self.seen.push(self.layout.own_index(tile) as u32));
        store.keep(&self.seen);
        Ok(())
    }

    pub fn sees(&self, watcher: &Watcher, target: &[i32]) -> Result<bool> {
        let (eye, target) = (watcher.eye(self.layout)?, self.layout.tile(target)?);
        Ok(sight::sees(self.layout.grid(), self.sight(), eye, target)?)
    }

    #[wasm_bindgen(js_name = setTransparent)]
    pub fn set_transparent(&mut self, area: &[i32], transparent: bool) -> Result<()> {
        let change = if transparent { TileSet::remove_rect } else { TileSet::insert_rect };
        change(&mut self.opaque, self.layout.area(area)?);
        Ok(())
    }

    pub fn update(&mut self, map: &Map) -> Result<()> {
        self.opaque = map.zeros(self.layout)?;
        Ok(())
    }

    fn sight(&self) -> Sight<'_> {
        sight(&self.opaque, self.gaps)
    }
}

fn sight(opaque: &TileSet, gaps: Option<Gaps>) -> Sight<'_> {
    let sight = Sight::new().opaque(opaque);
    gaps.map_or(sight, |gaps| sight.gaps(gaps))
}

#[wasm_bindgen]
pub struct Fog {
    walls: Walls,
    fog: sight::Fog,
}

#[wasm_bindgen]
impl Fog {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, settings: &Settings, gaps: Option<String>) -> Result<Self> {
        let walls = Walls::new(map, settings, gaps)?;
        Ok(Self { fog: sight::Fog::new(walls.layout.grid()), walls })
    }

    pub fn watch(&mut self, id: u32, watcher: &Watcher) -> Result<()> {
        Ok(self.fog.watch(id.into(), watcher.eye(self.walls.layout)?, self.walls.sight())?)
    }

    pub fn remove(&mut self, id: u32) -> bool {
        self.fog.remove(id.into())
    }

    pub fn visible(&self) -> Vec<u8> {
        self.mask(self.fog.visible())
    }

    pub fn explored(&self) -> Vec<u8> {
        self.mask(self.fog.explored())
    }

    pub fn reveal(&mut self, tiles: &[i32]) -> Result<()> {
        Ok(self.fog.reveal(&self.walls.layout.tiles(tiles)?)?)
    }

    #[wasm_bindgen(js_name = takeRevealed)]
    pub fn take_revealed(&mut self) -> Vec<i32> {
        let revealed = self.walls.layout.pairs(self.fog.revealed());
        self.fog.clear_changes();
        revealed
    }

    #[wasm_bindgen(js_name = setTransparent)]
    pub fn set_transparent(&mut self, area: &[i32], transparent: bool) -> Result<()> {
        self.walls.set_transparent(area, transparent)?;
        Ok(self.fog.update(self.walls.layout.area(area)?, self.walls.sight())?)
    }

    pub fn update(&mut self, map: &Map) -> Result<()> {
        let old = self.walls.opaque.clone();
        self.walls.update(map)?;
        let new = &self.walls.opaque;
        let opened = old.iter().filter(|&tile| !new.contains(tile));
        let area = bounds(opened.chain(new.iter().filter(|&tile| !old.contains(tile))));
        Ok(area.map_or(Ok(()), |area| self.fog.update(area, self.walls.sight()))?)
    }

    fn mask(&self, tiles: &TileSet) -> Vec<u8> {
        let mut mask = vec![0; tiles.grid().area()];
        tiles.iter().for_each(|tile| mask[self.walls.layout.own_index(tile)] = 1);
        mask
    }
}

fn bounds(tiles: impl Iterator<Item = Pos>) -> Option<Rect> {
    let (first, last) = tiles.map(|tile| (tile, tile)).reduce(|(first, last), (tile, _)| {
        let first = Pos::new(first.x.min(tile.x), first.y.min(tile.y));
        (first, Pos::new(last.x.max(tile.x), last.y.max(tile.y)))
    })?;
    Some(Rect::new(first, last.x.abs_diff(first.x) + 1, last.y.abs_diff(first.y) + 1))
}
