//! The module, alone under a controller.

use modules_construction::context::world::{Pos, Rect, TileSet, Topology, World, Wrap};
use modules_construction::context::{Controller, Route};
use modules_construction::{Blueprint, Construction, ConstructionSettings, Squeeze};
use testkit::proptest::{collection::vec, prelude::*, sample::select};
use testkit::{Host, WORKER, catalogue, check_module, lies, seeded, topologies, world_on};

/// Wants as many inns as it can get, with room for them to grow from 2 tiles a side to 3.
fn innkeeper(route: Route, squeeze: Squeeze) -> Construction {
    let (mut settings, mut inn) = (ConstructionSettings::default(), Blueprint::default());
    (inn.units_per_building, inn.sites_at_once) = (1.into(), 8.into());
    settings.kinds.insert("inn".into(), inn);
    (settings.route, settings.squeeze) = (route, squeeze);
    Construction::new(settings, &catalogue()).unwrap()
}

fn town(module: Construction, picture: &str, topology: Topology) -> Host<Controller<Construction>> {
    let mut host = Host::of_module(module, world_on(picture, topology, Wrap::None));
    host.add("wall", 0, 0);
    host.add_units(40, WORKER, &[]);
    host
}

/// The open tiles that can be walked to from `start`.
fn flood(world: &World, start: Pos) -> TileSet {
    let (obstacles, mut reached) = (Route::Walking.obstacles(world), TileSet::new(world.grid()));
    let mut frontier = vec![start];
    while let Some(pos) = frontier.pop() {
        if !obstacles.contains(pos) && !reached.contains(pos) {
            reached.extend([pos]);
            frontier.extend(world.grid().neighbours(pos));
        }
    }
    reached
}

/// 14 by 12 tiles, with wood in the first row and here and there water.
fn rough_ground() -> impl Strategy<Value = String> {
    let row = vec(prop_oneof![9 => Just('.'), 1 => Just('~')], 14).prop_map(String::from_iter);
    vec(row, 10).prop_map(|rows| format!("...T..........\n..............\n{}", rows.join("\n")))
}

#[test]
fn in_a_narrow_valley_it_builds_at_the_far_end_if_it_may_squeeze() {
    let valley = "...T~~~~~~\n..........\n~~~~~~....\n~~~~~~....\n";
    for (squeeze, inns) in [(Squeeze::Never, 0), (Squeeze::LastResort, 1)] {
        let mut host = town(innkeeper(Route::Walking, squeeze), valley, Topology::Square8);
        host.run(200);
        assert_eq!(host.all("inn").len(), inns);
        assert!(host.all("inn").iter().all(|&(x, ..)| x >= 7), "{:?}", host.all("inn"));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn it_survives_any_host(lies in lies(), route in select(&[Route::Straight, Route::Walking][..])) {
        check_module(innkeeper(route, Squeeze::LastResort), &lies);
    }

    #[test]
    fn each_site_has_dry_room_of_its_own_to_grow(picture in rough_ground(), topology in topologies()) {
        let mut host = town(innkeeper(Route::Straight, Squeeze::Never), &picture, topology);
        let mut taken = Route::Walking.obstacles(&host.world);
        host.run(200);
        prop_assert!(!host.all("inn").is_empty());
        for (x, y, _) in host.all("inn") {
            // Both sizes have their centre one tile from the corner.
            let grown = Rect::square(Pos::new(x, y), 3);
            prop_assert_eq!((grown.tiles(taken.grid()).count(), taken.count_in(grown)), (9, 0));
            taken.insert_rect(grown);
        }
    }

    #[test]
    fn by_walking_no_site_cuts_the_map(
        picture in rough_ground(),
        topology in topologies(),
        squeeze in select(&[Squeeze::Never, Squeeze::LastResort][..]),
    ) {
        let mut host = town(innkeeper(Route::Walking, squeeze), &picture, topology);
        let mut joined = flood(&host.world, Pos::new(1, 1));
        host.run(200);
        // The room that an inn keeps for growing is its own.
        for (x, y, _) in host.all("inn") {
            joined.remove_rect(Rect::square(Pos::new(x, y), 3));
        }
        let start = joined.iter().next().unwrap();
        joined.difference_with(&flood(&host.world, start));
        prop_assert!(joined.is_empty(), "cut off:\n{}", joined);
    }
}
