//! Road planners against what every plan must satisfy.
#![no_main]

use gradients::{Field, Layer, Options};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use margrave_fuzz::{grid, several, tile};
use roadnet::{Method, Objective, Plan, Planner, Pos, Roadbed, Survey};

/// The steps from each city to each, over the `passable` tiles.
fn trips(
    map: &Layer<Roadbed>,
    cities: &[Pos],
    passable: impl Fn(Pos, Roadbed) -> bool,
) -> Vec<Option<u32>> {
    let barred = |pos| !passable(pos, *map.get(pos).unwrap());
    let from = |&city: &Pos| {
        let field = Field::compute(map.grid(), city, Options::new().obstacles(&barred)).unwrap();
        cities.iter().map(move |&other| field.get(other))
    };
    cities.iter().flat_map(from).collect()
}

fn check(plan: &Plan, map: &Layer<Roadbed>, cities: &[Pos], detour: Option<u32>) {
    let turns = plan.new_tiles().iter().map(|&pos| match map.get(pos) {
        Some(&Roadbed::Open(turns)) => u64::from(turns),
        other => panic!("a road is planned on {other:?}"),
    });
    assert_eq!(plan.build_time(), turns.sum());
    let by_land = trips(map, cities, |_, tile| tile != Roadbed::Blocked);
    let by_road =
        trips(map, cities, |pos, tile| tile == Roadbed::Built || plan.new_tiles().contains(&pos));
    for (road, land) in by_road.into_iter().zip(by_land) {
        assert_eq!(road.is_some(), land.is_some(), "exactly the joinable cities are joined");
        if let Some(percent) = detour {
            assert!(road.map(|steps| 100 * steps) <= land.map(|steps| percent * steps));
        }
    }
}

fn run(input: &mut Unstructured) -> Result<()> {
    use Roadbed::{Blocked, Built, Open};
    let grid = grid(input, 20, 16)?;
    let objective = *input.choose(&[Objective::Tiles, Objective::Time, Objective::Length])?;
    let detour = input.ratio(1, 4)?.then_some(input.int_in_range(100..=300)?);
    let planner = Planner::new().objective(objective).effort(input.int_in_range(0..=5000)?);
    let planner = detour.map_or(planner, |percent| planner.max_detour(percent));
    let cities = several(input, 14, |input| tile(input, grid))?;
    let previous = several(input, 8, |input| tile(input, grid))?;
    let kinds = [Open(2), Open(2), Open(6), Blocked, Blocked, Built, Open(0), Open(u16::MAX)];
    let mut map = Layer::from_fn(grid, |_| *input.choose(&kinds).unwrap());
    cities.iter().for_each(|&city| *map.get_mut(city).unwrap() = Built);
    let survey = Survey::new(grid, &cities, |pos| *map.get(pos).unwrap()).unwrap();

    let [best, greedy, _] = [Method::Best, Method::Greedy, Method::Spanning].map(|method| {
        let planner = planner.method(method);
        let plan = planner.plan(&survey).unwrap();
        check(&plan, &map, &cities, detour);
        check(&planner.replan(&survey, &previous).unwrap(), &map, &cities, detour);
        if objective == Objective::Time { plan.build_time() } else { plan.new_tiles().len() as u64 }
    });
    if detour.is_none() && objective != Objective::Length {
        assert!(survey.lower_bound(objective) <= best && best <= greedy);
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = run(&mut Unstructured::new(bytes));
});
