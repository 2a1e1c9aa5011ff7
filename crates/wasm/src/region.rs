//! Regions and passes, what is joined, and what would cut the map.

use grid::Terrain;
use regions::{Detail, Regions};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::map::{Map, Settings, paint};
use crate::places::Places;
use crate::record::record;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Pass { at: Int32Array; width: number; from: number; to: number; oneWay: boolean }
export interface Regions {
  labels: Int32Array; centres: Int32Array; sizes: Uint32Array; passes: Pass[]
}";

#[wasm_bindgen(unchecked_return_type = "Regions")]
pub fn regions(map: &Map, settings: &Settings, narrowing: u32, fewest: u32) -> Result<JsValue> {
    let terrain = map.terrain(settings)?;
    let (layout, detail) = (terrain.layout(), Detail::new().narrowing(narrowing));
    let found =
        Regions::with_detail(layout.grid(), terrain.movement(), detail.fewest_tiles(fewest))?;
    let label = |tile| found.region_at(tile).map_or(-1, |region| region as i32);
    let passes = found.passes().iter().map(|pass| {
        record([
            ("at", layout.pair(pass.at).into()),
            ("width", pass.width.into()),
            ("from", pass.between[0].into()),
            ("to", pass.between[1].into()),
            ("oneWay", pass.one_way.into()),
        ])
    });
    let regions = found.regions().iter();
    Ok(record([
        ("labels", layout.from_grid(layout.grid().tiles().map(label).collect()).into()),
        ("centres", layout.pairs(regions.clone().map(|region| region.centre)).into()),
        ("sizes", regions.map(|region| region.tiles as u32).collect::<Vec<_>>().into()),
        ("passes", passes.collect::<Vec<_>>().into()),
    ]))
}

#[wasm_bindgen(js_name = wouldCut)]
pub fn would_cut(map: &Map, settings: &Settings, area: &[i32]) -> Result<bool> {
    let terrain = map.terrain(settings)?;
    Ok(regions::would_cut(terrain.grid(), terrain.movement(), terrain.layout().area(area)?)?)
}

#[wasm_bindgen]
pub struct Joins {
    terrain: Terrain,
    joins: regions::Joins,
}

#[wasm_bindgen]
impl Joins {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, settings: &Settings) -> Result<Self> {
        let terrain = map.terrain(settings)?;
        Ok(Self { joins: regions::Joins::new(terrain.grid(), terrain.movement())?, terrain })
    }

    pub fn reaches(&self, start: &[i32], goal: &[i32]) -> Result<bool> {
        let layout = self.terrain.layout();
        Ok(self.joins.reaches(layout.tile(start)?, layout.tile(goal)?))
    }

    #[wasm_bindgen(js_name = setCost)]
    pub fn set_cost(&mut self, area: &[i32], cost: u16) -> Result<()> {
        let area = paint(&mut self.terrain, area, cost)?;
        Ok(self.joins.update(area, self.terrain.movement())?)
    }

    pub fn update(&mut self, map: &Map) -> Result<()> {
        let mut areas = map.replace(&mut self.terrain)?.into_iter();
        Ok(areas.try_for_each(|area| self.joins.update(area, self.terrain.movement()))?)
    }
}
