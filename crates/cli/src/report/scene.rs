//! The map at one tick, without fog: all of it, or the surroundings of a tile.

use arena::Arena;
use arena::world::{
    self, BuildingRole, Catalogue, FlagRole, Phase, Pos, Rect, TeamId, Terrain, Tile, UnitRole,
};
use bot::Bot;
use serde::Serialize;

use super::words::plain;
use crate::play::session::Session;
use crate::web::Packed;

pub(super) const TERRAINS: [(Terrain, &str); 3] =
    [(Terrain::Buildable, "grass"), (Terrain::Walkable, "sand"), (Terrain::Water, "water")];

/// How far a close-up reaches from its middle.
const CLOSE_UP_TILES: u32 = 12;

#[derive(Serialize)]
pub(super) struct Scene {
    tick: u32,
    ground: Packed,
    teams: Packed,
    cards: Packed,
}

/// What a team's card says besides its pieces.
#[derive(Serialize)]
struct Card {
    refusals: Vec<(String, String)>,
    guests: Vec<u8>,
    converts: u32,
    deserters: u32,
}

#[derive(Debug, Serialize)]
pub(super) struct CloseUp {
    tick: u32,
    area: [i32; 4],
    ground: Packed,
    teams: Vec<Pieces>,
}

#[derive(Debug, Default, Serialize)]
struct Pieces {
    buildings: Vec<Building>,
    flags: Vec<Flag>,
    workers: Vec<[i32; 2]>,
    explorers: Vec<[i32; 2]>,
    warriors: Vec<[i32; 2]>,
}

#[derive(Debug, Serialize)]
struct Building {
    kind: String,
    area: [i32; 4],
    site: bool,
    detail: String,
}

#[derive(Debug, Serialize)]
struct Flag {
    at: [i32; 2],
    radius: u8,
    war: bool,
    detail: String,
}

impl Scene {
    pub(super) fn of(session: &Session, catalogue: &Catalogue) -> Self {
        let arena = &session.arena;
        let cards = session.teams().map(|(team, seat)| Card::of(team, &seat.bot, arena));
        Self {
            tick: arena.tick(),
            ground: Packed::bytes(arena.tiles(TeamId(0)).map(ground).as_slice()),
            teams: Packed::json(&pieces(arena, catalogue, |_| true)),
            cards: Packed::json(&cards.collect::<Vec<_>>()),
        }
    }
}

impl Card {
    fn of(team: TeamId, bot: &Bot, arena: &Arena) -> Self {
        let (census, refusals) = (arena.census(team), bot.reasons_not_to_build().into_iter());
        let guests = arena.teams().filter(|&guest| arena.shows_food(team, guest));
        Self {
            refusals: refusals.map(|(kind, reason)| (plain(&kind), reason)).collect(),
            guests: guests.map(|guest| guest.0).collect(),
            converts: census.converts,
            deserters: census.deserters,
        }
    }
}

impl CloseUp {
    /// The tiles that are kept of a decision about `tiles`.
    pub(super) fn window(tiles: Rect) -> Rect {
        Rect::square(tiles.centre(), 1).padded(CLOSE_UP_TILES)
    }

    pub(super) fn of(window: Rect, arena: &Arena, catalogue: &Catalogue) -> Self {
        let (grid, map) = (arena.grid(), arena.tiles(TeamId(0)));
        let bytes: Vec<_> = rows(window).map(|pos| map.get(pos).map_or(0, ground)).collect();
        Self {
            tick: arena.tick(),
            area: area(window),
            ground: Packed::bytes(&bytes),
            teams: pieces(arena, catalogue, |pos| window.contains(grid, pos)),
        }
    }
}

/// Each team's pieces whose position `is_shown`.
fn pieces(arena: &Arena, catalogue: &Catalogue, is_shown: impl Fn(Pos) -> bool) -> Vec<Pieces> {
    let of_team = |team| {
        let mut pieces = Pieces::default();
        for unit in arena.units(team).filter(|unit| is_shown(unit.pos)) {
            let list = match catalogue.unit_role(unit.kind) {
                Some(UnitRole::Explorer) => &mut pieces.explorers,
                Some(UnitRole::Warrior) => &mut pieces.warriors,
                _ => &mut pieces.workers,
            };
            list.push(pair(unit.pos));
        }
        let buildings = arena.buildings(team).filter(|building| is_shown(building.pos));
        buildings.for_each(|building| pieces.add(&building, catalogue));
        pieces
    };
    arena.teams().map(of_team).collect()
}

impl Pieces {
    fn add(&mut self, building: &world::Building, catalogue: &Catalogue) {
        let world::Building { pos, radius, phase, hp, staff, staff_wanted, .. } = *building;
        let Some(kind) = catalogue.building(building.kind) else { return };
        let name = plain(&kind.name);
        if let BuildingRole::Flag(role) = kind.role {
            let detail = format!("{name}, staffed {staff}/{staff_wanted}");
            self.flags.push(Flag { at: pair(pos), radius, war: role == FlagRole::War, detail });
        } else if let Some(level) = catalogue.level(building.kind, building.level) {
            let state =
                if phase == Phase::Finished { String::new() } else { format!(" ({phase:?})") };
            let detail = format!(
                "{name}{}, level {}, {hp}/{} hp, staffed {staff}/{staff_wanted}",
                state.to_lowercase(),
                building.level,
                level.hp,
            );
            let (area, site) = (area(level.footprint(pos)), phase.is_site());
            self.buildings.push(Building { kind: name, area, site, detail });
        }
    }
}

/// The tiles of `window`, row by row and not wrapped.
pub(super) fn rows(window: Rect) -> impl Iterator<Item = Pos> {
    let row = move |dy| (0..window.width as i32).map(move |dx| window.origin.offset(dx, dy));
    (0..window.height as i32).flat_map(row)
}

pub(super) fn pair(pos: Pos) -> [i32; 2] {
    [pos.x, pos.y]
}

pub(super) fn area(Rect { origin, width, height }: Rect) -> [i32; 4] {
    [origin.x, origin.y, width as i32, height as i32]
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "layers hand out references")]
fn ground(tile: &Tile) -> u8 {
    let terrain = TERRAINS.iter().position(|&(terrain, _)| terrain == tile.terrain).unwrap_or(0);
    terrain as u8 + 8 * tile.resource.map_or(0, |resource| resource.0 + 1)
}
