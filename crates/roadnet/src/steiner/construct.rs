//! The two classic constructions, each for all parts of a graph in one search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::frontier::Frontier;
use super::{BLOCKED, Cost, DisjointSets, Graph, Node};

/// A cheapest-path search that takes new sources at any time.
struct Flood<'a, G> {
    graph: &'a G,
    /// The cost from the nearest source, the node's own weight included.
    cost: Vec<Cost>,
    /// The step towards that source; a source is its own parent.
    parent: Vec<Node>,
    frontier: Frontier,
}

impl<'a, G: Graph> Flood<'a, G> {
    fn new(graph: &'a G) -> Self {
        let frontier = Frontier::new(graph.least_step());
        Self { graph, cost: vec![BLOCKED; graph.len()], parent: vec![0; graph.len()], frontier }
    }

    fn add_source(&mut self, node: Node) {
        self.cost[node as usize] = 0;
        self.parent[node as usize] = node;
        self.frontier.push(0, node);
    }

    fn is_source(&self, node: Node) -> bool {
        self.cost[node as usize] == 0 && self.parent[node as usize] == node
    }

    /// Expands and returns the next node; `None` once all within `limit` are done.
    #[inline]
    fn advance(&mut self, limit: Cost) -> Option<Node> {
        let (costs, weights) = (self.cost.as_mut_slice(), self.graph.weights());
        loop {
            let (cost, node) = self.frontier.pop(limit)?;
            if cost != costs[node as usize] {
                continue;
            }
            for (next, edge) in self.graph.arcs(node) {
                let cost = cost + edge + weights[next as usize];
                if cost < costs[next as usize] {
                    costs[next as usize] = cost;
                    self.parent[next as usize] = node;
                    self.frontier.push(cost, next);
                }
            }
            return Some(node);
        }
    }

    /// The nodes from `node` to its source, both included.
    fn path(&self, node: Node) -> impl Iterator<Item = Node> {
        let step = |&at: &Node| Some(self.parent[at as usize]).filter(|&parent| parent != at);
        std::iter::successors(Some(node), step)
    }
}

/// Takahashi and Matsuyama's heuristic: from the first terminal of each part, keep adding the path
/// to the nearest one. Each path becomes a source of the same search, which then revisits only the
/// nodes that have come closer. A terminal that is alone in its part is left out.
pub(crate) fn greedy(graph: &impl Graph, terminals: &[Node]) -> Vec<Node> {
    let mut waiting = vec![false; graph.len()];
    let mut wait = |terminal: &&Node| !std::mem::replace(&mut waiting[**terminal as usize], true);
    let mut left = terminals.iter().filter(&mut wait).count();
    let mut flood = Flood::new(graph);
    let mut network = Vec::new();
    let mut sighted = BinaryHeap::new();
    for &root in terminals {
        if !std::mem::take(&mut waiting[root as usize]) {
            continue;
        }
        left -= 1;
        flood.add_source(root);
        let first = network.len();
        while left > 0 {
            let mut limit = sighted.peek().map_or(BLOCKED, |&Reverse((cost, _))| cost);
            while let Some(node) = flood.advance(limit) {
                if waiting[node as usize] {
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
        network.extend((network.len() > first).then_some(root));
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
    while let Some(node) = flood.advance(BLOCKED) {
        region[node as usize] = region[flood.parent[node as usize] as usize];
        reached.push(node);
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
