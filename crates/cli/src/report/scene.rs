//! The whole map at one tick, without fog.

use arena::world::{
    self, BuildingRole, Catalogue, FlagRole, Phase, Pos, TeamId, Terrain, Tile, UnitRole,
};
use serde::Serialize;

use super::pack::Packed;
use crate::play::session::Session;

pub(super) const TERRAINS: [(Terrain, &str); 3] =
    [(Terrain::Buildable, "grass"), (Terrain::Walkable, "sand"), (Terrain::Water, "water")];

#[derive(Serialize)]
pub(super) struct Scene {
    tick: u32,
    ground: Packed,
    teams: Packed,
}

#[derive(Default, Serialize)]
struct Pieces<'a> {
    buildings: Vec<Building<'a>>,
    flags: Vec<Flag>,
    workers: Vec<[i32; 2]>,
    explorers: Vec<[i32; 2]>,
    warriors: Vec<[i32; 2]>,
    refusals: Vec<(String, String)>,
}

#[derive(Serialize)]
struct Building<'a> {
    kind: &'a str,
    at: [i32; 2],
    side: u32,
    site: bool,
    detail: String,
}

#[derive(Serialize)]
struct Flag {
    at: [i32; 2],
    radius: u8,
    war: bool,
    detail: String,
}

impl Scene {
    pub(super) fn of(session: &Session, catalogue: &Catalogue) -> Self {
        let arena = &session.arena;
        let teams = session.teams().map(|(team, seat)| {
            let units = |role| {
                let units = arena.units(team);
                let units = units.filter(|unit| catalogue.unit_role(unit.kind) == Some(role));
                units.map(|unit| pair(unit.pos)).collect()
            };
            let mut pieces = Pieces {
                workers: units(UnitRole::Worker),
                explorers: units(UnitRole::Explorer),
                warriors: units(UnitRole::Warrior),
                refusals: seat.bot.reasons_not_to_build(),
                ..Pieces::default()
            };
            arena.buildings(team).for_each(|building| pieces.add(&building, catalogue));
            pieces
        });
        Self {
            tick: arena.tick(),
            ground: Packed::bytes(arena.tiles(TeamId(0)).map(|&tile| ground(tile)).as_slice()),
            teams: Packed::json(&teams.collect::<Vec<_>>()),
        }
    }
}

impl<'a> Pieces<'a> {
    fn add(&mut self, building: &world::Building, catalogue: &'a Catalogue) {
        let world::Building { pos, radius, phase, hp, staff, staff_wanted, .. } = *building;
        let Some(kind) = catalogue.building(building.kind) else { return };
        let (name, at) = (kind.name.as_str(), pair(pos));
        if let BuildingRole::Flag(role) = kind.role {
            let detail = format!("{name}, {staff}/{staff_wanted} units");
            self.flags.push(Flag { at, radius, war: role == FlagRole::War, detail });
        } else if let Some(level) = catalogue.level(building.kind, building.level) {
            let state =
                if phase == Phase::Finished { String::new() } else { format!(" ({phase:?})") };
            let detail = format!(
                "{name}{}, level {}, {hp}/{} hp, {staff}/{staff_wanted} workers",
                state.to_lowercase(),
                building.level,
                level.hp,
            );
            let site = phase.is_site();
            self.buildings.push(Building { kind: name, at, side: level.side, site, detail });
        }
    }
}

pub(super) fn pair(pos: Pos) -> [i32; 2] {
    [pos.x, pos.y]
}

fn ground(tile: Tile) -> u8 {
    let terrain = TERRAINS.iter().position(|&(terrain, _)| terrain == tile.terrain).unwrap_or(0);
    terrain as u8 + 8 * tile.resource.map_or(0, |resource| resource.0 + 1)
}
