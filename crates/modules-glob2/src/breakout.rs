use context::gradients::{Field, Options};
use context::prelude::*;

use crate::{births::is_far_from_food, cutting::Cutting, food};

/// The narrowest flag that reaches a tile's neighbours. Each cut costs a worker hit points.
const RADIUS: u32 = 1;
/// How far around distant food an explorer looks for room to build.
const PROSPECT_TILES: u32 = 5;
/// A larger team has seen enough of its land.
const PROSPECT_WORKERS: u32 = 15;

settings! {
    /// The settings of [`Breakout`].
    pub struct BreakoutSettings {
        /// The workers who cut.
        workers: Staff = 3,
        /// The longest cut.
        most_tiles: Tiles = 20,
    }
}

/// When the workers are walled in without food, or without the materials to serve it, has them cut their way out.
/// When food is far, has an explorer look for room by it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Breakout {
    settings: BreakoutSettings,
    cut: Cutting,
    #[cfg_attr(feature = "serde", serde(default))]
    prospector: Option<Handle>,
}

impl Breakout {
    fn prospect(&mut self, cx: &mut Context) {
        let is_due = cx.world.count(UnitRole::Worker) <= PROSPECT_WORKERS && is_far_from_food(cx);
        let field = is_due.then(|| unsurveyed_field(cx)).flatten();
        let explorer = Demand::of(Task::Explore, Priority::High, field.is_some().into());
        let reason = match field {
            Some(_) => Reason::own("food is far from every swarm, and there may be room by it"),
            None => Reason::Unneeded,
        };
        let post = (field.unwrap_or_default(), PROSPECT_TILES);
        self.prospector =
            cx.post_flag(self.prospector, FlagRole::Exploration, post, explorer, reason);
    }

    /// The first blocked tile on the shortest way out of `pocket`. Open ground comes before ground that
    /// is undiscovered, and of that the furthest from the start, so that a cut keeps its direction.
    fn obstacle(&self, world: &World, pocket: &TileSet) -> Option<Pos> {
        let (uncut, solid) = (Route::Walking.obstacles(world), Route::Clearing.obstacles(world));
        let options = Options::new().obstacles(&solid).limit(self.settings.most_tiles.get());
        let cuts = Field::compute(world.grid(), pocket, options).ok()?;
        let unknown = world.map.terrain(Footing::Unknown);
        let outside = world.grid().tiles().filter(|&pos| !uncut.contains(pos));
        let exits = outside.filter_map(|pos| Some((pos, cuts.get(pos).filter(|&it| it > 0)?)));
        let (exit, _) = exits.min_by_key(|&(pos, steps)| {
            let outward = std::cmp::Reverse(world.grid().distance(world.start, pos));
            (unknown.contains(pos), steps, outward)
        })?;
        cuts.path(exit).take_while(|&pos| !pocket.contains(pos)).last()
    }
}

/// The food nearest to the town around which much is undiscovered, if there is an explorer to go.
fn unsurveyed_field(cx: &mut Context) -> Option<Pos> {
    let world = cx.world;
    world.units_of(UnitRole::Explorer).next()?;
    let (town, unknown) =
        (cx.field(FieldKey::town(Route::Straight))?, world.map.terrain(Footing::Unknown));
    let around = |pos| Rect::square(pos, 1).padded_on(world.grid(), PROSPECT_TILES);
    let tiles =
        food::crops(world).filter_map(|crop| world.map.resource(crop)).flat_map(TileSet::iter);
    let dark = tiles.filter(|&pos| unknown.count_in(around(pos)) > 4 * PROSPECT_TILES as usize);
    dark.min_by_key(|&pos| town.get(pos))
}

/// Whether the workers have no way to food, or to a material of the building that serves it.
fn is_cut_off(cx: &mut Context, food: FieldKey) -> bool {
    let world = cx.world;
    let cost = food::new_inn(world).map(|inn| inn.cost);
    let materials = cost.iter().flat_map(Stock::iter).map(|(id, _)| Source::Resource(id));
    materials.chain([food.source]).any(|source| {
        let field = cx.field(FieldKey::new(source, food.route));
        field.is_some_and(|field| workers(world).all(|pos| field.get(pos).is_none()))
    })
}

/// The tiles that the workers can get to, if all are discovered and they lack what it takes to live.
fn pocket(cx: &mut Context) -> Option<TileSet> {
    let (world, grid) = (cx.world, cx.world.grid());
    let food = food::way_to_food(world).filter(|&food| is_cut_off(cx, food))?;
    let (workers, obstacles) =
        (TileSet::from_tiles(grid, workers(world)), food.route.obstacles(world));
    let steps = Field::compute(grid, &workers, Options::new().obstacles(&obstacles)).ok()?;
    let is_reached = |pos: &Pos| steps.get(*pos).is_some();
    let has_outlet = world.map.terrain(Footing::Unknown).iter().any(|pos| is_reached(&pos));
    (!has_outlet).then(|| TileSet::from_tiles(grid, grid.tiles().filter(is_reached)))
}

fn workers(world: &World) -> impl Iterator<Item = Pos> {
    world.units_of(UnitRole::Worker).map(|worker| worker.pos)
}

plugin!("breakout", Breakout, BreakoutSettings);

impl Module<Context<'_>> for Breakout {
    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        self.prospect(cx);
        let crew = Demand::of(Task::Supply, Priority::High, self.settings.workers.get());
        match pocket(cx).and_then(|pocket| self.obstacle(cx.world, &pocket)) {
            Some(pos) => {
                self.cut.work_at(cx, pos, RADIUS, crew, Reason::own("the workers are walled in"));
            }
            None => self.cut.stop(cx, Reason::own("there is nothing more to cut through")),
        }
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        self.cut.report(status);
    }
}
