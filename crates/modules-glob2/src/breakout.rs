use context::gradients::{Field, Options};
use context::prelude::*;

use crate::{cutting::Cutting, food};

/// The narrowest flag that reaches a tile's neighbours. Each cut costs a worker hit points.
const RADIUS: u32 = 1;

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
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Breakout {
    settings: BreakoutSettings,
    cut: Cutting,
}

impl Breakout {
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
