//! Random maps and graphs against oracles that are too simple to be wrong.

#[expect(dead_code, reason = "no map here is a picture")]
mod common;

use std::collections::BTreeMap;

use common::Map;
use grid::{Grid, Layer};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use roadnet::{Event, Method, Network, Objective, Planner, Pos, Roadbed, Topology, Wrap};
use testkit::{grids, oracle};

const METHODS: [Method; 3] = [Method::Best, Method::Greedy, Method::Spanning];

fn maps(longest_side: u32) -> impl Strategy<Value = Map> {
    grids(1..=longest_side).prop_flat_map(|grid| {
        let tiles = vec(select(b"....^^~~=C").prop_map(char::from), grid.area());
        tiles.prop_map(move |tiles| Map(Layer::from_vec(grid, tiles).unwrap()))
    })
}

/// The steps from one city to each tile, over the `passable` tiles and along `link`.
fn steps_from(
    map: &Map,
    city: Pos,
    link: &[Pos],
    passable: impl Fn(Pos) -> bool,
) -> BTreeMap<Pos, i64> {
    oracle::relax([(city, 0)], |pos| {
        let linked = link.iter().copied().filter(move |_| link.contains(&pos));
        let next = map.0.grid().neighbours(pos).chain(linked);
        next.filter(|&next| passable(next)).map(|next| (next, 1))
    })
}

/// The steps between every two cities over the `passable` tiles.
fn trips(map: &Map, passable: impl Fn(Pos) -> bool) -> Vec<Option<u32>> {
    let cities = map.cities();
    let from = |&city: &Pos| {
        let steps = steps_from(map, city, &[], &passable);
        cities.iter().map(|to| Some(*steps.get(to)? as u32)).collect::<Vec<_>>()
    };
    cities.iter().flat_map(from).collect()
}

fn road_trips(map: &Map, new: &[Pos]) -> Vec<Option<u32>> {
    trips(map, |pos| map.tile(pos) == Roadbed::Built || new.contains(&pos))
}

fn land_trips(map: &Map) -> Vec<Option<u32>> {
    trips(map, |pos| map.tile(pos) != Roadbed::Blocked)
}

fn joined(trips: &[Option<u32>]) -> Vec<bool> {
    trips.iter().map(Option::is_some).collect()
}

fn turns(map: &Map, tiles: &[Pos]) -> u64 {
    tiles.iter().map(|&pos| if map.tile(pos) == Roadbed::Open(6) { 6 } else { 2 }).sum()
}

/// A map large enough for bounds to be borrowed and for changes to stay local: about 60 cities.
fn realm(seed: u64, topology: Topology) -> Map {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let tile = |_| match random.next_u32() % 100 {
        0..2 => 'C',
        2..10 => '=',
        10..30 => '~',
        30..50 => '^',
        _ => '.',
    };
    Map(Layer::from_fn(Grid::new(60, 50, topology, Wrap::X).unwrap(), tile))
}

#[test]
fn no_trip_exceeds_the_detour_among_many_cities() {
    for (seed, topology, percent) in
        [(1, Topology::Square8, 150), (2, Topology::Hex, 110), (3, Topology::Iso, 200)]
    {
        let map = realm(seed, topology);
        let cities = map.cities();
        let link =
            if seed == 3 { vec![cities[0], cities[30], Pos::new(7, 45)] } else { Vec::new() };
        let survey = map.survey().link(&link).unwrap();
        let plan = Planner::new().effort(0).max_detour(percent).plan(&survey).unwrap();
        for &from in &cities {
            let by_land = steps_from(&map, from, &link, |pos| map.tile(pos) != Roadbed::Blocked);
            let by_road = steps_from(&map, from, &link, |pos| {
                map.tile(pos) == Roadbed::Built || plan.bonus(pos) > 0
            });
            for to in &cities {
                let (road, land) = (by_road.get(to), by_land.get(to));
                assert_eq!(road.is_some(), land.is_some());
                assert!(
                    road.map(|steps| steps * 100) <= land.map(|steps| steps * i64::from(percent))
                );
            }
        }
    }
}

#[test]
fn many_cities_without_old_roads_are_joined_with_fewer_tiles_than_greedy_takes() {
    use Topology::{Hex, Iso, IsoHex, Square4, Square8};
    let wraps = [Wrap::Both, Wrap::None, Wrap::X, Wrap::Both, Wrap::None];
    for (seed, (topology, wrap)) in
        (0..).zip([Square4, Square8, Iso, Hex, IsoHex].into_iter().zip(wraps))
    {
        let (grid, mut random) =
            (Grid::new(70, 72, topology, wrap).unwrap(), ChaCha8Rng::seed_from_u64(seed));
        let tile = |pos: Pos| match random.next_u32() % 100 {
            _ if pos.x % 35 == 20 => '~',
            0..2 => 'C',
            2..20 => '~',
            20..50 => '^',
            _ => '.',
        };
        let map = Map(Layer::from_fn(grid, tile));
        let harbours: Vec<_> = map.cities().into_iter().step_by(20).take(seed as usize).collect();
        let (survey, everywhere) =
            (map.survey().link(&harbours).unwrap(), grid.tiles().collect::<Vec<_>>());
        let [best, greedy, _] = METHODS.map(|it| Planner::new().method(it).plan(&survey).unwrap());
        for plan in [&best, &greedy] {
            assert_eq!(survey.trips(plan.new_tiles()).pairs, survey.trips(&everywhere).pairs);
        }
        assert!(best.new_tiles().len() < greedy.new_tiles().len(), "{topology:?}");
    }
}

#[test]
fn a_network_that_is_repaired_after_each_event_stays_whole_and_good() {
    let (mut map, planner) = (realm(4, Topology::Square8), Planner::new().effort(10_000));
    let mut network = Network::new(planner);
    network.update(0, || Ok(map.survey())).unwrap();
    for turn in 1..=24 {
        let plan = network.plan().unwrap().clone();
        let (on_plan, anywhere) = (plan.new_tiles()[turn], map.0.grid().pos(turn * 113));
        let changes = [(anywhere, 'C'), (on_plan, '~'), (map.cities()[turn], '.'), (anywhere, '=')];
        map.set(changes[turn % 4].0, changes[turn % 4].1);
        network.notify(Event::MapChanged);
        assert!(network.update(turn as u32, || Ok(map.survey())).unwrap());

        let (survey, repaired) = (map.survey(), network.plan().unwrap());
        let greedy = planner.method(Method::Greedy).plan(&survey).unwrap();
        assert!(repaired.new_tiles().iter().all(|&pos| matches!(map.tile(pos), Roadbed::Open(_))));
        assert_eq!(
            survey.trips(repaired.new_tiles()).pairs,
            survey.trips(greedy.new_tiles()).pairs
        );
    }
    let afresh = planner.plan(&map.survey()).unwrap().new_tiles().len();
    assert!(network.plan().unwrap().new_tiles().len() * 100 <= afresh * 102);
}

proptest! {
    #![proptest_config(testkit::seeded(64))]

    #[test]
    fn networks_join_all_that_can_be_joined(
        map in maps(14),
        objective in select(&[Objective::Tiles, Objective::Length, Objective::Time]),
    ) {
        let plans = METHODS.map(|method| Planner::new().method(method).objective(objective).effort(3000).plan(&map.survey()).unwrap());
        let joinable = joined(&land_trips(&map));
        for plan in &plans {
            prop_assert!(plan.new_tiles().iter().all(|&pos| matches!(map.tile(pos), Roadbed::Open(_))));
            prop_assert_eq!(&joined(&road_trips(&map, plan.new_tiles())), &joinable);
            prop_assert_eq!(&joined(&trips(&map, |pos| plan.contains(pos))), &joinable);
            prop_assert_eq!(plan.build_time(), turns(&map, plan.new_tiles()));
            let numbers = plan.city_networks();
            let together: Vec<_> = numbers.iter().flat_map(|a| numbers.iter().map(move |b| a == b)).collect();
            prop_assert_eq!(&together, &joinable);
        }
        let [best, greedy, _] = plans.map(|plan| match objective {
            Objective::Tiles => plan.new_tiles().len() as u64,
            Objective::Time => plan.build_time(),
            _ => map.0.grid().tiles().filter(|&pos| plan.contains(pos) && map.0.get(pos) != Some(&'C')).count() as u64,
        });
        prop_assert!(map.survey().lower_bound(objective) <= best && best <= greedy);
    }

    #[test]
    fn best_equals_brute_force(map in maps(4)) {
        let open: Vec<_> = map.0.select(|c| ".^".contains(*c)).iter().collect();
        let subset = |bits: u32| (0..open.len()).filter(|i| bits >> i & 1 == 1).map(|i| open[i]).collect::<Vec<_>>();
        let mut subsets: Vec<_> = (0..1 << open.len()).map(subset).collect();
        subsets.sort_by_key(|tiles| (turns(&map, tiles), tiles.len()));
        let joinable = joined(&land_trips(&map));
        let optimum = subsets.iter().find(|tiles| joined(&road_trips(&map, tiles)) == joinable).unwrap();
        let plan = Planner::new().objective(Objective::Time).plan(&map.survey()).unwrap();
        prop_assert_eq!((plan.build_time(), plan.new_tiles().len()), (turns(&map, optimum), optimum.len()));
        prop_assert_eq!(map.survey().lower_bound(Objective::Time), plan.build_time());
    }

    #[test]
    fn no_trip_exceeds_the_detour(map in maps(12), percent in 100..250u32) {
        let plan = Planner::new().effort(1000).max_detour(percent).plan(&map.survey()).unwrap();
        let by_road = road_trips(&map, plan.new_tiles());
        for (road, land) in by_road.iter().zip(land_trips(&map)) {
            prop_assert_eq!(road.is_some(), land.is_some());
            prop_assert!(road.map(|steps| steps * 100) <= land.map(|steps| steps * percent));
        }
        let total = map.survey().trips(plan.new_tiles()).total_steps;
        prop_assert_eq!(2 * total, by_road.iter().flatten().map(|&steps| u64::from(steps)).sum::<u64>());
    }

    #[test]
    fn replanning_changes_route_only_for_the_better(
        mut map in maps(12),
        method in select(&METHODS),
        detour in select(&[150, u32::MAX]),
        choice: prop::sample::Index,
    ) {
        let planner = Planner::new().method(method).effort(1000).max_detour(detour);
        let mut rest = planner.plan(&map.survey()).unwrap().new_tiles().to_vec();
        if !rest.is_empty() {
            map.set(rest.remove(choice.index(rest.len())), '=');
        }
        let next = planner.replan(&map.survey(), &rest).unwrap();
        let is_better = (next.new_tiles().len(), next.build_time()) < (rest.len(), turns(&map, &rest));
        prop_assert!(is_better || next.new_tiles().iter().all(|pos| rest.contains(pos)));
    }
}
