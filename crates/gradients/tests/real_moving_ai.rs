//! The path lengths that are published with the Moving AI maps.

use std::path::{Path, PathBuf};

use gradients::{Corners, Field, Options, Pos, TileSet, Tiles};

/// The costs of a straight and a diagonal step: the square root of 2 to seven digits.
const STEPS: (u16, u16) = (2378, 3363);

fn read(path: &Path) -> String {
    std::io::read_to_string(niffler::from_path(path).unwrap().0).unwrap()
}

/// Checks every `stride`th query of a scenario file, and returns how many that were.
fn check(scenarios: &Path, stride: usize) -> usize {
    let map = scenarios.with_extension("").with_extension("xz");
    let obstacles = TileSet::from_moving_ai(&read(&map)).unwrap();
    let options = Options::new().obstacles(&obstacles).corners(Corners::BothOpen);
    let options = options.step_costs(STEPS.0, STEPS.1);
    let mut field = Field::compute(obstacles.grid(), Tiles::default(), options).unwrap();
    let mut checked = 0;
    for line in read(scenarios).lines().skip(1).step_by(stride) {
        let numbers: Vec<f64> =
            line.split_whitespace().skip(4).map(|n| n.parse().unwrap()).collect();
        let [start, goal] = [0, 2].map(|at| Pos::new(numbers[at] as i32, numbers[at + 1] as i32));
        // A few queries of the Warcraft maps begin or end on a blocked tile.
        if obstacles.contains(start) || obstacles.contains(goal) {
            continue;
        }
        field.recompute(start).unwrap();
        let length = f64::from(field.get(goal).unwrap()) / f64::from(STEPS.0);
        assert!((length - numbers[4]).abs() <= 0.01, "{length} for {line}");
        checked += 1;
    }
    checked
}

/// `MARGRAVE_STRIDE=1` checks every query, which takes minutes.
#[test]
#[ignore = "needs the Moving AI maps and scenarios in $MARGRAVE_DATA/movingai"]
fn fields_give_the_published_lengths() {
    let data = PathBuf::from(std::env::var_os("MARGRAVE_DATA").expect("MARGRAVE_DATA is not set"));
    let stride = std::env::var("MARGRAVE_STRIDE").map_or(25, |stride| stride.parse().unwrap());
    let files =
        std::fs::read_dir(data.join("movingai")).unwrap().map(|entry| entry.unwrap().path());
    let scenarios = files.filter(|path| path.to_string_lossy().ends_with(".map.scen.xz"));
    let checked: usize = scenarios.map(|path| check(&path, stride)).sum();
    println!("{checked} queries agree");
    assert!(checked > 0, "there are no scenario files");
}
