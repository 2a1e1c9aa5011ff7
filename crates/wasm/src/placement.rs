//! Where buildings fit, and the best place for one.

use grid::{Distances, Layout, Pos, Rect};
use imap::{Footprint, Imap};
use regions::Cuts;
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::map::{Map, Settings, in_grid_order};
use crate::places::Places;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ values: Uint32Array; weight: number }")]
    pub type Score;

    #[wasm_bindgen(method, getter)]
    fn values(this: &Score) -> Vec<u32>;
    #[wasm_bindgen(method, getter)]
    fn weight(this: &Score) -> i32;
}

/// A building, and the ground that it needs a place on.
struct Site {
    layout: Layout,
    imap: Imap,
    footprint: Footprint,
}

impl Site {
    fn new(map: &Map, settings: &Settings, sides: &[i32]) -> Result<Self> {
        let layout = map.layout(settings)?;
        let imap = Imap::from(map.zeros(layout)?);
        let block = layout.rect(Rect::new(Pos::default(), sides[0] as u32, sides[1] as u32));
        Ok(Self { layout, imap, footprint: Footprint::new(block.width, block.height) })
    }

    /// The tile that is at the user's top left of a building at `origin`.
    fn corner(&self, origin: Pos) -> Result<Pos> {
        let Pos { x, y } = self.layout.own_rect(self.footprint.at(origin)).origin;
        Ok(self.layout.locate(x, y)?)
    }
}

/// The indices of the top left tiles at which a building fits.
#[wasm_bindgen]
pub fn origins(map: &Map, settings: &Settings, sides: &[i32]) -> Result<Vec<u32>> {
    let mut site = Site::new(map, settings, sides)?;
    let origins: Vec<_> = site.imap.origins(site.footprint).collect();
    origins.into_iter().map(|at| Ok(site.layout.own_index(site.corner(at)?) as u32)).collect()
}

#[wasm_bindgen]
pub fn place(
    map: &Map,
    settings: &Settings,
    sides: &[i32],
    scores: Vec<Score>,
    keep_open: Option<Map>,
) -> Result<Vec<i32>> {
    let mut site = Site::new(map, settings, sides)?;
    let read = |score: Score| Ok((in_grid_order(site.layout, score.values())?, score.weight()));
    let scores = scores.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    let layers: Vec<_> =
        scores.iter().map(|(all, weight)| (Distances::U32(all), *weight)).collect();
    let place = match keep_open.map(|costs| costs.terrain(settings)).transpose()? {
        Some(terrain) => {
            let mut cuts = Cuts::new(terrain.grid(), terrain.movement())?;
            site.imap.place_where(site.footprint, &layers, |area| !cuts.would_cut(area))?
        }
        None => site.imap.place(site.footprint, &layers)?,
    };
    Ok(site.layout.pairs(place.map(|place| site.corner(place.origin)).transpose()?))
}
