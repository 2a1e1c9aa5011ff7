//! Road networks.

use grid::TileSet;
use roadnet::{Objective, Planner, Roadbed, Survey};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::map::{Map, Settings};
use crate::places::Places;
use crate::record::record;

const OBJECTIVES: [(&str, Objective); 3] =
    [("tiles", Objective::Tiles), ("length", Objective::Length), ("time", Objective::Time)];

#[wasm_bindgen(
    unchecked_return_type = "{ tiles: Int32Array; buildTime: number; networks: number }"
)]
pub fn roads(
    map: &Map,
    settings: &Settings,
    cities: &[i32],
    built: &[i32],
    objective: &str,
    max_detour: Option<u32>,
    bend_price: u32,
) -> Result<JsValue> {
    let layout = map.layout(settings)?;
    let turns = grid::Layer::from_vec(layout.grid(), map.costs(layout)?)?;
    let built = TileSet::from_tiles(layout.grid(), layout.tiles(built)?);
    let survey = Survey::new(layout.grid(), &layout.tiles(cities)?, |pos| match turns.get(pos) {
        _ if built.contains(pos) => Roadbed::Built,
        None | Some(0) => Roadbed::Blocked,
        Some(&turns) => Roadbed::Open(turns),
    })?;
    let objective = grid::choose("objective", objective, &OBJECTIVES)?;
    let planner = Planner::new().objective(objective).bend_price(bend_price);
    let plan = max_detour.map_or(planner, |percent| planner.max_detour(percent)).plan(&survey)?;
    Ok(record([
        ("tiles", layout.pairs(plan.new_tiles().iter().copied()).into()),
        ("buildTime", (plan.build_time() as f64).into()),
        ("networks", plan.networks().into()),
    ]))
}
