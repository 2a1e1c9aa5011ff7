//! A cheapest-path search that takes new sources at any time, on the [`Frontier`] that this needs.

use super::frontier::Frontier;
use super::graph::{BLOCKED, Cost, Graph, Node};

pub(super) struct Flood<'a, G> {
    graph: &'a G,
    /// The cost from the nearest source, the node's own weight included.
    pub(super) cost: Vec<Cost>,
    /// The step towards that source; a source is its own parent.
    pub(super) parent: Vec<Node>,
    frontier: Frontier,
    /// The nodes being expanded.
    batch: Vec<(Cost, Node)>,
}

impl<'a, G: Graph> Flood<'a, G> {
    pub(super) fn new(graph: &'a G) -> Self {
        Self {
            graph,
            cost: vec![BLOCKED; graph.len()],
            parent: vec![0; graph.len()],
            frontier: Frontier::new(graph.least_step()),
            batch: Vec::new(),
        }
    }

    pub(super) fn add_source(&mut self, node: Node) {
        self.cost[node as usize] = 0;
        self.parent[node as usize] = node;
        self.frontier.push(0, node);
    }

    pub(super) fn is_source(&self, node: Node) -> bool {
        self.cost[node as usize] == 0 && self.parent[node as usize] == node
    }

    /// Expands the nearest nodes, and says whether there were any left within `limit`.
    pub(super) fn advance(&mut self, limit: Cost) -> bool {
        if !self.frontier.pop_all(limit, &mut self.batch) {
            return false;
        }
        let costs = self.cost.as_mut_slice();
        // Which entries are stale is unpredictable, so they are dropped without a branch.
        let (batch, mut current) = (self.batch.as_mut_slice(), 0);
        for at in 0..batch.len() {
            let (cost, node) = batch[at];
            batch[current] = (cost, node);
            current += usize::from(cost == costs[node as usize]);
        }
        self.batch.truncate(current);
        for &(cost, from) in &self.batch {
            self.graph.relax(from, cost, costs, |to, cost| {
                self.parent[to as usize] = from;
                self.frontier.push(cost, to);
            });
        }
        true
    }

    /// The nodes that the last call of [`Self::advance`] expanded.
    pub(super) fn expanded(&self) -> impl Iterator<Item = Node> {
        self.batch.iter().map(|&(_, node)| node)
    }

    /// The nodes from `node` to its source, both included.
    pub(super) fn path(&self, node: Node) -> impl Iterator<Item = Node> {
        let step = |&at: &Node| Some(self.parent[at as usize]).filter(|&parent| parent != at);
        std::iter::successors(Some(node), step)
    }
}
