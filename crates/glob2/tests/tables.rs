//! The rule tables agree with each other.

use glob2::world::{BuildingRole, FlagRole, UnitRole};
use glob2::{BuildingType, Kind, Resource, catalogue, unit_kind};

#[test]
fn type_numbers_run_from_0_to_50() {
    for number in 0..=50 {
        assert_eq!(BuildingType::from_number(number).unwrap().number(), number);
    }
    assert_eq!(BuildingType::from_number(51), None);
    assert_eq!(BuildingType::from_number(256), None);
    assert_eq!(BuildingType::first(Kind::WarFlag).number(), 45);
    assert_eq!(BuildingType::site(Kind::School, 2).unwrap().finished().number(), 37);
    assert_eq!(BuildingType::first(Kind::Market).number(), 49);
    assert_eq!(BuildingType::site(Kind::Swarm, 1), None);
}

#[test]
fn the_catalogue_keeps_the_order_of_the_game() {
    let catalogue = catalogue();
    for kind in Kind::ALL {
        assert_eq!(catalogue.building_named(kind.name()), Some(kind.id()));
        assert_eq!(Kind::from_id(kind.id()), Some(kind));
    }
    for resource in Resource::ALL {
        assert_eq!(catalogue.resource_named(resource.name()), Some(resource.id()));
    }
    for role in UnitRole::ALL {
        assert_eq!(catalogue.unit_role(unit_kind(role)), Some(role));
    }
    assert_eq!(catalogue.building_for(BuildingRole::Flag(FlagRole::War)), Some(Kind::WarFlag.id()));
    let inn = catalogue.level(Kind::Inn.id(), 2).unwrap();
    assert_eq!((inn.side, inn.places, inn.cost.get(Resource::Stone.id())), (3, 17, 5));
}

#[test]
fn the_loads_of_a_site_bring_it_to_full_hit_points() {
    for kind in Kind::ALL {
        let mut hp = 1;
        for level in kind.levels() {
            let loads: u16 = level.cost.iter().sum();
            assert!(hp + loads * level.hp_per_load >= level.hp, "{kind:?}");
            hp = level.hp;
        }
    }
}
