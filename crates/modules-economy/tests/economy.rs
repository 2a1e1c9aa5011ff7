//! The eight modules, each alone under a controller.

use modules_economy::context::world::{Area, Pos, ResourceId, TileSet, Wrap};
use modules_economy::{
    Births, Clearing, Crop, Exploration, Farms, FarmsSettings, Inns, Pattern, Scouting, Swarms,
    Towers,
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
