//! A world as format 1 wrote it. Postcard goes by position, so these types must never change. They
//! serialize as the first edition of format 2, which is how an old save is brought up to date. The enums
//! are today's, whose variants are only ever added at the end; the fixtures hold each of them to its place.

use serde::{Deserialize, Serialize, Serializer};

use super::runs::Runs;
use crate::{
    BuildingRole, Condition, Footing, Growth, Job, PerRole, Phase, Pos, Precedence, ResourceRole,
    Topology, UnitRole, Wrap,
};

#[derive(Serialize, Deserialize)]
pub(super) struct Setting {
    catalogue: Catalogue,
    team: u8,
    start: Pos,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Knowledge {
    tick: u32,
    map: Map,
    buildings: Vec<Building>,
    units: Vec<Unit>,
    enemies: Vec<u8>,
    #[serde(serialize_with = "sightings")]
    foreign_buildings: Vec<ForeignBuilding>,
    foreign_units: Vec<ForeignUnit>,
}

#[derive(Serialize, Deserialize)]
struct Catalogue {
    buildings: Vec<BuildingKind>,
    units: Vec<UnitKind>,
    resources: Vec<ResourceKind>,
}

#[derive(Serialize, Deserialize)]
struct BuildingKind {
    name: String,
    role: BuildingRole,
    levels: Vec<Level>,
}

#[derive(Serialize, Deserialize)]
struct Level {
    side: u32,
    hp: u32,
    cost: [u16; 16],
    capacity: [u16; 16],
    places: u8,
    range: u8,
}

#[derive(Serialize, Deserialize)]
struct UnitKind {
    name: String,
    role: UnitRole,
}

#[derive(Serialize, Deserialize)]
struct ResourceKind {
    name: String,
    role: ResourceRole,
    growth: Growth,
}

#[derive(Serialize, Deserialize)]
struct Map {
    grid: Grid,
    #[serde(serialize_with = "runs")]
    tiles: Vec<Tile>,
}

#[derive(Serialize, Deserialize)]
struct Grid {
    width: u32,
    height: u32,
    topology: Topology,
    wrap: Wrap,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Tile {
    terrain: Footing,
    resource: Option<u8>,
    areas: u8,
}

#[derive(Serialize, Deserialize)]
struct Building {
    id: u32,
    kind: u8,
    pos: Pos,
    level: u8,
    phase: Phase,
    hp: u32,
    stock: [u16; 16],
    staff_wanted: u8,
    staff: u8,
    precedence: Precedence,
    guests: u8,
    ratios: PerRole<u8>,
    radius: u8,
    min_level: u8,
    under_attack: bool,
}

#[derive(Serialize, Deserialize)]
struct Unit {
    kind: u8,
    pos: Pos,
    hp: u32,
    condition: Condition,
    job: Job,
    skills: [u8; 4],
    under_attack: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct ForeignBuilding {
    team: u8,
    id: u32,
    kind: u8,
    pos: Pos,
    level: u8,
    phase: Phase,
    hp: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct ForeignUnit {
    team: u8,
    kind: u8,
    pos: Pos,
}

#[derive(Serialize)]
struct Sightings {
    places: Vec<(u32, i32, i32)>,
    looks: Runs<ForeignBuilding>,
}

fn runs<S: Serializer>(tiles: &[Tile], serializer: S) -> Result<S::Ok, S::Error> {
    Runs::of(tiles).serialize(serializer)
}

fn sightings<S: Serializer>(all: &[ForeignBuilding], serializer: S) -> Result<S::Ok, S::Error> {
    let (places, looks): (_, Vec<_>) = all
        .iter()
        .map(|&seen| {
            let look = ForeignBuilding { id: 0, pos: Pos { x: 0, y: 0 }, ..seen };
            ((seen.id, seen.pos.x, seen.pos.y), look)
        })
        .unzip();
    Sightings { places, looks: Runs::of(&looks) }.serialize(serializer)
}
