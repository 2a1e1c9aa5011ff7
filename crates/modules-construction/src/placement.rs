//! Where a building stands best.

use context::{
    Context, FieldKey, Fields, Route, Source,
    gradients::Field,
    world::{BuildingKindId, Pos, Rect, TileSet, UnitRole, World},
};
use imap::{Footprint, Imap};
use regions::{Cuts, Movement};

use crate::{
    Blueprint, ConstructionSettings, Squeeze, ground,
    passage::{keeps_doors, leaves_a_way_round},
    settings::source,
};

/// Being one tile too near to something weighs as much as this, where one tile of distance is 100.
const TOO_NEAR: u32 = 300;
/// The distance that stands for no path at all.
const OUT_OF_REACH: u32 = 200;

/// The top left tile of the best site for `kind`.
pub(crate) fn find(
    cx: &mut Context,
    imap: &mut Imap,
    settings: &ConstructionSettings,
    blueprint: &Blueprint,
    kind: BuildingKindId,
) -> Option<Pos> {
    let room = ground::room(cx.world, settings, kind);
    let origin = match settings.route {
        Route::Straight => by_corners(cx, imap, blueprint, room),
        _ => by_paths(cx, imap, settings, blueprint, kind, room),
    }?;
    let Rect { width, height, .. } = ground::site(cx.world, kind, origin);
    let first = Footprint::new(width, height);
    cx.world.grid().normalize(first.centred_on(room.at(origin)).origin)
}

/// The fields for `named` sources with their numbers. A source that is nowhere known is left out.
fn layers<'a>(
    world: &World,
    fields: &mut Fields,
    route: Route,
    named: impl Iterator<Item = (&'a String, u32)>,
) -> Vec<(FieldKey, u32)> {
    let layer = |(name, number): (&String, u32)| {
        let key = match (source(&world.catalogue, name)?, route) {
            // These lie under a building or inside a field, where no walker gets.
            (source @ Source::Start, _) | (source, Route::Straight) => {
                FieldKey::new(source, Route::Straight)
            }
            (source @ Source::Plenty(_), _) => FieldKey::new(source, Route::Clearing),
            (source, route) => FieldKey::new(source, route),
        };
        let field = fields.get(world, key)?;
        field.distances().iter().any(|steps| steps.is_some()).then_some((key, number))
    };
    named.filter(|&(_, number)| number > 0).filter_map(layer).collect()
}

fn resolve<'a>(fields: &'a Fields, layers: &[(FieldKey, u32)]) -> Vec<(&'a Field, u32)> {
    layers.iter().filter_map(|&(key, number)| Some((fields.peek(key)?, number))).collect()
}

fn weights(blueprint: &Blueprint) -> impl Iterator<Item = (&String, u32)> {
    blueprint.near_percent.iter().map(|(name, weight)| (name, weight.get()))
}

/// The lowest weighted sum of straight distances over the four corners.
fn by_corners(
    cx: &mut Context,
    imap: &mut Imap,
    blueprint: &Blueprint,
    room: Footprint,
) -> Option<Pos> {
    let near = layers(cx.world, cx.fields, Route::Straight, weights(blueprint));
    let near = resolve(cx.fields, &near)
        .into_iter()
        .map(|(field, weight)| (field.distances(), weight as i32));
    Some(imap.best(room, &near.collect::<Vec<_>>()).ok()??.origin)
}

/// The lowest weighted sum of path lengths, among the places that can be supplied and block nothing.
fn by_paths(
    cx: &mut Context,
    imap: &mut Imap,
    settings: &ConstructionSettings,
    blueprint: &Blueprint,
    kind: BuildingKindId,
    room: Footprint,
) -> Option<Pos> {
    let world = cx.world;
    let is_vital =
        blueprint.is_essential(world.tick) && world.buildings.iter().all(|b| b.kind != kind);
    let haul = if is_vital { OUT_OF_REACH } else { settings.haul_tiles.get() };
    let route = Route::of(world, UnitRole::Worker, settings.most_workers.get());
    let near = layers(world, cx.fields, route, weights(blueprint));
    let gaps = blueprint.away_tiles.iter().map(|(name, tiles)| (name, tiles.get()));
    let away = layers(world, cx.fields, Route::Straight, gaps);
    let materials = world.catalogue.level(kind, 0)?.cost;
    // Workers find materials through the fog, so a vital site need not wait until they are seen.
    let is_known = |id| world.map.resource(id).is_some_and(|tiles| !tiles.is_empty());
    let materials = materials.iter().map(|(id, _)| id).filter(|&id| !is_vital || is_known(id));
    let sources = materials.map(Source::Resource).chain([Source::OwnBuildings]);
    let within: Vec<_> = sources.map(|source| (FieldKey::new(source, route), haul)).collect();
    for &(key, _) in &within {
        cx.fields.get(world, key)?;
    }
    let [near, away, within] = [near, away, within].map(|layers| resolve(cx.fields, &layers));
    let (obstacles, danger) =
        (Route::Walking.obstacles(world), danger(world, settings.calm_tiles.get()));

    let score = |area: Rect| {
        let is_within = |&(field, most): &(&Field, u32)| {
            field.get(area.origin).is_some_and(|steps| steps <= most)
        };
        let steps = |field| nearest_corner(field, area).unwrap_or(OUT_OF_REACH).min(OUT_OF_REACH);
        let pull = near.iter().map(|&(field, weight)| weight * steps(field));
        let push = away.iter().map(|&(field, gap)| TOO_NEAR * gap.saturating_sub(steps(field)));
        within.iter().all(is_within).then(|| pull.chain(push).map(u64::from).sum())
    };
    let is_calm = |area| danger.count_in(area) == 0;
    let roomy =
        best(imap, room, score, |area| is_calm(area) && leaves_a_way_round(&obstacles, area));
    if roomy.is_some() || settings.squeeze == Squeeze::Never {
        return roomy;
    }
    // Two sites that are each harmless may cut the map together.
    let mut obstacles = obstacles;
    for (kind, pos) in cx.ledger.awaited() {
        obstacles.insert_rect(ground::site(world, kind, pos));
    }
    let mut cuts = Cuts::new(world.grid(), Movement::new().obstacles(&obstacles)).ok()?;
    best(imap, room, score, |area| {
        is_calm(area) && keeps_doors(world, &obstacles, area) && !cuts.would_cut(area)
    })
}

/// The place with the lowest `score` that `suits`. That is costly, so only one that would win is asked.
fn best(
    imap: &mut Imap,
    room: Footprint,
    score: impl Fn(Rect) -> Option<u64>,
    mut suits: impl FnMut(Rect) -> bool,
) -> Option<Pos> {
    let mut lowest = u64::MAX;
    let place = imap.best_by(room, |origin| {
        let area = room.at(origin);
        lowest = score(area).filter(|&score| score < lowest && suits(area))?;
        Some(lowest)
    });
    Some(place?.origin)
}

fn nearest_corner(field: &Field, area: Rect) -> Option<u32> {
    let (right, down) = (area.width as i32 - 1, area.height as i32 - 1);
    let corners = [(0, 0), (right, 0), (0, down), (right, down)];
    corners.into_iter().filter_map(|(dx, dy)| field.get(area.origin.offset(dx, dy))).min()
}

fn danger(world: &World, reach: u32) -> TileSet {
    let mut danger = TileSet::new(world.grid());
    for enemy in world.enemy_troops() {
        danger.insert_rect(Rect::square(enemy.pos, 1).padded_on(world.grid(), reach));
    }
    danger
}
