//! Distance fields on generated maps: fresh, repaired, and as a bot's cache refreshes them.
#![allow(missing_docs, reason = "criterion's macro makes an undocumented function")]

use std::cell::LazyCell;

use benches::groups::repair;
use benches::maps::{self, Map};
use criterion::{Criterion, criterion_group, criterion_main};
use gradients::{Field, Options, TileSet, Wrap};

fn fresh(criterion: &mut Criterion, group: &str, map: &Map, options: Options) {
    // Set up only if it runs, so that it stays out of the profile of another benchmark.
    let mut case = LazyCell::new(|| {
        let (sources, options) = (map.sources(64), options.obstacles(&map.obstacles));
        (Field::compute(map.grid(), &sources, options).unwrap(), sources)
    });
    criterion.bench_function(&format!("{group}/{}", map.name), |b| {
        let (field, sources) = &mut *case;
        b.iter(|| field.recompute(&*sources));
    });
}

fn whole_fields(criterion: &mut Criterion) {
    let plain = Options::new();
    for wrap in [Wrap::None, Wrap::Both] {
        fresh(criterion, "open", &maps::open(512, wrap).unwrap(), plain);
    }
    let blobs = maps::blobs(512, Wrap::None, 40).unwrap();
    for map in [&blobs, &maps::scatter(512, 20).unwrap(), &maps::maze(512, 4).unwrap()] {
        fresh(criterion, "obstacles", map, plain);
    }
    fresh(criterion, "weighted", &blobs, plain.step_costs(10, 14).terrain(&blobs.terrain()));
    fresh(criterion, "limit", &maps::open(4096, Wrap::None).unwrap(), plain.limit(8));
}

fn repairs(criterion: &mut Criterion) {
    let map = maps::blobs(512, Wrap::None, 40).unwrap();
    let options = Options::new().obstacles(&map.obstacles);
    let mut field = Field::compute(map.grid(), &map.sources(64), options).unwrap();
    let mut edits = repair::edits(&map).into_iter().cycle();
    criterion.bench_function("repair", |b| b.iter(|| field.repair(edits.next().as_slice())));
}

/// A small torus whose many sources are all replaced each time.
fn refreshes(criterion: &mut Criterion) {
    let map = maps::blobs(128, Wrap::Both, 30).unwrap();
    let crops = [500, 2000].map(|count| TileSet::from_tiles(map.grid(), map.sources(count)));
    let walled = Options::new().obstacles(&map.obstacles);
    for (name, options) in [("refresh/open", Options::new()), ("refresh/obstacles", walled)] {
        let (mut field, mut crops) = (Field::new(map.grid()), crops.iter().cycle());
        criterion.bench_function(name, |b| b.iter(|| field.update(crops.next().unwrap(), options)));
    }
}

criterion_group!(benches, whole_fields, repairs, refreshes);
criterion_main!(benches);
