//! Where a building stands best.

use context::gradients::{Field, Options};
use context::{Siting, prelude::*};
use regions::{Cuts, Movement};

use crate::aim::{self, Aim, OUT_OF_REACH};
use crate::passage::{keeps_doors, leaves_a_way_round};
use crate::refusal::{Objection, Want};
use crate::search::{Scoring, Search};
use crate::{ConstructionSettings, ground, round::Plan};

/// A site may always be so many steps from a worker, whatever its materials allow.
const COMMUTE_TILES: u32 = 40;
/// How far round a site its field is counted.
const FIELD_REACH: u32 = 6;

/// What is asked of a site's place besides its blueprint's aims.
pub(crate) struct Bounds {
    /// The most steps to the town and to each material.
    haul: u32,
    /// The gap around buildings.
    padding: u32,
    /// Further fields, each with its most steps.
    pub(crate) within: Vec<(FieldKey, u32)>,
    /// A resource, and the fewest tiles of it that must lie around the site.
    pub(crate) field: Option<(ResourceId, usize)>,
    /// Further aims.
    aims: Vec<(FieldKey, Aim<'static>)>,
    barred: Vec<Rect>,
}

impl Bounds {
    pub(crate) fn usual(settings: &ConstructionSettings) -> Self {
        let (haul, padding) = (settings.haul_tiles.get(), settings.padding_tiles.get());
        Self {
            haul,
            padding,
            within: Vec::new(),
            field: None,
            aims: Vec::new(),
            barred: Vec::new(),
        }
    }

    /// For a site that another module wishes for, however far from the town.
    pub(crate) fn wished(
        padding: u32,
        within: (FieldKey, u32),
        aims: Vec<(FieldKey, Aim<'static>)>,
        barred: Vec<Rect>,
    ) -> Self {
        Self { haul: 4 * OUT_OF_REACH, padding, within: vec![within], field: None, aims, barred }
    }

    pub(crate) fn far(settings: &ConstructionSettings) -> Self {
        Self { haul: settings.haul_tiles.get() * 9 / 4, ..Self::usual(settings) }
    }

    /// For a kind that has found no place within the usual ones.
    pub(crate) fn cramped(settings: &ConstructionSettings) -> Self {
        Self { padding: 0, ..Self::far(settings) }
    }
}

/// The top left tile of the site for `kind` with the lowest weighted sum of path lengths, among the
/// places that can be supplied and block nothing.
pub(crate) fn find(
    cx: &mut Context,
    settings: &ConstructionSettings,
    (kind, blueprint): Plan,
    supplies: &Supplies,
    bounds: &Bounds,
) -> Result<Pos, Want> {
    let world = cx.world;
    // One crew of swimmers can fetch a material, but cannot keep up a building overseas.
    let fetch = Route::of(world, UnitRole::Worker, settings.most_workers.get());
    let commute = Route::of_most(world, UnitRole::Worker);
    let mut aims = aim::measured(cx, blueprint, fetch);
    aims.extend(&bounds.aims);
    let hauls = supplies.materials.iter().map(|&id| FieldKey::new(Source::Resource(id), fetch));
    let steps = if supplies.is_vital { OUT_OF_REACH } else { bounds.haul };
    let mut within: Vec<_> =
        hauls.chain([FieldKey::town(commute)]).map(|key| (key, steps)).collect();
    within.extend(&bounds.within);
    let too_far = Want::Reach { steps };
    for key in within.iter().map(|it| it.0).chain(bounds.aims.iter().map(|it| it.0)) {
        cx.field(key).ok_or(too_far)?;
    }
    let mut search = Search {
        world,
        imap: ground::survey(world, cx.ledger, settings, bounds.padding),
        kind,
        room: ground::room(world, settings, kind),
        scoring: Scoring::new(cx.fields, &aims, &within),
        hindrances: Hindrances::new(world, settings, bounds, commute).ok_or(too_far)?,
        too_far,
        explains: cx.keeps_sitings(),
    };
    bounds.barred.iter().for_each(|&area| search.imap.block(area));
    let obstacles = Route::Walking.obstacles(world);
    let roomy = search
        .best(|area| (!leaves_a_way_round(&obstacles, area)).then_some(Objection::NoWayRound));
    let (pos, siting) = roomy.or_else(|_| squeeze(&mut search, obstacles, cx.ledger.awaited()))?;
    if let Some(siting) = siting {
        cx.keep_siting(siting);
    }
    Ok(pos)
}

/// The materials that a site must be in reach of.
pub(crate) struct Supplies {
    materials: Vec<ResourceId>,
    /// Whether it is the first of a kind that the team cannot do without.
    is_vital: bool,
}

impl Supplies {
    /// `None` if one is nowhere known. Workers find those through the fog, so a vital site does not wait for them.
    pub(crate) fn of(world: &World, (kind, blueprint): Plan) -> Option<Self> {
        let feeds = world.catalogue.building_role(kind) == BuildingRole::Feeds;
        let is_first = world.buildings.iter().all(|building| building.kind != kind);
        let is_vital = is_first && (feeds || blueprint.is_essential(world.tick));
        let is_known = |&id: &ResourceId| {
            world.map.resource(id).is_some_and(|tiles| !tiles.is_empty())
                || world.deposits.iter().any(|deposit| deposit.resource == id)
        };
        let cost = world.catalogue.level(kind, 0)?.cost;
        let (materials, unknown): (Vec<_>, Vec<_>) =
            cost.iter().map(|(id, _)| id).partition(is_known);
        (is_vital || unknown.is_empty()).then_some(Self { materials, is_vital })
    }
}

/// The best place with no way close round it that cuts nothing off, such as the end of a narrow valley.
fn squeeze(
    search: &mut Search,
    mut obstacles: TileSet,
    ordered: impl Iterator<Item = (BuildingKindId, Pos)>,
) -> Result<(Pos, Option<Siting>), Want> {
    let world = search.world;
    // Two sites that are each harmless may cut the map together.
    ordered.for_each(|(kind, pos)| obstacles.insert_rect(ground::site(world, kind, pos)));
    let cuts = Cuts::new(world.grid(), Movement::new().obstacles(&obstacles));
    let mut cuts = cuts.map_err(|_| Want::Refused(Objection::Cuts))?;
    search.best(|area| {
        let shuts_in = (!keeps_doors(world, &obstacles, area)).then_some(Objection::ShutsIn);
        shuts_in.or_else(|| cuts.would_cut(area).then_some(Objection::Cuts))
    })
}

/// What rules a place out however much room it has.
pub(crate) struct Hindrances {
    /// The steps from the workers over known ground. From buildings it would not do, since one of
    /// those may stand overseas.
    ways: Field,
    danger: TileSet,
    field: Option<(ResourceId, usize)>,
}

impl Hindrances {
    fn new(
        world: &World,
        settings: &ConstructionSettings,
        bounds: &Bounds,
        route: Route,
    ) -> Option<Self> {
        let (grid, mut closed) = (world.grid(), route.obstacles(world));
        closed.union_with(world.map.terrain(Footing::Unknown));
        let workers = TileSet::from_tiles(grid, world.units_of(UnitRole::Worker).map(|it| it.pos));
        let options = Options::new().obstacles(&closed).limit(bounds.haul.max(COMMUTE_TILES));
        let mut danger = TileSet::new(grid);
        for enemy in world.enemy_troops() {
            danger
                .insert_rect(Rect::square(enemy.pos, 1).padded_on(grid, settings.calm_tiles.get()));
        }
        Some(Self {
            ways: Field::compute(grid, &workers, options).ok()?,
            danger,
            field: bounds.field,
        })
    }

    pub(crate) fn at(&self, world: &World, area: Rect) -> Option<Objection> {
        let around = area.padded_on(world.grid(), FIELD_REACH);
        let tiles_of = |crop| world.map.resource(crop).map_or(0, |tiles| tiles.count_in(around));
        if self.ways.get(area.origin).is_none() {
            Some(Objection::NoWay)
        } else if self.danger.count_in(area) > 0 {
            Some(Objection::Enemy)
        } else {
            let is_barren = self.field.is_some_and(|(crop, least)| tiles_of(crop) < least);
            is_barren.then_some(Objection::Barren)
        }
    }
}
