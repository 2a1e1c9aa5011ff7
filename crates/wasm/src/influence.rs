//! Influence maps, whose stamps follow edits of the terrain.

use std::collections::BTreeMap;

use grid::{Pos, Terrain};
use imap::{Falloff, InfluenceError, Sight, Stamp, StampId};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::map::{Map, Settings, paint};
use crate::places::Places;

const FALLOFFS: [(&str, Falloff); 3] = [
    ("constant", Falloff::Constant),
    ("linear", Falloff::Linear),
    ("quadratic", Falloff::Quadratic),
];
const SPREADS: [(&str, Spread); 4] = [
    ("walking", Spread::Walking),
    ("steps", Spread::Steps),
    ("disc", Spread::Disc),
    ("sight", Spread::Sight),
];

#[derive(Clone, Copy)]
enum Spread {
    Walking,
    Steps,
    Disc,
    Sight,
}

/// A stamp, less the map that it borrows.
#[derive(Clone, Copy)]
struct Source {
    at: Pos,
    radius: u32,
    strength: u32,
    falloff: Falloff,
    spread: Spread,
}

impl Source {
    /// Lends `lay` the stamp that this makes on `terrain`.
    fn stamp<T>(self, terrain: &Terrain, lay: impl FnOnce(Stamp) -> T) -> T {
        let stamp = Stamp::new(self.at, self.radius, self.strength).falloff(self.falloff);
        let is_barred = |pos| terrain.is_barred(pos);
        lay(match self.spread {
            Spread::Walking => stamp.walking(terrain.movement()),
            Spread::Steps => stamp,
            Spread::Disc => stamp.straight(),
            Spread::Sight => stamp.straight().in_sight(Sight::new().opaque(&is_barred)),
        })
    }
}

#[wasm_bindgen]
pub struct Influence {
    terrain: Terrain,
    sums: imap::Influence,
    /// A `StampId` does not fit a JavaScript number, so users get numbers of their own.
    stamps: BTreeMap<u32, (StampId, Source)>,
    last_id: u32,
}

#[wasm_bindgen]
impl Influence {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &Map, settings: &Settings) -> Result<Self> {
        let terrain = map.terrain(settings)?;
        let sums = imap::Influence::new(terrain.grid());
        Ok(Self { terrain, sums, stamps: BTreeMap::new(), last_id: 0 })
    }

    pub fn add(
        &mut self,
        pos: &[i32],
        radius: u32,
        strength: u32,
        falloff: &str,
        spread: &str,
    ) -> Result<u32> {
        let falloff = grid::choose("falloff", falloff, &FALLOFFS)?;
        let spread = grid::choose("spread", spread, &SPREADS)?;
        let at = self.terrain.layout().tile(pos)?;
        let source = Source { at, radius, strength, falloff, spread };
        let stamp = source.stamp(&self.terrain, |stamp| self.sums.add(stamp))?;
        self.last_id = self.last_id.wrapping_add(1);
        self.stamps.insert(self.last_id, (stamp, source));
        Ok(self.last_id)
    }

    #[wasm_bindgen(js_name = move)]
    pub fn move_to(&mut self, id: u32, pos: &[i32]) -> Result<()> {
        let (id, source) = self.stamps.get_mut(&id).ok_or(InfluenceError::NoSuchStamp)?;
        source.at = self.terrain.layout().tile(pos)?;
        Ok(source.stamp(&self.terrain, |stamp| self.sums.update(*id, stamp))?)
    }

    pub fn remove(&mut self, id: u32) -> Result<()> {
        let (id, _) = self.stamps.remove(&id).ok_or(InfluenceError::NoSuchStamp)?;
        Ok(self.sums.remove(id)?)
    }

    pub fn values(&self) -> Vec<u32> {
        self.terrain.layout().from_grid(self.sums.values().to_vec())
    }

    pub fn value(&self, pos: &[i32]) -> Result<u32> {
        Ok(self.sums.get(self.terrain.layout().tile(pos)?))
    }

    #[wasm_bindgen(js_name = safestNear)]
    pub fn safest_near(&mut self, pos: &[i32], budget: u32) -> Result<Vec<i32>> {
        let (layout, movement) = (self.terrain.layout(), self.terrain.movement());
        Ok(layout.pair(self.sums.safest_near(layout.tile(pos)?, budget, movement)?))
    }

    #[wasm_bindgen(js_name = setCost)]
    pub fn set_cost(&mut self, area: &[i32], cost: u16) -> Result<()> {
        paint(&mut self.terrain, area, cost)?;
        self.lay_anew()
    }

    pub fn update(&mut self, map: &Map) -> Result<()> {
        if map.replace(&mut self.terrain)?.is_empty() { Ok(()) } else { self.lay_anew() }
    }

    fn lay_anew(&mut self) -> Result<()> {
        for &(id, source) in self.stamps.values() {
            if matches!(source.spread, Spread::Walking | Spread::Sight) {
                source.stamp(&self.terrain, |stamp| self.sums.update(id, stamp))?;
            }
        }
        Ok(())
    }
}
