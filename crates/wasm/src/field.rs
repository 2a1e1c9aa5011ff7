//! Distance fields.

use gradients::{Edit, Options, Sources};
use grid::{Layout, Pos, Terrain};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::map::{Map, Settings};
use crate::places::Places;

#[wasm_bindgen]
pub struct Field {
    terrain: Terrain,
    walks: Walks,
    inner: gradients::Field,
}

/// Which walks a field prices.
#[derive(Clone, Copy)]
struct Walks {
    limit: Option<u32>,
    towards: bool,
}

impl Walks {
    fn over(self, terrain: &Terrain) -> Options<'_> {
        let walk = if self.towards { Options::towards } else { Options::away };
        let options = walk(terrain.movement());
        self.limit.map_or(options, |limit| options.limit(limit))
    }
}

#[wasm_bindgen]
impl Field {
    #[wasm_bindgen(constructor)]
    pub fn new(
        map: &Map,
        settings: &Settings,
        sources: &[i32],
        values: Option<Vec<i32>>,
        limit: Option<u32>,
        towards: bool,
    ) -> Result<Self> {
        let terrain = map.terrain(settings)?;
        let walks = Walks { limit, towards };
        let seeds = Seeds::new(terrain.layout(), sources, values)?;
        let field =
            gradients::Field::compute(terrain.grid(), seeds.sources(), walks.over(&terrain))?;
        Ok(Self { terrain, walks, inner: field })
    }

    pub fn distances(&self) -> Vec<u32> {
        let mut values = vec![0; self.inner.grid().area()];
        self.inner.distances().write_to(&mut values);
        self.layout().from_grid(values)
    }

    pub fn distance(&self, pos: &[i32]) -> Result<Option<u32>> {
        Ok(self.inner.get(self.layout().tile(pos)?))
    }

    pub fn downhill(&self, pos: &[i32]) -> Result<Vec<i32>> {
        Ok(self.layout().pairs(self.inner.downhill(self.layout().tile(pos)?)))
    }

    pub fn path(&self, pos: &[i32]) -> Result<Vec<i32>> {
        Ok(self.layout().pairs(self.inner.straight_path(self.layout().tile(pos)?)))
    }

    pub fn nearest(&self, pos: &[i32]) -> Result<Vec<i32>> {
        Ok(self.layout().pairs(self.inner.nearest(self.layout().tile(pos)?)))
    }

    pub fn fleeing(&self, percent: u32) -> Result<Self> {
        let terrain = self.terrain.clone();
        let sources = Sources::fleeing(&self.inner, percent);
        let walks = Walks { limit: None, towards: true };
        let field = gradients::Field::compute(terrain.grid(), sources, walks.over(&terrain))?;
        Ok(Self { terrain, walks, inner: field })
    }

    #[wasm_bindgen(js_name = addSource)]
    pub fn add_source(&mut self, pos: &[i32], value: i32) -> Result<()> {
        Ok(self.inner.repair([Edit::AddSource(self.layout().tile(pos)?, value)])?)
    }

    #[wasm_bindgen(js_name = removeSource)]
    pub fn remove_source(&mut self, pos: &[i32]) -> Result<()> {
        Ok(self.inner.repair([Edit::RemoveSource(self.layout().tile(pos)?)])?)
    }

    #[wasm_bindgen(js_name = setSources)]
    pub fn set_sources(&mut self, sources: &[i32], values: Option<Vec<i32>>) -> Result<()> {
        Ok(self.inner.recompute(Seeds::new(self.layout(), sources, values)?.sources())?)
    }

    /// The field comes first here and in `update`, since it may refuse an edit that overflows.
    #[wasm_bindgen(js_name = setCost)]
    pub fn set_cost(&mut self, area: &[i32], cost: u16) -> Result<()> {
        let area = self.layout().area(area)?;
        self.inner.repair([Edit::Terrain(area, cost)])?;
        self.terrain.set_cost(area, cost);
        Ok(())
    }

    pub fn update(&mut self, map: &Map) -> Result<()> {
        let mut terrain = self.terrain.clone();
        map.replace(&mut terrain)?;
        self.inner.update_options(self.walks.over(&terrain))?;
        self.terrain = terrain;
        Ok(())
    }

    const fn layout(&self) -> Layout {
        self.terrain.layout()
    }
}

/// Sources without starting values are kept apart, since their kernels are quicker.
enum Seeds {
    Plain(Vec<Pos>),
    Valued(Vec<(Pos, i32)>),
}

impl Seeds {
    fn new(layout: Layout, sources: &[i32], values: Option<Vec<i32>>) -> Result<Self> {
        let tiles = layout.tiles(sources)?;
        Ok(match values {
            Some(values) => Self::Valued(tiles.into_iter().zip(values).collect()),
            None => Self::Plain(tiles),
        })
    }

    fn sources(&self) -> Sources<'_> {
        match self {
            Self::Plain(tiles) => tiles.into(),
            Self::Valued(tiles) => Sources::valued(tiles),
        }
    }
}
