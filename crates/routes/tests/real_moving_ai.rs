//! The path lengths that are published with the Moving AI maps.

use std::path::{Path, PathBuf};

use routes::{Corners, Finder, Movement, Pos, Route, TileSet, Trip};

/// The length of a route whose every step is to a neighbour and cuts no corner.
fn length(route: &Route, walls: &TileSet) -> f64 {
    let step = |pair: &[Pos]| {
        let (from, to) = (pair[0], pair[1]);
        let passed = [to, Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
        assert!(walls.grid().distance(from, to) == 1 && passed.iter().all(|&p| !walls.contains(p)));
        f64::from(to.x - from.x).hypot(f64::from(to.y - from.y))
    };
    route.tiles().windows(2).map(step).sum()
}

/// Puts every query of a file to a finder with landmarks, and every `stride`th to one without and
/// to a single call. Returns how many queries there were.
fn check(scenarios: &Path, stride: usize) -> usize {
    let [map, queries] = [&scenarios.with_extension("").with_extension("xz"), scenarios]
        .map(|path| std::io::read_to_string(niffler::from_path(path).unwrap().0).unwrap());
    let walls = TileSet::from_moving_ai(&map).unwrap();
    let movement =
        Movement::new().obstacles(&walls).corners(Corners::BothOpen).step_costs(2378, 3363);
    let mut plain = Finder::new(walls.grid(), movement).unwrap();
    let mut guided = plain.clone();
    guided.place_landmarks();
    let mut checked = 0;
    for line in queries.lines().skip(1) {
        let words: Vec<_> = line.split_whitespace().collect();
        let [start, goal] =
            [4, 6].map(|at| Pos::new(words[at].parse().unwrap(), words[at + 1].parse().unwrap()));
        // A few queries of the Warcraft maps begin or end on a blocked tile, and have no true length.
        if walls.contains(start) || walls.contains(goal) {
            continue;
        }
        let (trip, published) = (Trip::new(start, goal), words[8].parse::<f64>().unwrap());
        let agree = |route: Option<&Route>| {
            let route = route.expect(line);
            assert_eq!((route.tiles()[0], route.end()), (start, goal));
            for found in [length(route, &walls), f64::from(route.cost()) / 2378.0] {
                assert!((found - published).abs() <= 0.01, "{found} for {line}");
            }
        };
        agree(guided.find(trip).unwrap());
        if checked % stride == 0 {
            agree(plain.find(trip).unwrap());
            agree(routes::find(walls.grid(), movement, trip).unwrap().as_ref());
        }
        checked += 1;
    }
    checked
}

/// `MARGRAVE_STRIDE=1` puts every query to all three, which takes minutes.
#[test]
#[ignore = "needs the Moving AI maps and scenarios in $MARGRAVE_DATA/movingai"]
fn routes_have_the_published_lengths() {
    let data = PathBuf::from(std::env::var_os("MARGRAVE_DATA").expect("MARGRAVE_DATA is not set"));
    let stride = std::env::var("MARGRAVE_STRIDE").map_or(100, |stride| stride.parse().unwrap());
    let mut checked = 0;
    for entry in data.join("movingai").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.to_string_lossy().ends_with(".map.scen.xz") {
            checked += check(&path, stride);
        }
    }
    println!("{checked} queries agree");
    assert!(checked > 0, "there are no scenario files");
}
