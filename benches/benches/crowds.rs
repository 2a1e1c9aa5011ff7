//! Ticks of a crowd, a first plan, and an assignment.
#![allow(missing_docs, reason = "criterion's macro makes an undocumented function")]

use benches::groups::crowds::{March, distinct, woods};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use crowds::{Crowd, Job, Movement, Planner, Unit};

fn all(criterion: &mut Criterion) {
    let map = woods(256).unwrap();
    let march = March::new(&map, 2000, 20).unwrap();
    criterion.bench_function("crowds/50 ticks of 2000 units", |b| {
        let play = |march: &mut March| (0..50).try_for_each(|_| march.tick());
        b.iter_batched_ref(|| march.clone(), play, BatchSize::LargeInput);
    });

    let (movement, tiles) =
        (Movement::new().obstacles(&map.obstacles), distinct(&map, 400).unwrap());
    let trips: Vec<_> = tiles.chunks(2).map(|ends| (ends[0], ends[1])).collect();
    criterion.bench_function("crowds/first plan for 200 units", |b| {
        b.iter(|| Planner::new(map.grid(), movement, &trips)?.solve(u64::MAX));
    });

    let crowd = Crowd::new(map.grid(), movement).unwrap();
    let (units, jobs): (Vec<_>, Vec<_>) =
        (0..).zip(trips).map(|(id, (start, goal))| (Unit::new(id, start), Job::new(goal))).unzip();
    criterion.bench_function("crowds/assign 200 units", |b| b.iter(|| crowd.assign(&units, &jobs)));
}

criterion_group!(benches, all);
criterion_main!(benches);
