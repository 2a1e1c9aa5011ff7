//! What each bot sees on the map.

use arena::world::{Area, Grid, Pos, Rect, Terrain, TileSet, World};
use bot::Bot;
use bot::context::{self, Route};
use regions::{Movement, Regions};
use serde::Serialize;

use super::scene::{area, pair, rows};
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
    within: Option<[i32; 4]>,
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
    /// The `value` of each tile of `grid`, or only of those `within` a window.
    pub(super) fn new(
        (name, kind): (&str, Kind),
        grid: Grid,
        within: Option<Rect>,
        value: impl Fn(Pos) -> u16,
    ) -> Self {
        let whole = Rect::new(Pos::default(), grid.width(), grid.height());
        let tiles = rows(within.unwrap_or(whole)).map(|pos| grid.normalize(pos));
        let values = Packed::differences(tiles.map(|pos| pos.map_or(ABSENT, &value)));
        Self { name: name.into(), kind, values, unit: None, within: within.map(area), passes: None }
    }
}

impl Overlays {
    /// Those that are small, and so can be kept often.
    pub(super) fn marks(session: &Session) -> Self {
        Self::of(session, marks)
    }

    /// Those with a number on most tiles.
    pub(super) fn fields(session: &Session) -> Self {
        Self::of(session, |bot, world| fields(bot, world, None))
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
        let value = |pos| if set.contains(pos) { 0 } else { ABSENT };
        Overlay::new((name, Kind::Tiles), world.grid(), None, value)
    };
    let threat = context::threat(world);
    let felt = |pos| level(Some(threat.get(pos)).filter(|&felt| felt > 0));
    vec![
        set("imap: no room to build", &bot.unusable_tiles(world)),
        set("undiscovered", world.map.terrain(Terrain::Unknown)),
        set("forbidden area", world.map.area(Area::Forbidden)),
        set("clearing area", world.map.area(Area::Clearing)),
        set("guard area", world.map.area(Area::Guard)),
        Overlay::new(("threat", Kind::Threat), world.grid(), None, felt),
    ]
}

pub(super) fn fields(bot: &Bot, world: &World, within: Option<Rect>) -> Vec<Overlay> {
    let gradients = bot.fields().map(|(name, field)| {
        let name = format!("gradient: {name}");
        Overlay::new((&name, Kind::Gradient), world.grid(), within, |pos| level(field.get(pos)))
    });
    gradients.chain(regions(world, within)).collect()
}

/// The regions of the ground that the team has discovered.
fn regions(world: &World, within: Option<Rect>) -> Option<Overlay> {
    let mut closed = Route::Walking.obstacles(world);
    closed.union_with(world.map.terrain(Terrain::Unknown));
    let regions = Regions::new(world.grid(), Movement::new().obstacles(&closed)).ok()?;
    let is_kept = |pos| within.is_none_or(|window| window.contains(world.grid(), pos));
    let passes = regions.passes().iter().filter(|pass| is_kept(pass.at));
    let region = |pos| level(regions.region_at(pos));
    Some(Overlay {
        passes: Some(passes.map(|pass| Pass { at: pair(pass.at), width: pass.width }).collect()),
        ..Overlay::new(("regions", Kind::Regions), world.grid(), within, region)
    })
}
