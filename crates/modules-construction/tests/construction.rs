//! The module, alone under a controller.

use modules_construction::context::orders::Order;
use modules_construction::context::world::{
    BuildingId, Job, Pos, Rect, TileSet, Topology, World, Wrap,
};
use modules_construction::context::{Bounded, Controller, Route, Verdict};
use modules_construction::{Blueprint, Construction, ConstructionSettings};
use testkit::proptest::{collection::vec, prelude::*};
use testkit::{Host, WORKER, catalogue, check_module, lies, oracle, seeded, topologies, world_on};

/// Wants as many inns as it can get, with room for them to grow from 2 tiles a side to 3.
fn inn_settings() -> ConstructionSettings {
    let (mut settings, mut inn) = (ConstructionSettings::default(), Blueprint::default());
    (inn.units_per_building, inn.sites_at_once) = (Bounded::of::<1>(), Bounded::of::<8>());
    settings.kinds.insert("inn".into(), inn);
    settings
}

fn innkeeper() -> Construction {
    Construction::new(inn_settings(), &catalogue()).unwrap()
}

fn town(module: Construction, picture: &str, topology: Topology) -> Host<Controller<Construction>> {
    let mut host = Host::of_module(module, world_on(picture, topology, Wrap::None));
    host.add("wall", 0, 0);
    host.add_units(40, WORKER, &[]);
    host
}

/// The open tiles that can be walked to from `start`.
fn flood(world: &World, start: Pos) -> TileSet {
    let (grid, obstacles) = (world.grid(), Route::Walking.obstacles(world));
    let ways = |pos| grid.neighbours(pos).filter(|&next| !obstacles.contains(next));
    TileSet::from_tiles(grid, oracle::flood(start, ways))
}

/// 14 by 12 tiles, with wood in the first row and here and there water.
fn rough_ground() -> impl Strategy<Value = String> {
    let row = vec(prop_oneof![9 => Just('.'), 1 => Just('~')], 14).prop_map(String::from_iter);
    vec(row, 10).prop_map(|rows| format!("...T..........\n..............\n{}", rows.join("\n")))
}

#[test]
fn in_a_narrow_valley_it_builds_at_the_far_end() {
    let valley = "...T~~~~~~\n..........\n~~~~~~....\n~~~~~~....\n";
    let mut host = town(innkeeper(), valley, Topology::Square8);
    host.run(200);
    assert!(matches!(host.all("inn")[..], [(7.., ..)]), "{:?}", host.all("inn"));
}

#[test]
fn by_default_a_few_busy_workers_begin_a_site_and_give_it_up_if_it_stalls() {
    let mut host = town(innkeeper(), &format!("...T....\n{}", testkit::plain(8, 7)), Topology::Hex);
    host.world.units.truncate(3);
    host.world.units.iter_mut().for_each(|unit| unit.job = Job::Working(BuildingId(0)));
    host.run(100);
    assert!(!host.all("inn").is_empty());
    host.run(5100);
    assert!(host.log.iter().any(|order| matches!(order, Order::Remove { .. })));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn it_survives_any_host(lies in lies()) {
        check_module(innkeeper(), &lies);
    }

    #[test]
    fn each_site_has_dry_room_of_its_own_to_grow(picture in rough_ground(), topology in topologies()) {
        let mut host = town(innkeeper(), &picture, topology);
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
    fn a_siting_shows_that_the_site_won_and_changes_nothing(
        picture in rough_ground()
    ) {
        let mut settings = inn_settings();
        let inn = settings.kinds.get_mut("inn").unwrap();
        inn.near_percent.insert("wood".into(), Bounded::of::<100>());
        inn.away_tiles.insert("water".into(), Bounded::of::<2>());
        let module = Construction::new(settings, &catalogue()).unwrap();
        let mut unwatched = town(module, &picture, Topology::Square8);
        let mut host = unwatched.clone();
        host.player.keep_sitings();
        for _ in 0..200 {
            let given = host.log.len();
            host.run(1);
            let Some(order @ &Order::Build { pos, .. }) = host.log.get(given) else { continue };
            let siting = host.player.siting(order).unwrap();
            let score = siting.finalists[0].1.iter().map(|term| term.score).sum();
            let winner = siting.places.iter().find(|place| matches!(place.1, Verdict::Scored(_)));
            prop_assert_eq!(winner, Some(&(pos, Verdict::Scored(score))));
            prop_assert_eq!(siting.unusable.count_in(siting.room), 0);
        }
        unwatched.run(200);
        prop_assert!(!host.log.is_empty());
        prop_assert_eq!(host.log, unwatched.log);
    }

    #[test]
    fn no_site_cuts_the_map(
        picture in rough_ground(),
        topology in topologies(),
    ) {
        let mut host = town(innkeeper(), &picture, topology);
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

/// The columns of the sites that are ordered in a town at the left end of seven such rows.
fn sites(row: &str, kind: &str, swim: u8) -> Vec<i32> {
    let (mut settings, mut inn) = (ConstructionSettings::default(), Blueprint::default());
    inn.near_percent = [("wheat".into(), Bounded::of::<100>())].into();
    settings.kinds.insert(kind.into(), inn);
    let module = Construction::new(settings, &catalogue()).unwrap();
    let mut host = Host::of_module(module, testkit::world(&[row; 7].join("\n")));
    host.add("wall", 1, 6);
    host.add_units(10, WORKER, &[(modules_construction::context::world::Ability::Swim, swim)]);
    host.run(200);
    host.all(kind).into_iter().map(|(x, ..)| x).collect()
}

#[test]
fn no_site_is_overseas_until_workers_swim_whatever_the_fog_hides() {
    for row in ["..~~~~.......Tw", "..????.......Tw"] {
        assert_eq!(sites(row, "inn", 0), []);
    }
    assert_eq!(sites("..~~~~.......Tw", "inn", 1).len(), 1);
}

#[test]
fn what_is_for_crossing_water_waits_for_water() {
    assert_eq!(sites("..............Tw", "pool", 0), []);
    assert_eq!(sites("..............T~", "pool", 0).len(), 1);
}
