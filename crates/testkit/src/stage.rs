//! The kinds of things and the maps of staged games.

use context::world::{
    Ability, BuildingKind, BuildingRole, Catalogue, FlagRole, Footing, Growth, KnownTile, Layer,
    Level, Pos, ResourceId, ResourceKind, ResourceRole, TeamId, Topology, UnitKind, UnitKindId,
    UnitRole, World, Wrap,
};

/// The one enemy in a staged world.
pub const ENEMY: TeamId = TeamId(1);
/// The kind of worker in [`catalogue`].
pub const WORKER: UnitKindId = UnitKindId(0);
/// The kind of explorer in [`catalogue`].
pub const EXPLORER: UnitKindId = UnitKindId(1);
/// The kind of warrior in [`catalogue`].
pub const WARRIOR: UnitKindId = UnitKindId(2);

/// Kinds with the names that the built-in profiles use. The flags are `war`, `exploration` and
/// `clearing`, and each building has 1,000 hit points and costs 3 wood. None takes more than 20 units.
pub fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::default();
    catalogue.most_staff = Some(20);
    let wood = catalogue
        .add_resource(ResourceKind::new("wood", ResourceRole::Material, Growth::Spreads))
        .expect("it has room");
    let wheat = catalogue
        .add_resource(ResourceKind::new("wheat", ResourceRole::Food, Growth::Spreads))
        .expect("it has room");
    for name in ["stone", "algae", "cherry", "orange", "prune"] {
        catalogue
            .add_resource(ResourceKind::new(name, ResourceRole::Material, Growth::Permanent))
            .expect("it has room");
    }
    for role in UnitRole::ALL {
        catalogue.add_unit(UnitKind::new(format!("{role:?}"), role)).expect("it has room");
    }
    let kinds: [(_, _, &[u32]); 13] = [
        ("swarm", BuildingRole::Breeds, &[4]),
        ("inn", BuildingRole::Feeds, &[2, 2, 3]),
        ("hospital", BuildingRole::Heals, &[2]),
        ("racetrack", BuildingRole::Trains(Ability::Walk), &[4, 6]),
        ("pool", BuildingRole::Trains(Ability::Swim), &[4, 6]),
        ("barracks", BuildingRole::Trains(Ability::Fight), &[1, 1]),
        ("school", BuildingRole::Trains(Ability::Work), &[2]),
        ("tower", BuildingRole::Shoots, &[2]),
        ("wall", BuildingRole::Other, &[1]),
        ("market", BuildingRole::Other, &[3]),
        ("war", BuildingRole::Flag(FlagRole::War), &[]),
        ("exploration", BuildingRole::Flag(FlagRole::Exploration), &[]),
        ("clearing", BuildingRole::Flag(FlagRole::Clearing), &[]),
    ];
    for (name, role, sides) in kinds {
        let levels = sides.iter().map(|&side| {
            let mut level = Level::new(side, 1000);
            level.cost.set(wood, 3);
            level.capacity.set(wheat, 10);
            level
        });
        catalogue
            .add_building(BuildingKind::new(name, role, levels.collect()))
            .expect("it has room");
    }
    catalogue
}

/// Open land of this size.
pub fn plain(width: usize, height: usize) -> String {
    format!("{}\n", ".".repeat(width)).repeat(height)
}

/// A flat world of squares with eight neighbours. In `picture`, `~` is water, `T` wood, `w` wheat,
/// `?` undiscovered and anything else open land.
pub fn world(picture: &str) -> World {
    world_on(picture, Topology::Square8, Wrap::None)
}

/// As [`world()`], on any grid.
pub fn world_on(picture: &str, topology: Topology, wrap: Wrap) -> World {
    let symbols = Layer::parse(picture, topology, wrap).expect("the picture is a map");
    let tiles = symbols.map(|&symbol| {
        let mut tile = KnownTile::new(match symbol {
            '~' => Footing::Water,
            '?' => Footing::Unknown,
            _ => Footing::Buildable,
        });
        tile.resource = "Tw".find(symbol).map(|kind| ResourceId(kind as u8));
        tile
    });
    let mut world = World::new(catalogue(), tiles.grid(), TeamId(0), Pos::new(0, 0));
    (world.map, world.enemies) = (tiles.into(), vec![ENEMY]);
    world
}
