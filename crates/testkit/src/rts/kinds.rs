//! The kinds of things in an [`Rts`](super::Rts).

use context::world::{
    BuildingKind, BuildingKindId, BuildingRole, Catalogue, Growth, Level, Reach, ResourceId,
    ResourceKind, ResourceRole, Stock, UnitKind, UnitKindId, UnitRole, Weapon,
};

pub(super) const GOLD: ResourceId = ResourceId(0);
/// The letters of the kinds in a picture, in the order of their ids.
pub(super) const UNITS: &str = "WSA";
pub(super) const BUILDINGS: &str = "DKHF";
const FORGE: BuildingKindId = BuildingKindId(3);

pub(super) fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::default();
    catalogue
        .add_resource(ResourceKind::new("gold", ResourceRole::Material, Growth::Finite))
        .expect("it has room");
    for (name, role, price, hp, damage, reach) in [
        ("worker", UnitRole::Worker, 1, 2, 1, 1),
        ("soldier", UnitRole::Warrior, 2, 6, 2, 1),
        ("archer", UnitRole::Warrior, 2, 2, 1, 4),
    ] {
        let mut kind = UnitKind::new(name, role);
        (kind.price, kind.hp, kind.population) = (Stock::of(GOLD, price), hp, 1);
        (kind.step_ticks, kind.train_ticks) = (4, 20);
        kind.weapon = Some(Weapon::new(damage, Reach::Steps(reach), 2));
        kind.requires.extend((reach > 1).then_some(FORGE));
        catalogue.add_unit(kind).expect("it has room");
    }
    for (name, price, (width, height), trains, houses) in [
        ("depot", 10, (1, 1), &[0][..], 5),
        ("barracks", 6, (3, 2), &[1, 2], 0),
        ("house", 2, (1, 1), &[], 5),
        ("forge", 3, (1, 1), &[], 0),
    ] {
        let mut level = Level::new(width, 10);
        level.height = Some(height);
        let mut kind = BuildingKind::new(name, BuildingRole::Other, vec![level]);
        (kind.price, kind.houses) = (Stock::of(GOLD, price), houses);
        kind.trains = trains.iter().copied().map(UnitKindId).collect();
        kind.accepts.extend((name == "depot").then_some(GOLD));
        catalogue.add_building(kind).expect("it has room");
    }
    catalogue
}
