//! Where a building stands best.

use context::{
    Context, FieldKey, Fields, Route, Source,
    gradients::Field,
    world::{BuildingKindId, Pos, Rect, TileSet, UnitRole, World},
};
use imap::{Footprint, Imap};

use crate::{Blueprint, ConstructionSettings, ground, settings::source};

/// Being one tile too near to something weighs as much as this, where one tile of distance is 100.
const TOO_NEAR: u32 = 300;

/// The top left tile of the best site for `kind`.
pub(crate) fn find(
    cx: &mut Context,
    imap: &mut Imap,
    settings: &ConstructionSettings,
    blueprint: &Blueprint,
    kind: BuildingKindId,
) -> Option<Pos> {
    let room = Footprint::square(ground::top_side(cx.world, settings, kind));
    let origin = match settings.route {
        Route::Straight => by_corners(cx, imap, blueprint, room),
        _ => by_paths(cx, imap, settings, blueprint, kind, room),
    }?;
    let first = Footprint::square(ground::site(cx.world, kind, origin).width);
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
        let source = source(&world.catalogue, name).filter(|&source| is_known(world, source))?;
        // The start is usually under a building, and so out of any walker's reach.
        let key =
            FieldKey::new(source, if source == Source::Start { Route::Straight } else { route });
        fields.get(world, key).and(Some((key, number)))
    };
    named.filter(|&(_, number)| number > 0).filter_map(layer).collect()
}

fn is_known(world: &World, source: Source) -> bool {
    match source {
        Source::Resource(id) => world.map.resource(id).is_some_and(|tiles| !tiles.is_empty()),
        Source::Water => !world.map.terrain(context::world::Terrain::Water).is_empty(),
        Source::EnemyBuildings => world.enemy_buildings().next().is_some(),
        Source::OwnBuildings => world.buildings.iter().any(|b| world.footprint(b).width > 0),
        _ => true,
    }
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
    let (world, haul) = (cx.world, settings.haul_tiles.get());
    let route = Route::of(world, UnitRole::Worker, settings.most_workers.get());
    let near = layers(world, cx.fields, route, weights(blueprint));
    let gaps = blueprint.away_tiles.iter().map(|(name, tiles)| (name, tiles.get()));
    let away = layers(world, cx.fields, Route::Straight, gaps);
    let materials = world.catalogue.level(kind, 0)?.cost;
    let sources =
        materials.iter().map(|(id, _)| Source::Resource(id)).chain([Source::OwnBuildings]);
    let within: Vec<_> = sources.map(|source| (FieldKey::new(source, route), haul)).collect();
    for &(key, _) in &within {
        cx.fields.get(world, key)?;
    }
    let [near, away, within] = [near, away, within].map(|layers| resolve(cx.fields, &layers));
    let (obstacles, danger) =
        (Route::Walking.obstacles(world), danger(world, settings.calm_tiles.get()));

    let mut best = u64::MAX;
    let place = imap.best_by(room, |origin| {
        let area = room.at(origin);
        if !within.iter().all(|&(field, most)| field.get(origin).is_some_and(|steps| steps <= most))
        {
            return None;
        }
        let pull = near.iter().map(|&(field, weight)| {
            Some(u64::from(weight) * u64::from(nearest_corner(field, area)?))
        });
        let push = away.iter().map(|&(field, gap)| {
            nearest_corner(field, area).map_or(0, |steps| gap.saturating_sub(steps))
        });
        let score = pull.sum::<Option<u64>>()? + u64::from(push.sum::<u32>() * TOO_NEAR);
        // The ring is costly to walk, so only a place that would win is tested.
        let wins =
            score < best && danger.count_in(area) == 0 && leaves_a_way_round(&obstacles, area);
        best = if wins { score } else { best };
        wins.then_some(score)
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
    for enemy in world.enemy_units(UnitRole::Warrior) {
        danger.insert_rect(Rect::square(enemy.pos, 1).padded(reach));
    }
    danger
}

/// Whether the open tiles around `area` form one arc of at least half the ring. Any path through
/// `area` can then go round it, and the building has doors to spare.
fn leaves_a_way_round(obstacles: &TileSet, area: Rect) -> bool {
    let (right, down) = (area.width as i32, area.height as i32);
    let clockwise = (-1..right).map(|x| (x, -1)).chain((-1..down).map(|y| (right, y)));
    let clockwise = clockwise
        .chain((0..=right).rev().map(|x| (x, down)))
        .chain((0..=down).rev().map(|y| (-1, y)));
    let is_open = |pos| obstacles.grid().normalize(pos).is_some() && !obstacles.contains(pos);
    let ring: Vec<_> = clockwise.map(|(dx, dy)| is_open(area.origin.offset(dx, dy))).collect();
    let arcs = ring
        .iter()
        .zip(ring.iter().cycle().skip(1))
        .filter(|&(&here, &next)| here && !next)
        .count();
    arcs <= 1 && 2 * ring.iter().filter(|&&open| open).count() >= ring.len()
}
