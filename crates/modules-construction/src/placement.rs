//! Where a building stands best.

use context::{
    Context, FieldKey, Route, Source,
    gradients::{Field, Options},
    world::{BuildingKindId, Footing, Pos, Rect, TileSet, UnitRole, World},
};
use imap::Imap;
use regions::{Cuts, Movement};

use crate::{
    Blueprint, ConstructionSettings, Squeeze,
    aim::{Aim, layers, resolve},
    bounds::Bounds,
    ground,
    passage::{keeps_doors, leaves_a_way_round},
    search::{Scoring, Search},
};

/// The distance that stands for no path at all.
const OUT_OF_REACH: u32 = 200;

/// The top left tile of the best site for `kind`.
pub(crate) fn find(
    cx: &mut Context,
    imap: &mut Imap,
    settings: &ConstructionSettings,
    blueprint: &Blueprint,
    kind: BuildingKindId,
    bounds: &Bounds,
) -> Option<Pos> {
    let (world, explains) = (cx.world, cx.keeps_sitings());
    let room = ground::room(world, settings, kind);
    let mut search = Search { world, imap, kind, room, explains, siting: None };
    let origin = match settings.route {
        Route::Straight => by_corners(cx, &mut search, blueprint),
        _ => by_paths(cx, &mut search, settings, blueprint, bounds),
    }?;
    if let Some(siting) = search.siting.take() {
        cx.keep_siting(siting);
    }
    search.site(origin)
}

/// The lowest weighted sum of straight distances over the four corners.
fn by_corners(cx: &mut Context, search: &mut Search, blueprint: &Blueprint) -> Option<Pos> {
    let near = layers(cx.world, cx.fields, Route::Straight, Aim::near(blueprint));
    let aims = &resolve(cx.fields, &near);
    let weighted = aims.iter().map(|&(field, aim)| (field.distances(), aim.score(1) as i32));
    let origin = search.imap.best(search.room, &weighted.collect::<Vec<_>>()).ok()??.origin;
    search.explain(origin, &Scoring { aims, within: &[], steps: outer_corners }, |_| None);
    Some(origin)
}

/// The lowest weighted sum of path lengths, among the places that can be supplied and block nothing.
fn by_paths(
    cx: &mut Context,
    search: &mut Search,
    settings: &ConstructionSettings,
    blueprint: &Blueprint,
    bounds: &Bounds,
) -> Option<Pos> {
    let (world, kind) = (cx.world, search.kind);
    let is_vital =
        blueprint.is_essential(world.tick) && world.buildings.iter().all(|b| b.kind != kind);
    let haul = if is_vital { OUT_OF_REACH } else { bounds.haul };
    let route = Route::of(world, UnitRole::Worker, settings.most_workers.get());
    let mut aims = layers(world, cx.fields, route, Aim::near(blueprint));
    aims.extend(layers(world, cx.fields, Route::Straight, Aim::away(blueprint)));
    let materials = world.catalogue.level(kind, 0)?.cost;
    // Workers find materials through the fog, so a vital site need not wait until they are seen.
    let is_known = |id| world.map.resource(id).is_some_and(|tiles| !tiles.is_empty());
    let materials = materials.iter().map(|(id, _)| id).filter(|&id| !is_vital || is_known(id));
    let hauls = materials.map(|id| FieldKey::new(Source::Resource(id), route));
    let commute = commute(world, settings);
    let hauls = hauls.chain([FieldKey::new(Source::OwnBuildings, commute)]).map(|key| (key, haul));
    let within: Vec<_> = bounds.within.iter().copied().chain(hauls).collect();
    for &(key, _) in &within {
        cx.fields.get(world, key)?;
    }
    let (aims, within) = (&resolve(cx.fields, &aims), &resolve(cx.fields, &within));
    let scoring = Scoring { aims, within, steps: |field, area| Some(nearest_corner(field, area)) };
    let (obstacles, danger) =
        (Route::Walking.obstacles(world), danger(world, settings.calm_tiles.get()));

    let known = bounds.known.and_then(|most| known_ways(world, commute, most));
    let hindrance = |area: Rect| {
        let is_unreached = known.as_ref().is_some_and(|ways| ways.get(area.origin).is_none());
        let fault = is_unreached.then_some("had no known way to it");
        fault
            .or_else(|| (danger.count_in(area) > 0).then_some("lay near an enemy"))
            .or_else(|| bounds.lacks_field(world, area).then_some("had too small a field"))
    };
    let roomy = search.best(&scoring, |area| {
        hindrance(area)
            .or_else(|| (!leaves_a_way_round(&obstacles, area)).then_some("left no way round"))
    });
    if roomy.is_some() || settings.squeeze == Squeeze::Never {
        return roomy;
    }
    // Two sites that are each harmless may cut the map together.
    let mut obstacles = obstacles;
    for (kind, pos) in cx.ledger.awaited() {
        obstacles.insert_rect(ground::site(world, kind, pos));
    }
    let mut cuts = Cuts::new(world.grid(), Movement::new().obstacles(&obstacles)).ok()?;
    search.best(&scoring, |area| {
        hindrance(area)
            .or_else(|| {
                (!keeps_doors(world, &obstacles, area)).then_some("would shut a building in")
            })
            .or_else(|| cuts.would_cut(area).then_some("would cut the map"))
    })
}

/// How workers get to a site. A few swimmers can fetch a material, but cannot keep up a building overseas.
fn commute(world: &World, settings: &ConstructionSettings) -> Route {
    let workers = world.units_of(UnitRole::Worker).count() as u32;
    let swimmers = workers.saturating_mul(settings.swimmers_percent.get()) / 100;
    Route::of(world, UnitRole::Worker, swimmers.max(settings.most_workers.get()))
}

fn nearest_corner(field: &Field, area: Rect) -> u32 {
    let (right, down) = (area.width as i32 - 1, area.height as i32 - 1);
    let corners = [(0, 0), (right, 0), (0, down), (right, down)];
    let steps = corners.into_iter().filter_map(|(dx, dy)| field.get(area.origin.offset(dx, dy)));
    steps.fold(OUT_OF_REACH, u32::min)
}

/// The sum over the four tiles that [`Imap::best`] reads.
fn outer_corners(field: &Field, Rect { origin, width, height }: Rect) -> Option<u32> {
    let grid = field.grid();
    let far = |near: i32, length: u32, side: u32, wraps| {
        if wraps { near + length as i32 } else { (near + length as i32).min(side as i32 - 1) }
    };
    let right = far(origin.x, width, grid.width(), grid.wrap().x());
    let below = far(origin.y, height, grid.height(), grid.wrap().y());
    let corners = [(origin.x, origin.y), (right, origin.y), (origin.x, below), (right, below)];
    corners.into_iter().map(|corner| field.get(corner.into())).sum()
}

/// The steps from the workers over known ground. From buildings it would
/// not do, since one of those may stand overseas.
fn known_ways(world: &World, route: Route, most: u32) -> Option<Field> {
    let mut obstacles = route.obstacles(world);
    obstacles.union_with(world.map.terrain(Footing::Unknown));
    let mut workers = TileSet::new(world.grid());
    workers.extend(world.units_of(UnitRole::Worker).map(|worker| worker.pos));
    Field::compute(world.grid(), &workers, Options::new().obstacles(&obstacles).limit(most)).ok()
}

fn danger(world: &World, reach: u32) -> TileSet {
    let mut danger = TileSet::new(world.grid());
    for enemy in world.enemy_troops() {
        danger.insert_rect(Rect::square(enemy.pos, 1).padded_on(world.grid(), reach));
    }
    danger
}
