//! What each bot sees on the map: its imap, its fog, its areas and its gradients.

use arena::world::{Area, Terrain, TileSet, World};
use bot::Bot;
use serde::Serialize;

use super::pack::Packed;
use crate::play::session::Session;

/// The value of a tile that a gradient does not reach, or that is not in a set.
const ABSENT: u16 = u16::MAX;

#[derive(Serialize)]
pub(super) struct Overlays {
    tick: u32,
    teams: Vec<Vec<Overlay>>,
}

#[derive(Serialize)]
struct Overlay {
    name: String,
    kind: Kind,
    values: Packed,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Tiles,
    Gradient,
}

impl Overlays {
    pub(super) fn of(session: &Session) -> Self {
        let teams = session.teams().map(|(team, seat)| {
            session.arena.world(team).map_or_else(Vec::new, |world| overlays(&seat.bot, world))
        });
        Self { tick: session.arena.tick(), teams: teams.collect() }
    }
}

fn overlays(bot: &Bot, world: &World) -> Vec<Overlay> {
    let tiles = world.grid().tiles();
    let set = |name: &str, set: &TileSet| Overlay {
        name: name.into(),
        kind: Kind::Tiles,
        values: Packed::differences(
            tiles.clone().map(|pos| if set.contains(pos) { 0 } else { ABSENT }),
        ),
    };
    let sets = [
        set("imap: no room to build", &bot.unusable_tiles(world)),
        set("undiscovered", world.map.terrain(Terrain::Unknown)),
        set("forbidden area", world.map.area(Area::Forbidden)),
        set("clearing area", world.map.area(Area::Clearing)),
        set("guard area", world.map.area(Area::Guard)),
    ];
    let gradients = bot.fields().map(|(name, field)| {
        let value = |pos| field.get(pos).map_or(ABSENT, |far| far.min(0xfffe) as u16);
        let values = Packed::differences(tiles.clone().map(value));
        Overlay { name: format!("gradient: {name}"), kind: Kind::Gradient, values }
    });
    sets.into_iter().chain(gradients).collect()
}
