//! Fields of view on a generated map, by each kind of rule.
#![allow(missing_docs, reason = "criterion's macro makes an undocumented function")]

use benches::maps;
use criterion::{Criterion, criterion_group, criterion_main};
use sight::{Eye, Pos, Sight, Topology, View, Wrap};

fn all(criterion: &mut Criterion) {
    let squares = maps::blobs(512, Wrap::None, 40).unwrap();
    let hexes = squares.recast(Topology::Hex).unwrap();
    let (is_wall, ground) =
        (|pos| squares.obstacles.contains(pos), |pos: Pos| (pos.x / 9 + pos.y / 7) % 3);
    let walls = Sight::new().opaque(&squares.obstacles);
    let cases = [
        ("set", &squares, walls),
        ("closure", &squares, Sight::new().opaque(&is_wall)),
        ("hexes", &hexes, Sight::new().opaque(&hexes.obstacles)),
        ("heights", &squares, walls.heights(&ground, 1)),
    ];
    for (name, map, sight) in cases {
        let (mut view, mut eyes) = (View::empty(map.grid()), map.sources(500).into_iter().cycle());
        for radius in [8, 30] {
            criterion.bench_function(&format!("sight/{name}/{radius}"), |b| {
                b.iter(|| eyes.next().map(|at| view.update(sight, Eye::new(at, radius))));
            });
        }
    }
}

criterion_group!(benches, all);
criterion_main!(benches);
