//! The command against the path lengths that are published with the Moving AI maps. The tests of
//! `routes` put every query to the library.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::Folder;

/// Queries of each map, from the shortest to the longest.
const SAMPLE: usize = 4;

fn unpacked(path: &Path) -> String {
    std::io::read_to_string(niffler::from_path(path).unwrap().0).unwrap()
}

fn check(scenarios: &Path) {
    let (folder, map) = (Folder::new(), scenarios.with_extension("").with_extension("xz"));
    folder.write("map", fs::read(&map).unwrap());
    let [map, scenarios] = [&map, scenarios].map(unpacked);
    let rows: Vec<_> = map.lines().skip(4).map(str::as_bytes).collect();
    let is_open = |end: &[&str]| {
        rows[end[1].parse::<usize>().unwrap()][end[0].parse::<usize>().unwrap()] == b'.'
    };
    let queries = scenarios.lines().skip(1).map(|line| line.split_whitespace().collect::<Vec<_>>());
    let queries: Vec<_> = queries.filter(|words| words[4..8].chunks(2).all(is_open)).collect();
    for words in (0..SAMPLE).map(|turn| &queries[turn * (queries.len() - 1) / (SAMPLE - 1)]) {
        let [from, to] = [4, 6].map(|at| words[at..at + 2].join(","));
        let cost = folder.json(&format!("route map --from {from} --to {to}"))["cost"].as_f64();
        let published: f64 = words[8].parse().unwrap();
        assert!(cost.is_some_and(|cost| (cost - published).abs() <= 0.01), "{cost:?}: {words:?}");
    }
}

#[test]
#[ignore = "needs the Moving AI maps and scenarios in $MARGRAVE_DATA/movingai"]
fn routes_have_the_published_lengths() {
    let data = PathBuf::from(std::env::var_os("MARGRAVE_DATA").expect("MARGRAVE_DATA is set"));
    let files = data.join("movingai").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|path| path.to_string_lossy().ends_with(".scen.xz")).collect();
    assert!(!files.is_empty(), "there are no scenario files");
    for scenarios in files {
        check(&scenarios);
    }
}
