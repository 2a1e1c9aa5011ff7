//! The graph entry point against a brute-force search.
#![cfg(feature = "petgraph")]

use proptest::collection::vec;
use proptest::prelude::*;
use roadnet::petgraph::graph::{NodeIndex, UnGraph};
use roadnet::petgraph::prelude::{StableUnGraph, UnGraphMap};
use roadnet::petgraph::unionfind::UnionFind;
use roadnet::{Error, GraphSurvey, Method, Planner};

const NODES: usize = 11;

type Edge = (usize, usize, u32);

/// Kruskal's algorithm: the cost of a minimum spanning forest, and which terminals it joins.
fn span(edges: impl Iterator<Item = Edge>, terminals: &[usize]) -> (u64, Vec<bool>) {
    let mut edges: Vec<_> = edges.collect();
    edges.sort_by_key(|edge| edge.2);
    let mut sets = UnionFind::new(NODES);
    let cost =
        edges.iter().filter(|&&(a, b, _)| sets.union(a, b)).map(|edge| u64::from(edge.2)).sum();
    let pairs = terminals.iter().flat_map(|&a| terminals.iter().map(move |&b| (a, b)));
    (cost, pairs.map(|(a, b)| sets.equiv(a, b)).collect())
}

proptest! {
    #![proptest_config(testkit::seeded(100))]

    #[test]
    fn forests_are_valid_and_best_is_optimal(
        edges in vec((0..NODES, 0..NODES, prop_oneof![9 => 0..12u32, 1 => any::<u32>()]), 0..26),
        terminals in vec(0..NODES, 0..8),
    ) {
        let mut graph = UnGraph::<(), u32, usize>::default();
        for _ in 0..NODES {
            graph.add_node(());
        }
        graph.extend_with_edges(&edges);
        let survey = GraphSurvey::new(&graph, terminals.iter().map(|&t| t.into()), |edge| *edge.weight()).unwrap();

        let joinable = span(edges.iter().copied(), &terminals).1;
        let within = |nodes: usize| edges.iter().copied().filter(move |&(a, b, _)| nodes >> a & nodes >> b & 1 == 1);
        let subsets = (0..1 << NODES).filter(|nodes| terminals.iter().all(|t| nodes >> t & 1 == 1));
        let forests = subsets.map(|nodes| span(within(nodes), &terminals));
        let optimum = forests.filter(|forest| forest.1 == joinable).map(|forest| forest.0).min().unwrap();
        prop_assert!(survey.lower_bound() <= optimum);
        prop_assert_eq!(Planner::new().join(&survey).cost, optimum);

        for method in [Method::Best, Method::Greedy, Method::Spanning] {
            let forest = Planner::new().method(method).join(&survey);
            let used = forest.edges.iter().map(|edge| edges[edge.index()]);
            let mut sets = UnionFind::new(NODES);
            prop_assert!(used.clone().all(|(a, b, _)| sets.union(a, b)), "a cycle");
            prop_assert_eq!(span(used, &terminals), (forest.cost, joinable.clone()));
            prop_assert!(forest.cost <= 2 * optimum && (terminals.len() > 1 || forest.edges.is_empty()));
        }
    }
}

#[test]
fn a_terminal_outside_the_graph_is_refused() {
    let graph = UnGraph::<(), u32>::from_edges([(0, 1, 1)]);
    let survey = GraphSurvey::new(&graph, [NodeIndex::new(2)], |edge| *edge.weight());
    assert_eq!(survey.unwrap_err(), Error::NoSuchNode(0));
    let by_name = UnGraphMap::<u32, u32>::from_edges([(1, 2, 1)]);
    assert_eq!(GraphSurvey::new(&by_name, [1, 9], |it| *it.2).unwrap_err(), Error::NoSuchNode(1));
    let mut holed = StableUnGraph::<(), u32>::from_edges([(0, 1, 1), (1, 2, 1)]);
    holed.remove_node(1.into());
    let survey = GraphSurvey::new(&holed, [0.into(), 1.into()], |_| 1);
    assert_eq!(survey.unwrap_err(), Error::NoSuchNode(1));
}

#[test]
fn a_long_search_keeps_the_tree_whole() {
    const SIDE: u32 = 24;
    let cost = |a: u32, b: u32| 1 + (a * 31 + b * 17) * (a + 7) % 9;
    let steps = (0..SIDE * SIDE)
        .flat_map(|a| [(a, a + 1), (a, a + SIDE)])
        .filter(|&(_, b)| b < SIDE * SIDE);
    let graph = UnGraph::<(), u32>::from_edges(steps.map(|(a, b)| (a, b, cost(a, b))));
    let terminals: Vec<_> = graph.node_indices().step_by(13).collect();
    let survey = GraphSurvey::new(&graph, terminals.clone(), |edge| *edge.weight()).unwrap();
    let forest = Planner::new().join(&survey);

    let mut sets = UnionFind::new(graph.node_count());
    assert!(
        forest
            .edges
            .iter()
            .filter_map(|&edge| graph.edge_endpoints(edge))
            .all(|(a, b)| sets.union(a, b))
    );
    assert!(terminals.iter().all(|&terminal| sets.equiv(terminal, terminals[0])));
    assert!(
        (survey.lower_bound()..Planner::new().method(Method::Greedy).join(&survey).cost)
            .contains(&forest.cost)
    );
    assert_eq!(Planner::new().join(&survey), forest);
}
