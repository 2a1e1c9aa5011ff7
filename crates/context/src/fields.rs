use gradients::{Cache, Field, Options};
use world::{Area, Footing, Growth, Pos, Rect, ResourceId, TileSet, Unit, UnitRole, World};

/// What a field measures the distance to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Source {
    /// The known tiles and deposits of a resource that may be harvested.
    Resource(ResourceId),
    /// The tiles of a resource that have it on every side: the fields that are not harvested bare.
    Plenty(ResourceId),
    /// Known water.
    Water,
    /// The team's buildings and sites. Its workers, while it has none.
    OwnBuildings,
    /// The living enemies' known buildings.
    EnemyBuildings,
    /// Where the team began.
    Start,
    /// The known deposits.
    Deposits,
    /// These tiles. [Forget](Fields::forget) such a field when it has served.
    Area(Rect),
}

/// What is in the way. Undiscovered tiles never are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Route {
    /// Nothing.
    Straight,
    /// Water, impassable ground, resources and buildings.
    Walking,
    /// The same, less water.
    Swimming,
    /// The same as for walking, less the resources that can be cut away.
    Clearing,
    /// The same as for swimming, less the resources that can be cut away.
    Dredging,
}

impl Route {
    /// Swimming if at least `swimmers` of the team's units with `role` can swim, and else walking.
    pub fn of(world: &World, role: UnitRole, swimmers: u32) -> Self {
        let able = world.units_of(role).filter(|unit| unit.swims()).count();
        if able as u32 >= swimmers.max(1) { Self::Swimming } else { Self::Walking }
    }

    /// The route that three in four of the team's units with `role` can take.
    pub fn of_most(world: &World, role: UnitRole) -> Self {
        Self::of(world, role, world.count(role) * 3 / 4)
    }

    /// Whether `unit` can take it.
    pub fn suits(self, unit: &Unit) -> bool {
        unit.swims() || !matches!(self, Self::Swimming | Self::Dredging)
    }

    /// The tiles that are in the way.
    pub fn obstacles(self, world: &World) -> TileSet {
        let (map, mut blocked) = (&world.map, TileSet::new(world.grid()));
        if self == Self::Straight {
            return blocked;
        }
        blocked.union_with(map.terrain(Footing::Impassable));
        if matches!(self, Self::Walking | Self::Clearing) {
            blocked.union_with(map.terrain(Footing::Water));
        }
        if matches!(self, Self::Clearing | Self::Dredging) {
            let permanent = world
                .catalogue
                .resource_kinds()
                .filter(|(_, kind)| kind.growth == Growth::Permanent);
            permanent
                .filter_map(|(id, _)| map.resource(id))
                .for_each(|tiles| blocked.union_with(tiles));
        } else {
            blocked.union_with(map.any_resource());
            blocked.union_with(&world.deposit_tiles());
        }
        blocked.union_with(&world.building_tiles());
        blocked
    }
}

impl Source {
    fn tiles(self, world: &World) -> TileSet {
        let mut tiles = TileSet::new(world.grid());
        match self {
            Self::Resource(id) => {
                world.map.resource(id).into_iter().for_each(|set| tiles.union_with(set));
                let deposits = world.deposits.iter().filter(|deposit| deposit.resource == id);
                deposits.for_each(|deposit| tiles.insert_rect(deposit.area()));
                tiles.difference_with(world.map.area(Area::Forbidden));
            }
            Self::Plenty(id) => {
                tiles.extend(world.map.resource(id).map(inner_tiles).unwrap_or_default());
            }
            Self::Water => tiles.union_with(world.map.terrain(Footing::Water)),
            Self::OwnBuildings => {
                world.buildings.iter().for_each(|b| tiles.insert_rect(world.footprint(b)));
                if tiles.is_empty() {
                    tiles.extend(world.units_of(UnitRole::Worker).map(|worker| worker.pos));
                }
            }
            Self::EnemyBuildings => {
                world.enemy_buildings().for_each(|b| tiles.insert_rect(world.foreign_footprint(b)));
            }
            Self::Deposits => tiles = world.deposit_tiles(),
            Self::Area(area) => tiles.insert_rect(area),
            Self::Start => tiles.extend([world.start]),
        }
        tiles
    }
}

/// The members whose neighbours are all members too.
fn inner_tiles(tiles: &TileSet) -> Vec<Pos> {
    let grid = tiles.grid();
    let is_inner = |pos: &Pos| {
        let mut steps = grid.topology().offsets(pos.y).iter();
        steps.all(|&(dx, dy)| tiles.contains(pos.offset(dx, dy)))
    };
    tiles.iter().filter(is_inner).collect()
}

/// Names a distance field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FieldKey {
    /// What it measures the distance to.
    pub source: Source,
    /// What is in the way.
    pub route: Route,
}

impl FieldKey {
    /// The steps to `source` by `route`.
    pub const fn new(source: Source, route: Route) -> Self {
        Self { source, route }
    }

    /// The steps from the team's buildings by `route`.
    pub const fn town(route: Route) -> Self {
        Self::new(Source::OwnBuildings, route)
    }

    fn describe(self, world: &World, field: &mut Field) -> Result<(), gradients::Error> {
        let sources = self.source.tiles(world);
        match self.route {
            Route::Straight => field.update(&sources, Options::new()),
            route => field.update(&sources, Options::new().obstacles(&route.obstacles(world))),
        }
    }
}

/// The distance fields that modules share. Each is made on first use, and one is refreshed each turn.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fields(Option<Cache<FieldKey>>);

impl Fields {
    fn cache(&mut self, world: &World) -> &mut Cache<FieldKey> {
        self.0.take_if(|cache| cache.grid() != world.grid());
        self.0.get_or_insert_with(|| Cache::new(world.grid()))
    }

    pub(crate) fn refresh_next(&mut self, world: &World) {
        // A field that cannot be refreshed stays as it was.
        let _ = self.cache(world).refresh_next(|key, field| key.describe(world, field));
    }

    /// The field for `key`, which is made if it is new. `None` only if it cannot be computed.
    pub fn get(&mut self, world: &World, key: FieldKey) -> Option<&Field> {
        self.cache(world).ensure(key, |key, field| key.describe(world, field)).ok()
    }

    /// As [`get`](Self::get), for several fields at once.
    pub fn get_all<const N: usize>(
        &mut self,
        world: &World,
        keys: [FieldKey; N],
    ) -> Option<[&Field; N]> {
        for key in keys {
            self.get(world, key)?;
        }
        keys.iter().map(|&key| self.peek(key)).collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// Drops the field for `key`, so that it is refreshed no more.
    pub fn forget(&mut self, key: FieldKey) {
        self.0.as_mut().map(|cache| cache.remove(&key));
    }

    /// The field for `key`, if it has been made.
    pub fn peek(&self, key: FieldKey) -> Option<&Field> {
        self.0.as_ref()?.get(&key)
    }

    /// Every field that has been made.
    pub fn iter(&self) -> impl Iterator<Item = (FieldKey, &Field)> {
        self.0.iter().flat_map(Cache::iter).map(|(&key, field)| (key, field))
    }
}
