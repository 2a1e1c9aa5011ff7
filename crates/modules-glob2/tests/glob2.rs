//! The modules, each alone under a controller.

use modules_glob2::context::orders::Order;
use modules_glob2::context::world::{Area, Pos, ResourceId, ResourceRole, TileSet, Wrap};
use modules_glob2::context::{
    Bounded,
    world::{Ability, BuildingRole},
};
use modules_glob2::{
    Births, Breakout, Clearing, ClearingSettings, Crop, Cut, Farms, FarmsSettings, Hospitality,
    HospitalitySettings, Inns, Interception, Lanes, Orchards, OrchardsSettings, Raids, Sapping,
};
use testkit::proptest::{collection::vec, prelude::*, sample::select};
use testkit::{Host, catalogue, check_module, lies, plain, seeded, topologies, world_on};

const WHEAT: ResourceId = ResourceId(1);

fn farms() -> Farms {
    let (mut settings, mut wheat) = (FarmsSettings::default(), Crop::default());
    wheat.water_tiles = Bounded::of::<40>();
    settings.crops = [("wheat".into(), wheat)].into();
    Farms::new(settings, &catalogue()).unwrap()
}

/// Patches of wheat beside a lake, below a row with the town.
fn fields() -> impl Strategy<Value = String> {
    let row = vec(select(&['.', 'w'][..]), 8).prop_map(String::from_iter);
    vec(row, 7).prop_map(|rows| format!("........~~~~~~~~\n{}~~~~~~~~", rows.join("~~~~~~~~\n")))
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn they_survive_any_host(lies in lies()) {
        check_module(Births::default(), &lies);
        check_module(Breakout::default(), &lies);
        check_module(Clearing::default(), &lies);
        check_module(Hospitality::default(), &lies);
        check_module(Inns::default(), &lies);
        check_module(Interception::default(), &lies);
        check_module(Lanes::default(), &lies);
        check_module(Orchards::default(), &lies);
        check_module(Raids::default(), &lies);
        check_module(Sapping::default(), &lies);
        check_module(Farms::new(<_>::default(), &catalogue()).unwrap(), &lies);
    }

    #[test]
    fn each_tile_of_wheat_is_spared_or_has_a_spared_neighbour(picture in fields(), topology in topologies()) {
        let mut host = Host::of_module(farms(), world_on(&picture, topology, Wrap::None));
        host.add("wall", 0, 0);
        host.run(200);
        let (map, grid) = (&host.world.map, host.world.grid());
        let (wheat, spared) = (map.resource(WHEAT).unwrap(), map.area(Area::Forbidden));
        prop_assert!(spared.iter().all(|pos| wheat.contains(pos)));
        // A door of the town stays open.
        for pos in wheat.iter().filter(|&pos| grid.distance(pos, Pos::new(0, 0)) > 1) {
            prop_assert!(grid.neighbours(pos).chain([pos]).any(|near| spared.contains(near)), "{}", pos);
        }
    }

    #[test]
    fn every_door_of_a_building_is_kept_clear(topology in topologies(), (x, y) in (0..8, 0..8)) {
        let world = world_on(&plain(8, 8), topology, Wrap::Both);
        let mut doors = TileSet::new(world.grid());
        doors.extend(world.grid().neighbours(Pos::new(x, y)));
        let mut settings = ClearingSettings::default();
        settings.cut = Cut::Everything;
        let mut host = Host::of_module(Clearing::new(settings), world);
        host.add("wall", x, y);
        host.run(200);
        doors.difference_with(host.world.map.area(Area::Clearing));
        prop_assert!(doors.is_empty(), "{}", doors);
    }
}

#[test]
fn food_is_shown_while_there_is_some_to_spare() {
    let mut settings = HospitalitySettings::default();
    settings.stock_percent = Bounded::of::<40>();
    let module = Hospitality::new(settings);
    let mut host = Host::of_module(module, testkit::world(&plain(8, 8)));
    host.add("inn", 2, 2);
    host.add_units(40, testkit::WORKER, &[]);
    let team = host.world.enemies[0];
    for (wheat, orders) in [
        (3, vec![]),
        (5, vec![Order::Show { role: BuildingRole::Feeds, team }]),
        (3, vec![]),
        (1, vec![Order::Hide { role: BuildingRole::Feeds, team }]),
    ] {
        host.world.buildings[0].stock.set(WHEAT, wheat);
        host.run(100);
        assert_eq!(std::mem::take(&mut host.log), orders);
    }
}

#[test]
fn fruit_is_watched_once_units_desert() {
    let mut world = testkit::world("........\n..T....T");
    let (fruit, inn) = (ResourceId(0), &mut world.catalogue.buildings[1]);
    inn.levels[0].capacity.set(fruit, 40);
    world.catalogue.resources[0].role = ResourceRole::Luxury;
    let mut settings = OrchardsSettings::default();
    (settings.from_units, settings.from_deserters) = (Bounded::of::<0>(), Bounded::of::<3>());
    settings.first_kinds = Bounded::of::<0>();
    let mut host = Host::of_module(Orchards::new(settings), world);
    host.add("wall", 0, 0);
    host.run(100);
    assert_eq!(host.all("exploration"), []);
    host.world.set_tally("deserters", 3);
    host.run(100);
    assert_eq!(host.all("exploration"), [(2, 1, 1)]);
}

#[test]
fn armed_explorers_raid_the_inn_that_no_tower_covers() {
    let world = testkit::world(&plain(60, 4));
    let mut host = Host::of_module(Raids::default(), world);
    let tower = host.kind("tower");
    host.world.catalogue.buildings[usize::from(tower.0)].levels[0].range = 5;
    for (name, x) in [("inn", 20), ("tower", 23), ("wall", 40), ("inn", 50)] {
        host.add_enemy(name, x, 0);
    }
    host.add("inn", 0, 0);
    host.add_units(9, testkit::EXPLORER, &[]);
    host.run(100);
    assert_eq!(host.all("exploration"), []);
    host.add_units(6, testkit::EXPLORER, &[(Ability::Fight, 3)]);
    host.run(100);
    let flag = host.world.buildings[1];
    assert_eq!((flag.pos.x, flag.min_level), (50, 1));

    for (crowd, flag) in [(22, 50), (35, 35)] {
        host.show_enemies(5, crowd, 1);
        host.run(100);
        assert_eq!(host.world.buildings[1].pos.x, flag, "a crowd is followed, but not to a tower");
    }
}

#[test]
fn a_raid_from_the_air_is_met_but_a_scout_is_not() {
    let module = Interception::default();
    let mut host = Host::of_module(module, testkit::world(&plain(16, 2)));
    host.add("wall", 0, 0);
    for (raiders, flags) in [(1, vec![]), (6, vec![(4, 0, 15)])] {
        host.show_enemies(raiders, 4, 0);
        host.world.foreign_units.iter_mut().for_each(|unit| unit.kind = testkit::EXPLORER);
        host.run(100);
        assert_eq!(host.all("exploration"), flags);
    }
}
