//! Worths, budgets and the price on bends, against trying every set of tiles.

mod common;

use std::collections::BTreeSet;

use common::Map;
use grid::Layer;
use grid::search::flood;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use roadnet::{Budget, Event, Grid, LeftOut, Network, Objective, Plan, Planner, Pos, Roadbed};
use roadnet::{Survey, Topology, Wrap};
use testkit::grids;

fn maps(sides: std::ops::RangeInclusive<u32>) -> impl Strategy<Value = Map> {
    grids(sides).prop_flat_map(|grid| {
        let tiles = vec(select(b"....^^~=CC").prop_map(char::from), grid.area());
        tiles.prop_map(move |tiles| Map(Layer::from_vec(grid, tiles).unwrap()))
    })
}

fn reach(map: &Map, from: Pos, is_open: impl Fn(Pos) -> bool) -> BTreeSet<Pos> {
    let mut seen = BTreeSet::from([from]);
    flood(&mut vec![from], |pos, open| {
        open.extend(
            map.0.grid().neighbours(pos).filter(|&next| is_open(next) && seen.insert(next)),
        );
    });
    seen
}

fn turns(map: &Map, tiles: &[Pos]) -> u32 {
    tiles.iter().map(|&pos| if map.tile(pos) == Roadbed::Open(6) { 6 } else { 2 }).sum()
}

/// The worth of the best network of each landmass, once `tiles` are built.
fn worth_joined(map: &Map, worths: &[(Pos, u32)], tiles: &[Pos]) -> i64 {
    let is_road = |pos| map.tile(pos) == Roadbed::Built || tiles.contains(&pos);
    let worth = |&city: &Pos| {
        let network = reach(map, city, is_road);
        worths.iter().filter(|it| network.contains(&it.0)).map(|it| i64::from(it.1)).sum::<i64>()
    };
    let cities = map.cities();
    let land = |&city: &Pos| reach(map, city, |pos| map.tile(pos) != Roadbed::Blocked);
    let lands: BTreeSet<_> = cities.iter().map(land).collect();
    let best = |land: &BTreeSet<Pos>| cities.iter().filter(|it| land.contains(it)).map(worth).max();
    lands.iter().filter_map(best).sum()
}

/// New tiles with two roads beside them that are not opposite.
fn bends(grid: Grid, plan: &Plan) -> usize {
    let bends = |pos: &&Pos| {
        let offsets = grid.topology().offsets(pos.y).iter();
        let beside: Vec<_> = offsets.filter(|&&(x, y)| plan.contains(pos.offset(x, y))).collect();
        matches!(beside[..], [one, other] if *one != (-other.0, -other.1))
    };
    plan.new_tiles().iter().filter(bends).count()
}

proptest! {
    #![proptest_config(testkit::seeded(96))]

    #[test]
    fn a_plan_gains_what_the_best_set_of_tiles_does(
        map in maps(2..=4),
        worths in vec(0..9_u32, 17),
        resource: prop::sample::Index,
        budget in prop::option::of(0..7_u32),
        in_turns: bool,
    ) {
        let open: Vec<_> = map.0.select(|c| ".^".contains(*c)).iter().collect();
        prop_assume!(open.len() <= 11);
        let places = map.cities().into_iter().chain(open.get(resource.index(11)).copied());
        let worths: Vec<_> = places.zip(worths).collect();
        let cost = |tiles: &[Pos]| if in_turns { turns(&map, tiles) } else { tiles.len() as u32 };
        let gain = |tiles: &[Pos]| worth_joined(&map, &worths, tiles) - i64::from(cost(tiles));
        let subset = |bits: u32| (0..open.len()).filter(|i| bits >> i & 1 == 1).map(|i| open[i]).collect::<Vec<_>>();
        let affordable = (0..1 << open.len()).map(subset).filter(|it| budget.is_none_or(|most| cost(it) <= most));

        let (objective, unit): (_, fn(u32) -> Budget) =
            if in_turns { (Objective::Time, Budget::Turns) } else { (Objective::Tiles, Budget::Tiles) };
        let planner = Planner::new().objective(objective);
        let planner = budget.map_or(planner, |most| planner.budget(unit(most)));
        let plan = planner.plan(&map.survey().worth(worths.clone()).unwrap()).unwrap();
        prop_assert!(budget.is_none_or(|most| cost(plan.new_tiles()) <= most));
        prop_assert_eq!(Some(gain(plan.new_tiles())), affordable.map(|tiles| gain(&tiles)).max());
    }

    #[test]
    fn any_plan_keeps_to_its_budget_and_says_truly_what_it_joins(
        map in maps(5..=12),
        budget in prop_oneof![(0..30_u32).prop_map(Budget::Tiles), (0..60_u32).prop_map(Budget::Turns)],
        objective in select(&[Objective::Tiles, Objective::Length, Objective::Time]),
        bend_price in select(&[0, 300]),
        detour in select(&[120, u32::MAX]),
    ) {
        let planner = Planner::new().objective(objective).effort(500).budget(budget);
        let plan = planner.bend_price(bend_price).max_detour(detour).plan(&map.survey()).unwrap();
        let is_within = match budget {
            Budget::Tiles(most) => plan.new_tiles().len() <= most as usize,
            Budget::Turns(most) => plan.build_time() <= most.into(),
            _ => false,
        };
        prop_assert!(is_within, "{:?}", plan.new_tiles());
        let (cities, left_out) = (map.cities(), plan.left_out());
        let is_in = |city| left_out.iter().all(|it| it.0 != city);
        for (&city, number) in cities.iter().zip(plan.city_networks()) {
            let roads = reach(&map, city, |pos| map.tile(pos) == Roadbed::Built || plan.bonus(pos) > 0);
            let land = reach(&map, city, |pos| map.tile(pos) != Roadbed::Blocked);
            for (&other, own) in cities.iter().zip(plan.city_networks()) {
                prop_assert_eq!(own == number, roads.contains(&other));
                prop_assert!(!is_in(city) || !land.contains(&other) || is_in(other) == (own == number));
            }
        }
    }

    #[test]
    fn a_price_on_bends_keeps_all_joined_and_trips_short(map in maps(4..=14), price in 1..500_u32) {
        let (survey, everywhere) = (map.survey(), map.0.grid().tiles().collect::<Vec<_>>());
        let plan = Planner::new().effort(500).bend_price(price).max_detour(130).plan(&survey).unwrap();
        let (trips, direct) = (survey.trips(plan.new_tiles()), survey.trips(&everywhere));
        prop_assert_eq!(trips.pairs, direct.pairs);
        prop_assert!(100 * trips.total_steps <= 130 * direct.total_steps);
    }
}

fn line(xs: &[i32]) -> Map {
    let mut map = Map::parse(&".".repeat(60), Topology::Square4, Wrap::None);
    for &x in xs {
        map.set(Pos::new(x, 0), 'C');
    }
    map
}

#[test]
fn a_far_city_is_left_out_wherever_it_is_in_the_list() {
    for (xs, far) in [([0, 4, 29], 29), ([0, 25, 29], 0)] {
        let (map, far) = (line(&xs), Pos::new(far, 0));
        let priced = map.survey().worth(map.cities().into_iter().map(|it| (it, 10))).unwrap();
        let tight = Planner::new().budget(Budget::Tiles(10));
        for (plan, reason) in [
            (tight.plan(&map.survey()), LeftOut::OverBudget),
            (Planner::new().plan(&priced), LeftOut::NotWorthIt),
            (tight.plan(&priced), LeftOut::NotWorthIt),
        ] {
            let plan = plan.unwrap();
            assert_eq!((plan.new_tiles().len(), plan.networks()), (3, 2));
            assert_eq!((plan.left_out(), plan.contains(far)), (vec![(far, reason)], false));
        }
    }
}

#[test]
fn among_many_cities_a_far_cluster_is_joined_only_if_it_pays_as_a_whole() {
    let map = line(&[0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 50, 52, 54, 56, 58]);
    let tiles = |worth| {
        let survey = map.survey().worth(map.cities().into_iter().map(|city| (city, worth)));
        Planner::new().plan(&survey.unwrap()).unwrap().new_tiles().len()
    };
    assert_eq!([6, 7].map(tiles), [11, 11 + 31]);
}

#[test]
fn a_network_spends_its_budget_once() {
    let mut map = line(&[0, 4, 12]);
    let mut network = Network::new(Planner::new().budget(Budget::Tiles(8)));
    let update = |network: &mut Network, map: &Map| {
        network.notify(Event::CityFounded);
        network.update(0, || Ok(map.survey())).unwrap();
        network.plan().unwrap().new_tiles().to_vec()
    };
    for pos in update(&mut network, &map) {
        map.set(pos, '=');
    }
    #[cfg(feature = "serde")]
    {
        network = postcard::from_bytes(&postcard::to_allocvec(&network).unwrap()).unwrap();
    }
    assert_eq!((update(&mut network, &map), network.budget()), (vec![], Some(Budget::Tiles(5))));
    network.set_budget(Some(Budget::Tiles(7)));
    assert_eq!(update(&mut network, &map).len(), 7);
}

#[test]
fn a_new_budget_does_not_pay_for_roads_that_were_reported_before() {
    let mut map = line(&[0, 4, 8]);
    let mut network = Network::new(Planner::new().budget(Budget::Tiles(4)));
    network.update(1, || Ok(map.survey())).unwrap();
    for pos in network.plan().unwrap().new_tiles().to_vec() {
        map.set(pos, '=');
        [Event::RoadBuilt(pos); 2].into_iter().for_each(|event| network.notify(event));
    }
    assert_eq!(network.budget(), Some(Budget::Tiles(1)));
    network.set_budget(Some(Budget::Tiles(3)));
    network.update(2, || Ok(map.survey())).unwrap();
    assert_eq!(network.plan().unwrap().new_tiles().len(), 3);
}

#[test]
fn a_road_across_open_land_bends_once() {
    for (topology, tiles) in [(Topology::Square4, 18), (Topology::Square8, 10)] {
        let grid = Grid::new(12, 9, topology, Wrap::None).unwrap();
        let survey = Survey::new(grid, &[Pos::new(0, 0), Pos::new(11, 8)], |_| Roadbed::Open(2));
        for price in [1, 100, u32::MAX] {
            let plan = Planner::new().bend_price(price).plan(survey.as_ref().unwrap()).unwrap();
            assert_eq!((plan.new_tiles().len(), bends(grid, &plan)), (tiles, 1), "{topology:?}");
        }
    }
}

#[test]
fn a_high_price_buys_tiles_to_save_bends() {
    let map = Map::parse(".......\nC..~~~.\n~~...~.\n~~~~..C", Topology::Square4, Wrap::None);
    let figures = |price| {
        let plan = Planner::new().bend_price(price).plan(&map.survey()).unwrap();
        (plan.new_tiles().len(), bends(map.0.grid(), &plan))
    };
    assert_eq!([50, 150].map(figures), [(7, 4), (9, 2)]);
}
