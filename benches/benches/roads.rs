//! A road network: one pathfinding map for each city, and the planners that do without.
#![allow(missing_docs, reason = "criterion's macro makes an undocumented function")]

use benches::groups::roads::{PerCity, Realm};
use criterion::{Criterion, criterion_group, criterion_main};
use roadnet::Method;

fn roads(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("roads");
    group.sample_size(10);
    for (side, cities) in [(64, 20), (256, 200)] {
        let realm = Realm::continent(side, cities).unwrap();
        let mut per_city = PerCity::new(&realm);
        group.bench_function(format!("per-city/{side}"), |b| b.iter(|| per_city.plan()));
        for (name, method) in
            [("spanning", Method::Spanning), ("greedy", Method::Greedy), ("best", Method::Best)]
        {
            group.bench_function(format!("{name}/{side}"), |b| b.iter(|| realm.plan(method)));
        }
    }
}

criterion_group!(benches, roads);
criterion_main!(benches);
