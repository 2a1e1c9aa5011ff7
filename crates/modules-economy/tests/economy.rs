//! The modules, each alone under a controller.

use modules_economy::context::orders::Order;
use modules_economy::context::world::{Area, Pos, ResourceId, ResourceRole, TileSet, Wrap};
use modules_economy::{
    Births, Breakout, Clearing, Crop, Exploration, Farms, FarmsSettings, Hospitality,
    HospitalitySettings, Inns, Orchards, OrchardsSettings, Pattern, Scouting, Swarms, Towers,
};
use testkit::proptest::{collection::vec, prelude::*, sample::select};
use testkit::{Host, catalogue, check_module, lies, plain, seeded, topologies, world_on};

const WHEAT: ResourceId = ResourceId(1);

fn farms() -> Farms {
    let (mut settings, mut wheat) = (FarmsSettings::default(), Crop::default());
    (wheat.pattern, wheat.water_tiles, wheat.town_tiles) = (Pattern::Patches, 40.into(), 40.into());
    settings.crops = [("wheat".into(), wheat)].into();
    Farms::new(settings, &catalogue()).unwrap()
}

/// Patches of wheat below a row with the town and water.
fn fields() -> impl Strategy<Value = String> {
    let row = vec(select(&['.', 'w'][..]), 8).prop_map(String::from_iter);
    vec(row, 7).prop_map(|rows| format!(".......~\n{}", rows.join("\n")))
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn they_survive_any_host(lies in lies()) {
        check_module(Births::new(<_>::default()), &lies);
        check_module(Breakout::new(<_>::default()), &lies);
        check_module(Clearing::new(<_>::default()), &lies);
        check_module(Exploration::new(<_>::default()), &lies);
        check_module(farms(), &lies);
        check_module(Inns::new(<_>::default()), &lies);
        check_module(Scouting::new(<_>::default()), &lies);
        check_module(Swarms::new(<_>::default()), &lies);
        check_module(Towers::new(<_>::default()), &lies);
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
        let mut host = Host::of_module(Clearing::new(<_>::default()), world);
        host.add("wall", x, y);
        host.run(200);
        doors.difference_with(host.world.map.area(Area::Clearing));
        prop_assert!(doors.is_empty(), "{}", doors);
    }
}

#[test]
fn food_is_shown_while_there_is_some_to_spare() {
    let module = Hospitality::new(HospitalitySettings::default());
    let mut host = Host::of_module(module, testkit::world(&plain(8, 8)));
    host.add("inn", 2, 2);
    host.add_units(40, testkit::WORKER, &[]);
    let team = host.world.enemies[0];
    for (wheat, orders) in [
        (3, vec![]),
        (5, vec![Order::ShowFood { team }]),
        (3, vec![]),
        (1, vec![Order::HideFood { team }]),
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
    (settings.from_units, settings.from_deserters) = (0.into(), 3.into());
    let mut host = Host::of_module(Orchards::new(settings), world);
    host.add("wall", 0, 0);
    host.run(100);
    assert_eq!(host.all("exploration"), []);
    host.world.deserters = 3;
    host.run(100);
    assert_eq!(host.all("exploration"), [(2, 1, 1)]);
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn those_that_convert_survive_any_host(lies in lies()) {
        check_module(Hospitality::new(HospitalitySettings::default()), &lies);
        let mut settings = OrchardsSettings::default();
        (settings.from_units, settings.from_deserters) = (0.into(), 2.into());
        settings.first_kinds = Some(1.into());
        check_module(Orchards::new(settings), &lies);
    }
}
