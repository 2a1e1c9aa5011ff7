//! A world in format 2. Give a new field, here or in a type that these hold, a `serde(default)`.

use std::{borrow::Cow, collections::BTreeMap};

use grid::{Grid, Layer, Pos};
use serde::{Deserialize, Serialize};

use super::runs::Runs;
use crate::{
    Building, BuildingId, Catalogue, Deposit, ForeignBuilding, ForeignUnit, KnownTile, Map,
    ResearchId, Stock, TeamId, Unit, World,
};

/// The parts of a world that stay the same during a game.
#[derive(Serialize, Deserialize)]
pub(super) struct Setting<'a> {
    pub(super) catalogue: Cow<'a, Catalogue>,
    pub(super) team: TeamId,
    pub(super) start: Pos,
}

/// The parts that change.
#[derive(Serialize, Deserialize)]
pub(super) struct Knowledge<'a> {
    tick: u32,
    map: PackedMap,
    buildings: Cow<'a, [Building]>,
    units: Cow<'a, [Unit]>,
    enemies: Cow<'a, [TeamId]>,
    foreign_buildings: Sightings,
    foreign_units: Cow<'a, [ForeignUnit]>,
    #[serde(default)]
    treasury: Stock,
    population_limit: Option<u32>,
    #[serde(default)]
    deposits: Cow<'a, [Deposit]>,
    #[serde(default)]
    allies: Cow<'a, [TeamId]>,
    #[serde(default)]
    researched: Cow<'a, [(TeamId, ResearchId)]>,
    #[serde(default)]
    tallies: Cow<'a, BTreeMap<String, u32>>,
    /// The only tally that there was at first.
    #[serde(default, skip_serializing)]
    deserters: u32,
}

#[derive(Serialize, Deserialize)]
struct PackedMap {
    grid: Grid,
    tiles: Runs<KnownTile>,
}

/// Every team may know every building of every other, so these are packed too.
#[derive(Serialize, Deserialize)]
struct Sightings {
    /// The id, column and row of each.
    places: Vec<(u32, i32, i32)>,
    /// All else about each, with those three at 0.
    looks: Runs<ForeignBuilding>,
}

impl<'a> Setting<'a> {
    pub(super) fn of(world: &'a World) -> Self {
        Self { catalogue: Cow::Borrowed(&world.catalogue), team: world.team, start: world.start }
    }
}

impl<'a> Knowledge<'a> {
    pub(super) fn of(world: &'a World) -> Self {
        Self {
            tick: world.tick,
            map: PackedMap { grid: world.grid(), tiles: Runs::of(world.map.tiles()) },
            buildings: Cow::from(&world.buildings),
            units: Cow::from(&world.units),
            enemies: Cow::from(&world.enemies),
            foreign_buildings: Sightings::of(&world.foreign_buildings),
            foreign_units: Cow::from(&world.foreign_units),
            treasury: world.treasury,
            population_limit: world.population_limit,
            deposits: Cow::from(&world.deposits),
            allies: Cow::from(&world.allies),
            researched: Cow::from(&world.researched),
            tallies: Cow::Borrowed(&world.tallies),
            deserters: 0,
        }
    }

    pub(super) fn grid(&self) -> Grid {
        self.map.grid
    }

    /// `None` if a packed list is not as long as it should be.
    pub(super) fn into_world(self, setting: Setting) -> Option<World> {
        let deserters = (self.deserters > 0).then(|| ("deserters".to_owned(), self.deserters));
        Some(World {
            catalogue: setting.catalogue.into_owned(),
            team: setting.team,
            start: setting.start,
            tick: self.tick,
            map: self.map.unpack()?,
            buildings: self.buildings.into(),
            units: self.units.into(),
            enemies: self.enemies.into(),
            foreign_buildings: self.foreign_buildings.unpack()?,
            foreign_units: self.foreign_units.into(),
            treasury: self.treasury,
            population_limit: self.population_limit,
            deposits: self.deposits.into(),
            allies: self.allies.into(),
            researched: self.researched.into(),
            tallies: self.tallies.into_owned().into_iter().chain(deserters).collect(),
        })
    }
}

impl PackedMap {
    fn unpack(&self) -> Option<Map> {
        let tiles = self.tiles.unpack(self.grid.area())?;
        Layer::from_vec(self.grid, tiles).ok().map(Map::from)
    }
}

impl Sightings {
    fn of(buildings: &[ForeignBuilding]) -> Self {
        let look = |&seen| ForeignBuilding { id: BuildingId(0), pos: Pos::default(), ..seen };
        Self {
            places: buildings.iter().map(|seen| (seen.id.0, seen.pos.x, seen.pos.y)).collect(),
            looks: Runs::of(&buildings.iter().map(look).collect::<Vec<_>>()),
        }
    }

    fn unpack(self) -> Option<Vec<ForeignBuilding>> {
        let count = self.places.len();
        let mut buildings = self.looks.unpack(count).filter(|looks| looks.len() == count)?;
        for (seen, (id, x, y)) in buildings.iter_mut().zip(self.places) {
            (seen.id, seen.pos) = (BuildingId(id), Pos::new(x, y));
        }
        Some(buildings)
    }
}
