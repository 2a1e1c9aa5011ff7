//! One unit's routes, by one call or from a finder.

use grid::{Layout, Terrain};
use routes::{Reach, Route, Trip};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::map::{Map, Settings, paint};
use crate::places::Places;
use crate::record::record;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Route { tiles: Int32Array; cost: number; arrives: boolean }
export interface Reach { tiles: Int32Array; costs: Uint32Array }";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../js/routes.js').CheckedTrip")]
    pub type Journey;

    #[wasm_bindgen(method, getter)]
    fn start(this: &Journey) -> Vec<i32>;
    #[wasm_bindgen(method, getter)]
    fn goals(this: &Journey) -> Vec<i32>;
    #[wasm_bindgen(method, getter)]
    fn avoid(this: &Journey) -> Vec<i32>;
    #[wasm_bindgen(method, getter)]
    fn budget(this: &Journey) -> Option<u32>;
    #[wasm_bindgen(method, getter, js_name = orNearest)]
    fn or_nearest(this: &Journey) -> bool;
    #[wasm_bindgen(method, getter, js_name = bendCost)]
    fn bend_cost(this: &Journey) -> u32;
}

impl Journey {
    /// Lends `search` the trip that this describes.
    fn travel<T>(&self, layout: Layout, search: impl FnOnce(Trip) -> Result<T>) -> Result<T> {
        let (goals, avoid) = (layout.tiles(&self.goals())?, layout.tiles(&self.avoid())?);
        let start = layout.tile(&self.start())?;
        let trip = match goals[..] {
            [goal] => Trip::new(start, goal),
            _ => Trip::to_any(start, &goals),
        };
        let trip = trip.avoiding(&avoid).bend_cost(self.bend_cost());
        let trip = self.budget().map_or(trip, |budget| trip.budget(budget));
        search(if self.or_nearest() { trip.or_nearest() } else { trip })
    }
}

#[wasm_bindgen(unchecked_return_type = "Route | undefined")]
pub fn route(map: &Map, settings: &Settings, journey: &Journey) -> Result<JsValue> {
    let terrain = map.terrain(settings)?;
    journey.travel(terrain.layout(), |trip| {
        let found = routes::find(terrain.grid(), terrain.movement(), trip)?;
        Ok(found.map(|route| route_record(terrain.layout(), &route)).into())
    })
}

#[wasm_bindgen(unchecked_return_type = "Reach")]
pub fn reach(map: &Map, settings: &Settings, start: &[i32], budget: u32) -> Result<JsValue> {
    let terrain = map.terrain(settings)?;
    let (layout, movement) = (terrain.layout(), terrain.movement());
    Ok(reach_record(layout, &routes::reach(layout.grid(), movement, layout.tile(start)?, budget)?))
}

#[wasm_bindgen]
pub fn smooth(map: &Map, settings: &Settings, tiles: &[i32]) -> Result<Vec<i32>> {
    waypoints(&map.terrain(settings)?, tiles)
}

#[wasm_bindgen]
pub struct Finder {
    terrain: Terrain,
    finder: routes::Finder,
}

#[wasm_bindgen]
impl Finder {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, settings: &Settings, landmarks: Option<bool>) -> Result<Self> {
        let terrain = map.terrain(settings)?;
        let mut finder = routes::Finder::new(terrain.grid(), terrain.movement())?;
        if landmarks.unwrap_or(finder.wants_landmarks()) {
            finder.place_landmarks();
        }
        Ok(Self { terrain, finder })
    }

    #[wasm_bindgen(unchecked_return_type = "Route | undefined")]
    pub fn route(&mut self, journey: &Journey) -> Result<JsValue> {
        let layout = self.terrain.layout();
        journey.travel(layout, |trip| {
            Ok(self.finder.find(trip)?.map(|route| route_record(layout, route)).into())
        })
    }

    #[wasm_bindgen(unchecked_return_type = "Reach")]
    pub fn reach(&mut self, start: &[i32], budget: u32) -> Result<JsValue> {
        let layout = self.terrain.layout();
        Ok(reach_record(layout, self.finder.reach(layout.tile(start)?, budget)?))
    }

    pub fn smooth(&self, tiles: &[i32]) -> Result<Vec<i32>> {
        waypoints(&self.terrain, tiles)
    }

    #[wasm_bindgen(js_name = placeLandmarks)]
    pub fn place_landmarks(&mut self) {
        self.finder.place_landmarks();
    }

    #[wasm_bindgen(js_name = setCost)]
    pub fn set_cost(&mut self, area: &[i32], cost: u16) -> Result<()> {
        let area = paint(&mut self.terrain, area, cost)?;
        Ok(self.finder.update(area, self.terrain.movement())?)
    }

    pub fn update(&mut self, map: &Map) -> Result<()> {
        let mut areas = map.replace(&mut self.terrain)?.into_iter();
        Ok(areas.try_for_each(|area| self.finder.update(area, self.terrain.movement()))?)
    }
}

fn waypoints(terrain: &Terrain, tiles: &[i32]) -> Result<Vec<i32>> {
    let layout = terrain.layout();
    let tiles = layout.tiles(tiles)?;
    routes::check_route(layout.grid(), terrain.movement(), &tiles)?;
    Ok(layout.pairs(routes::smooth(layout.grid(), terrain.movement(), &tiles)?))
}

fn route_record(layout: Layout, route: &Route) -> JsValue {
    record([
        ("tiles", layout.pairs(route.tiles().iter().copied()).into()),
        ("cost", route.cost().into()),
        ("arrives", route.arrives().into()),
    ])
}

fn reach_record(layout: Layout, reach: &Reach) -> JsValue {
    let (tiles, costs): (Vec<_>, Vec<_>) = reach.iter().unzip();
    record([("tiles", layout.pairs(tiles).into()), ("costs", costs.into())])
}
