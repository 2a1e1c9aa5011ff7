//! Single routes on generated maps: in one call, and by a finder without and with landmarks.
#![allow(missing_docs, reason = "criterion's macro makes an undocumented function")]

use std::cell::LazyCell;

use benches::groups::routes::{Scenario, scenarios};
use benches::maps::{self, Map};
use criterion::{Criterion, criterion_group, criterion_main};
use routes::{Corners, Finder, Movement, Trip, Turns, Wrap};

/// Each iteration is one trip, and the trips come round in turn.
fn trips(criterion: &mut Criterion, group: &str, map: &Map, movement: Movement) {
    let (grid, movement) = (map.grid(), movement.obstacles(&map.obstacles));
    // Set up only if it runs, so that it stays out of the profile of another benchmark.
    let kinds = LazyCell::new(|| scenarios(map).unwrap());
    for (at, kind) in ["short", "long"].into_iter().enumerate() {
        let trips = || kinds[at].1.iter().map(Scenario::trip).cycle();
        criterion.bench_function(&format!("{group}/once/{}/{kind}", map.name), |b| {
            let mut trips = trips();
            b.iter(|| routes::find(grid, movement, trips.next().unwrap()));
        });
        for (name, landmarks) in [("finder", false), ("landmarks", true)] {
            let mut finder = LazyCell::new(|| {
                let mut finder = Finder::new(grid, movement).unwrap();
                landmarks.then(|| finder.place_landmarks());
                finder
            });
            criterion.bench_function(&format!("{group}/{name}/{}/{kind}", map.name), |b| {
                let (finder, mut trips) = (&mut *finder, trips());
                b.iter(|| finder.find(trips.next().unwrap()).unwrap().map(routes::Route::cost));
            });
        }
    }
}

/// The same trips by turns, and with a price on bends.
fn marches(criterion: &mut Criterion, map: &Map, movement: Movement) {
    let turns = Turns::pay_in_full(60);
    let kinds: [(_, &dyn Fn(Trip<'static>) -> Trip<'static>); 2] =
        [("turns", &|trip| trip.by_turns(turns)), ("bends", &|trip| trip.bend_cost(5))];
    for (group, asking) in kinds {
        criterion.bench_function(&format!("{group}/finder/{}/short", map.name), |b| {
            let mut finder = Finder::new(map.grid(), movement.obstacles(&map.obstacles)).unwrap();
            let (_, short) = scenarios(map).unwrap().swap_remove(0);
            let mut trips = short.iter().map(|it| asking(it.trip())).cycle();
            b.iter(|| finder.find(trips.next().unwrap()).unwrap().map(routes::Route::cost));
        });
    }
}

fn all(criterion: &mut Criterion) {
    let octile = Movement::new().step_costs(10, 14).corners(Corners::BothOpen);
    let blobs = maps::blobs(512, Wrap::None, 40).unwrap();
    for map in [&blobs, &maps::scatter(512, 20).unwrap(), &maps::maze(512, 4).unwrap()] {
        trips(criterion, "even", map, octile);
    }
    trips(criterion, "terrain", &blobs, octile.tile_costs(&blobs.terrain()));
    marches(criterion, &blobs, octile.tile_costs(&blobs.terrain()));
}

criterion_group!(benches, all);
criterion_main!(benches);
