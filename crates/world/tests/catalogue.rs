//! No id ever stands for the wrong kind.

use world::*;

fn hut(number: usize) -> BuildingKind {
    BuildingKind::new(format!("hut {number}"), BuildingRole::Feeds, vec![Level::new(1, 1)])
}

fn serf() -> UnitKind {
    UnitKind::new("serf", UnitRole::Worker)
}

fn ore(number: usize) -> ResourceKind {
    ResourceKind::new(format!("ore {number}"), ResourceRole::Material, Growth::Finite)
}

fn full() -> Catalogue {
    let mut catalogue = Catalogue::default();
    for number in 0..=u8::MAX {
        assert_eq!(catalogue.add_building(hut(number.into())), Ok(BuildingKindId(number)));
        assert_eq!(catalogue.add_unit(serf()), Ok(UnitKindId(number)));
    }
    for number in 0..16 {
        assert_eq!(catalogue.add_resource(ore(number.into())), Ok(ResourceId(number)));
    }
    catalogue
}

#[test]
fn a_full_catalogue_refuses_more_and_stays_whole() {
    let mut catalogue = full();
    assert_eq!(catalogue.add_building(hut(256)), Err(TooManyKinds::Buildings));
    assert_eq!(catalogue.add_unit(serf()), Err(TooManyKinds::Units));
    let refusal = catalogue.add_resource(ore(16)).unwrap_err();
    assert_eq!(refusal.to_string(), "there may be at most 16 kinds of resource");
    assert_eq!(catalogue, full());
    assert_eq!(catalogue.building_named("hut 255"), Some(BuildingKindId(255)));
    assert_eq!(catalogue.unit_role(UnitKindId(255)), Some(UnitRole::Worker));
}
