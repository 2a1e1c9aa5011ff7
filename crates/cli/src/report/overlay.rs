//! What each bot sees on the map.

use arena::world::{Area, Terrain, TileSet, World};
use bot::Bot;
use bot::context::{self, Route};
use regions::{Movement, Regions};
use serde::Serialize;

use super::scene::pair;
use crate::play::session::Session;
use crate::web::Packed;

/// The value of a tile that a gradient does not reach, or that is not in a set.
pub(super) const ABSENT: u16 = u16::MAX;
/// The highest value that is a number, and stands for any above it.
const HIGHEST: u16 = 0xfffb;

#[derive(Serialize)]
pub(super) struct Overlays {
    tick: u32,
    teams: Vec<Vec<Overlay>>,
}

#[derive(Debug, Serialize)]
pub(super) struct Overlay {
    name: String,
    kind: Kind,
    values: Packed,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) unit: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) within: Option<[i32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    passes: Option<Vec<Pass>>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Tiles,
    Gradient,
    Threat,
    Regions,
    Scores,
}

#[derive(Debug, Serialize)]
struct Pass {
    at: [i32; 2],
    width: u32,
}

impl Overlay {
    pub(super) fn new(name: &str, kind: Kind, values: impl Iterator<Item = u16>) -> Self {
        let values = Packed::differences(values);
        Self { name: name.into(), kind, values, unit: None, within: None, passes: None }
    }
}

impl Overlays {
    /// Those that are small, and so can be kept often.
    pub(super) fn marks(session: &Session) -> Self {
        Self::of(session, marks)
    }

    /// Those with a number on most tiles.
    pub(super) fn fields(session: &Session) -> Self {
        Self::of(session, fields)
    }

    /// A team that has not yet looked at the map has none.
    fn of(session: &Session, overlays: fn(&Bot, &World) -> Vec<Overlay>) -> Self {
        let teams = session.teams().map(|(team, seat)| {
            let is_playing = seat.bot.iteration() > 0 && session.arena.census(team).alive;
            let world = session.arena.world(team).filter(|_| is_playing);
            world.map_or_else(Vec::new, |world| overlays(&seat.bot, world))
        });
        Self { tick: session.arena.tick(), teams: teams.collect() }
    }
}

pub(super) fn level(number: Option<impl TryInto<u16>>) -> u16 {
    number.map_or(ABSENT, |number| number.try_into().unwrap_or(HIGHEST).min(HIGHEST))
}

fn marks(bot: &Bot, world: &World) -> Vec<Overlay> {
    let set = |name: &str, set: &TileSet| {
        let values = world.grid().tiles().map(|pos| if set.contains(pos) { 0 } else { ABSENT });
        Overlay::new(name, Kind::Tiles, values)
    };
    let threat = context::threat(world);
    let threat = threat.values().iter().map(|&felt| level((felt > 0).then_some(felt)));
    vec![
        set("imap: no room to build", &bot.unusable_tiles(world)),
        set("undiscovered", world.map.terrain(Terrain::Unknown)),
        set("forbidden area", world.map.area(Area::Forbidden)),
        set("clearing area", world.map.area(Area::Clearing)),
        set("guard area", world.map.area(Area::Guard)),
        Overlay::new("threat", Kind::Threat, threat),
    ]
}

fn fields(bot: &Bot, world: &World) -> Vec<Overlay> {
    let gradients = bot.fields().map(|(name, field)| {
        let values = field.distances().iter().map(level);
        Overlay::new(&format!("gradient: {name}"), Kind::Gradient, values)
    });
    gradients.chain(regions(world)).collect()
}

/// The regions of the ground that the team has discovered.
fn regions(world: &World) -> Option<Overlay> {
    let mut closed = Route::Walking.obstacles(world);
    closed.union_with(world.map.terrain(Terrain::Unknown));
    let regions = Regions::new(world.grid(), Movement::new().obstacles(&closed)).ok()?;
    let values = world.grid().tiles().map(|pos| level(regions.region_at(pos)));
    let passes = regions.passes().iter().map(|pass| Pass { at: pair(pass.at), width: pass.width });
    Some(Overlay {
        passes: Some(passes.collect()),
        ..Overlay::new("regions", Kind::Regions, values)
    })
}
