use context::{
    Context, FieldKey, Plugin, Reason, Route, Source, Staff, Tiles, UnknownKind,
    gradients::{Field, Options},
    orders::Handle,
    scheduler::{Module, Progress, Status},
    workforce::{Bucket, Demand, Priority, Task},
    world::{BuildingRole, Catalogue, FlagRole, Footing, Pos, Stock, TileSet, UnitRole, World},
};

/// The narrowest flag that reaches a tile's neighbours. Each cut costs a worker hit points.
const RADIUS: u32 = 1;

/// The settings of [`Breakout`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct BreakoutSettings {
    /// The workers who cut.
    pub workers: Staff,
    /// The longest cut.
    pub most_tiles: Tiles,
}

impl Default for BreakoutSettings {
    fn default() -> Self {
        Self { workers: 3.into(), most_tiles: 20.into() }
    }
}

/// When the workers are walled in without food, or without the materials to serve it, has them cut their way out.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Breakout {
    settings: BreakoutSettings,
    cut: Option<(Handle, Pos)>,
}

impl Breakout {
    /// The module, with no flag yet.
    pub fn new(settings: BreakoutSettings) -> Self {
        Self { settings, cut: None }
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

/// Whether the workers have no way to food, or to a material of the building that serves it.
fn is_cut_off(cx: &mut Context, food: FieldKey) -> bool {
    let world = cx.world;
    let inn = world.catalogue.building_for(BuildingRole::Feeds);
    let cost = inn.and_then(|inn| world.catalogue.level(inn, 0)).map(|level| level.cost);
    let materials = cost.iter().flat_map(Stock::iter).map(|(id, _)| Source::Resource(id));
    materials.chain([food.source]).any(|source| {
        let field = cx.fields.get(world, FieldKey::new(source, food.route));
        field.is_some_and(|field| workers(world).all(|pos| field.get(pos).is_none()))
    })
}

/// The tiles that the workers can get to, if all are discovered and they lack what it takes to live.
fn pocket(cx: &mut Context) -> Option<TileSet> {
    let (world, grid) = (cx.world, cx.world.grid());
    let food = FieldKey::food(world).filter(|&food| is_cut_off(cx, food))?;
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

impl Plugin for Breakout {
    const NAME: &'static str = "breakout";
    type Settings = BreakoutSettings;

    fn create(settings: BreakoutSettings, _: &Catalogue) -> Result<Self, UnknownKind> {
        Ok(Self::new(settings))
    }
}

impl Module<Context<'_>> for Breakout {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn act(&mut self, _: usize, cx: &mut Context) -> Progress {
        let flag = self.cut.map(|(flag, _)| flag).filter(|&flag| cx.ledger.contains(flag));
        let obstacle = pocket(cx).and_then(|pocket| self.obstacle(cx.world, &pocket));
        let workers = obstacle.map_or(0, |_| self.settings.workers.get());
        let demand = Demand::new(Bucket::new(Task::Supply, 0), Priority::High, workers);
        let reason = Reason::own("the workers are walled in");
        cx.claim(demand);
        self.cut = match (flag, obstacle) {
            (None, None) => None,
            (None, Some(pos)) => {
                cx.raise_flag(FlagRole::Clearing, pos, RADIUS, demand, reason).zip(obstacle)
            }
            (Some(flag), Some(pos)) => {
                cx.move_flag(flag, pos, reason);
                Some((flag, pos))
            }
            (Some(flag), None) => {
                cx.remove(flag, Reason::own("there is nothing more to cut through"));
                None
            }
        };
        Progress::Done
    }

    fn report(&self, status: &mut Status) {
        if let Some((_, pos)) = self.cut {
            status.line(format_args!("cutting a way out at {pos}"));
        }
    }
}
