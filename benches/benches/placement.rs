//! The best place for a building, on maps from nearly empty to crowded.
#![allow(missing_docs, reason = "criterion's macro makes an undocumented function")]

use benches::groups::placement::Town;
use benches::maps;
use criterion::{Criterion, criterion_group, criterion_main};
use imap::Wrap;

fn placement(criterion: &mut Criterion) {
    for percent in [5, 40, 120] {
        let map = maps::blobs(256, Wrap::Both, percent).unwrap();
        let mut town = Town::new(&map).unwrap();
        criterion.bench_function(&format!("placement/{}", map.name), |b| b.iter(|| town.place()));
    }
}

criterion_group!(benches, placement);
criterion_main!(benches);
