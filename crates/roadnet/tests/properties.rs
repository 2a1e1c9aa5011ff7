//! Random maps and graphs against oracles that are too simple to be wrong.

mod common;

use std::collections::{BTreeMap, VecDeque};

use common::Map;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use roadnet::{Method, Objective, Planner, Pos, Tile, Topology, Wrap};

const METHODS: [Method; 3] = [Method::Best, Method::Greedy, Method::Spanning];

fn maps(width: usize, half_height: usize) -> impl Strategy<Value = Map> {
    use Topology::{Hex, Iso, IsoHex, Square4, Square8};
    let shape = (
        select(&[Square4, Square8, Iso, Hex, IsoHex]),
        select(&[Wrap::None, Wrap::X, Wrap::Y, Wrap::Both]),
    );
    (1..=width, 1..=half_height, shape).prop_flat_map(|(width, half_height, (topology, wrap))| {
        let picture =
            format!("((\\.|\\.|\\.|\\.|\\^|\\^|~|~|=|C){{{width}}}\n){{{}}}", 2 * half_height);
        prop::string::string_regex(&picture)
            .unwrap()
            .prop_map(move |text| Map::parse(&text, topology, wrap))
    })
}

/// The steps between every two cities over the `passable` tiles.
fn trips(map: &Map, passable: impl Fn(Pos) -> bool) -> Vec<Option<u32>> {
    let cities = map.cities();
    let from = |&city: &Pos| {
        let (mut steps, mut queue) = (BTreeMap::from([(city, 0)]), VecDeque::from([city]));
        while let Some(pos) = queue.pop_front() {
            for next in map.0.grid().neighbours(pos) {
                if passable(next) && !steps.contains_key(&next) {
                    steps.insert(next, steps[&pos] + 1);
                    queue.push_back(next);
                }
            }
        }
        cities.iter().map(|to| steps.get(to).copied()).collect::<Vec<_>>()
    };
    cities.iter().flat_map(from).collect()
}

fn road_trips(map: &Map, new: &[Pos]) -> Vec<Option<u32>> {
    trips(map, |pos| map.tile(pos) == Tile::Built || new.contains(&pos))
}

fn land_trips(map: &Map) -> Vec<Option<u32>> {
    trips(map, |pos| map.tile(pos) != Tile::Blocked)
}

fn joined(trips: &[Option<u32>]) -> Vec<bool> {
    trips.iter().map(Option::is_some).collect()
}

fn turns(map: &Map, tiles: &[Pos]) -> u64 {
    tiles.iter().map(|&pos| if map.tile(pos) == Tile::Open(6) { 6 } else { 2 }).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn networks_join_all_that_can_be_joined(
        map in maps(14, 6),
        objective in select(&[Objective::Tiles, Objective::Length, Objective::Time]),
    ) {
        let plans = METHODS.map(|method| Planner::new().method(method).objective(objective).effort(3000).plan(&map.survey()).unwrap());
        let joinable = joined(&land_trips(&map));
        for plan in &plans {
            prop_assert!(plan.new_tiles().iter().all(|&pos| matches!(map.tile(pos), Tile::Open(_))));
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
    fn best_equals_brute_force(map in maps(4, 2)) {
        let open: Vec<_> = map.0.select(|c| ".^".contains(*c)).iter().collect();
        let subset = |bits: u32| (0..open.len()).filter(|i| bits >> i & 1 == 1).map(|i| open[i]).collect::<Vec<_>>();
        let mut subsets: Vec<_> = (0..1 << open.len()).map(subset).collect();
        subsets.sort_by_key(|tiles| (turns(&map, tiles), tiles.len()));
        let joinable = joined(&land_trips(&map));
        let optimum = subsets.iter().find(|tiles| joined(&road_trips(&map, tiles)) == joinable).unwrap();
        let plan = Planner::new().objective(Objective::Time).plan(&map.survey()).unwrap();
        prop_assert_eq!((plan.build_time(), plan.new_tiles().len()), (turns(&map, optimum), optimum.len()));
    }

    #[test]
    fn no_trip_exceeds_the_detour(map in maps(12, 5), percent in 100..250u32) {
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
        mut map in maps(12, 5),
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
