//! Instances of the PACE 2018 challenge, whose optima are proven.
#![cfg(feature = "petgraph")]

#[path = "../examples/steiner/pace.rs"]
mod pace;

use std::path::PathBuf;
use std::process::Command;

use roadnet::GraphSurvey;
use roadnet::petgraph::unionfind::UnionFind;

#[test]
#[ignore = "needs MARGRAVE_DATA and xz"]
fn pace_instances_are_solved_all_but_exactly() {
    let folder =
        PathBuf::from(std::env::var_os("MARGRAVE_DATA").expect("MARGRAVE_DATA")).join("steiner");
    let mut gaps = Vec::new();
    for row in std::fs::read_to_string(folder.join("optima.csv")).unwrap().lines().skip(1) {
        let (file, _) = row.split_once(',').unwrap();
        let optimum: u64 = row.rsplit(',').next().unwrap().parse().unwrap();
        let text = Command::new("xz").arg("-dc").arg(folder.join(file)).output().unwrap().stdout;
        let instance = pace::Instance::parse(str::from_utf8(&text).unwrap()).unwrap();
        let pace::Instance { graph, terminals } = &instance;
        let forest = instance.solve().unwrap();

        let mut sets = UnionFind::new(graph.node_count());
        for (a, b) in forest.edges.iter().map(|&edge| graph.edge_endpoints(edge).unwrap()) {
            assert!(sets.union(a, b), "{file} has a cycle");
        }
        assert!(terminals.iter().all(|&terminal| sets.equiv(terminal, terminals[0])), "{file}");
        assert_eq!(
            forest.cost,
            forest.edges.iter().map(|&edge| u64::from(graph[edge])).sum::<u64>()
        );
        let bound = GraphSurvey::new(graph, terminals.clone(), |edge| *edge.weight())
            .unwrap()
            .lower_bound();
        println!("{file}: bound {bound}, optimum {optimum}, found {}", forest.cost);
        assert!(bound <= optimum && optimum <= forest.cost, "{file}");
        gaps.push(100.0 * (forest.cost - optimum) as f64 / optimum as f64);
    }
    let mean = gaps.iter().sum::<f64>() / gaps.len() as f64;
    println!("mean gap {mean:.3}%");
    assert!(mean <= 0.02);
}
