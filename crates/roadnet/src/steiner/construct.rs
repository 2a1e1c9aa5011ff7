//! The two classic constructions, each for all parts of a graph in one search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grid::search::DisjointSets;

use super::flood::Flood;
use super::graph::{BLOCKED, Graph, HeadStart, Node};

/// Takahashi and Matsuyama's heuristic: from the first terminal of each part, keep adding the path
/// to the nearest one. Each path becomes a source of the same search, which then revisits only the
/// nodes that have come closer. A terminal that is alone in its part is left out.
pub(crate) fn greedy(graph: &impl Graph, terminals: &[Node]) -> Vec<Node> {
    let HeadStart { mut network, unfinished } = graph.head_start(terminals);
    if !unfinished.is_empty() {
        let (mut flood, mut waiting) = (Flood::new(graph), vec![false; graph.len()]);
        for (terminals, begun) in unfinished {
            network.extend(grow(&mut flood, &mut waiting, &terminals, begun));
        }
    }
    network
}

/// Goes on with the `network` that has grown from the first of `terminals`.
fn grow(
    flood: &mut Flood<impl Graph>,
    waiting: &mut [bool],
    terminals: &[Node],
    mut network: Vec<Node>,
) -> Vec<Node> {
    let mut left = 0;
    for &terminal in terminals {
        left += usize::from(!waiting[terminal as usize]);
        waiting[terminal as usize] = true;
    }
    // The loop below adds the first terminal itself.
    network.retain(|&node| node != terminals[0]);
    for &node in &network {
        left -= usize::from(std::mem::take(&mut waiting[node as usize]));
        flood.add_source(node);
    }
    let mut first = 0;
    let mut sighted = BinaryHeap::new();
    for &root in terminals {
        if !std::mem::take(&mut waiting[root as usize]) {
            continue;
        }
        left -= 1;
        flood.add_source(root);
        while left > 0 {
            let mut limit = sighted.peek().map_or(BLOCKED, |&Reverse((cost, _))| cost);
            while flood.advance(limit) {
                for node in flood.expanded().filter(|&node| waiting[node as usize]) {
                    limit = limit.min(flood.cost[node as usize]);
                    sighted.push(Reverse((flood.cost[node as usize], node)));
                }
            }
            let Some(Reverse((_, nearest))) = sighted.pop() else { break };
            let start = network.len();
            network.extend(flood.path(nearest).filter(|&node| !flood.is_source(node)));
            for &node in &network[start..] {
                left -= usize::from(std::mem::take(&mut waiting[node as usize]));
                flood.add_source(node);
            }
            while sighted.peek().is_some_and(|&Reverse((_, node))| !waiting[node as usize]) {
                sighted.pop();
            }
        }
        if network.len() > first {
            network.push(root);
        }
        first = network.len();
    }
    network
}

/// The paths, from terminal to terminal, of a minimum spanning forest over their distances.
/// Mehlhorn's construction: only terminals whose Voronoi regions touch need comparing.
pub(crate) fn spanning(graph: &impl Graph, terminals: &[Node]) -> Vec<Vec<Node>> {
    let mut flood = Flood::new(graph);
    let mut region = vec![0; graph.len()];
    for (index, &terminal) in terminals.iter().enumerate() {
        region[terminal as usize] = index as u32;
        flood.add_source(terminal);
    }
    let mut reached = Vec::new();
    while flood.advance(BLOCKED) {
        for node in flood.expanded() {
            region[node as usize] = region[flood.parent[node as usize] as usize];
            reached.push(node);
        }
    }

    let mut bridges = Vec::new();
    for &a in &reached {
        for (b, edge) in graph.arcs(a) {
            if a < b && flood.cost[b as usize] < BLOCKED && region[a as usize] != region[b as usize]
            {
                bridges.push((flood.cost[a as usize] + edge + flood.cost[b as usize], a, b));
            }
        }
    }
    bridges.sort_unstable();
    let mut joined = DisjointSets::new(terminals.len());
    bridges.retain(|&(_, a, b)| joined.join(region[a as usize], region[b as usize]));
    let path = |&(_, a, b)| {
        let mut path: Vec<Node> = flood.path(a).collect();
        path.reverse();
        path.extend(flood.path(b));
        path
    };
    bridges.iter().map(path).collect()
}
