//! The analysis of generated maps into regions and passes, and the labelling of what is joined.
#![allow(missing_docs, reason = "criterion's macro makes an undocumented function")]

use benches::groups::regions::analyse;
use benches::maps;
use criterion::{Criterion, criterion_group, criterion_main};
use regions::{Joins, Movement, Wrap};

fn all(criterion: &mut Criterion) {
    for map in [maps::blobs(512, Wrap::None, 40), maps::scatter(512, 20), maps::maze(512, 4)] {
        let map = map.unwrap();
        criterion.bench_function(&format!("regions/{}", map.name), |b| b.iter(|| analyse(&map)));
        criterion.bench_function(&format!("joins/{}", map.name), |b| {
            b.iter(|| Joins::new(map.grid(), Movement::new().obstacles(&map.obstacles)));
        });
    }
}

criterion_group!(benches, all);
criterion_main!(benches);
