//! A tree that local search can edit.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use grid::search::DisjointSets;

use super::compact::Compact;
use super::graph::{Cost, Graph, Node};

pub(crate) type Edge = [Node; 2];

/// A forest in a graph, with its cost. *Key nodes* are terminals and junctions; a *key path* runs
/// from one to the next.
pub(crate) struct Tree<'a, G = Compact> {
    graph: &'a G,
    terminals: &'a [Node],
    is_terminal: Vec<bool>,
    neighbours: Vec<SmallVec<[Node; 4]>>,
    cost: Cost,
}

impl<'a, G: Graph> Tree<'a, G> {
    /// A forest without edges.
    pub(crate) fn new(graph: &'a G, terminals: &'a [Node]) -> Self {
        let mut is_terminal = vec![false; graph.len()];
        for &terminal in terminals {
            is_terminal[terminal as usize] = true;
        }
        Self {
            graph,
            terminals,
            is_terminal,
            neighbours: vec![SmallVec::new(); graph.len()],
            cost: 0,
        }
    }

    /// Becomes the cheapest forest on `nodes`, less the branches that lead to no terminal.
    pub(crate) fn span(&mut self, nodes: &[Node]) {
        self.span_from(&[], nodes);
    }

    /// As [`Self::span`] on `core` and `others`, but edges within the core go first.
    pub(crate) fn span_from(&mut self, core: &[Node], others: &[Node]) {
        self.nodes().into_iter().for_each(|node| self.neighbours[node as usize].clear());
        self.cost = 0;
        let mut nodes = [core, others].concat();
        nodes.sort_unstable();
        nodes.dedup();
        let mut edges = Vec::new();
        for (a, &node) in nodes.iter().enumerate() {
            let later = self.graph.arcs(node).filter(|&(to, _)| to > node);
            edges.extend(
                later.filter_map(|(to, cost)| Some((cost, a, nodes.binary_search(&to).ok()?))),
            );
        }
        let core: BTreeSet<_> = core.iter().collect();
        let is_outer = |a: usize, b: usize| !core.contains(&nodes[a]) || !core.contains(&nodes[b]);
        edges.sort_unstable_by_key(|&(cost, a, b)| (is_outer(a, b), cost, a, b));
        let mut joined = DisjointSets::new(nodes.len());
        for (_, a, b) in edges {
            if joined.join(a as u32, b as u32) {
                self.link([nodes[a], nodes[b]]);
            }
        }
        for node in nodes {
            self.prune(node);
        }
    }

    pub(crate) fn cost(&self) -> Cost {
        self.cost
    }

    #[inline]
    pub(crate) fn neighbours(&self, node: Node) -> &[Node] {
        &self.neighbours[node as usize]
    }

    pub(crate) fn is_terminal(&self, node: Node) -> bool {
        self.is_terminal[node as usize]
    }

    pub(super) fn has(&self, node: Node) -> bool {
        self.is_terminal(node) || !self.neighbours(node).is_empty()
    }

    /// The first edge of the key path that leads on through `edge`.
    pub(super) fn start_of_path(&self, mut edge: Edge) -> Edge {
        while !self.is_key(edge[0])
            && let Some(&before) = self.neighbours(edge[0]).iter().find(|&&it| it != edge[1])
        {
            edge = [before, edge[0]];
        }
        edge
    }

    pub(crate) fn is_key(&self, node: Node) -> bool {
        self.is_terminal(node) || self.neighbours(node).len() > 2
    }

    /// The nodes of the tree that holds the first terminal.
    pub(crate) fn nodes(&self) -> Vec<Node> {
        self.terminals.first().map_or(Vec::new(), |&root| self.nearest(root, usize::MAX))
    }

    /// Those nodes, each with where its parent is in the list. The first names itself.
    pub(crate) fn parents(&self) -> Vec<(Node, usize)> {
        let mut order = Vec::from_iter(self.terminals.first().map(|&root| (root, 0)));
        let mut done = 0;
        while let Some(&(node, parent)) = order.get(done) {
            let above = order[parent].0;
            let children = self.neighbours(node).iter().filter(|&&next| next != above);
            order.extend(children.map(|&child| (child, done)));
            done += 1;
        }
        order
    }

    /// Up to about `count` nodes of the tree that holds `from`, nearest first.
    pub(super) fn nearest(&self, from: Node, count: usize) -> Vec<Node> {
        let [mut nodes, mut parents] = [(); 2].map(|()| Vec::with_capacity(count.min(256) + 8));
        nodes.push(from);
        parents.push(from);
        let mut done = 0;
        while done < nodes.len() && nodes.len() < count {
            let (node, parent) = (nodes[done], parents[done]);
            nodes.extend(self.neighbours(node).iter().filter(|&&next| next != parent));
            parents.resize(nodes.len(), node);
            done += 1;
        }
        nodes
    }

    pub(super) fn link(&mut self, [a, b]: Edge) {
        self.cost += self.graph.edge(a, b);
        for (from, to) in [(a, b), (b, a)] {
            if self.neighbours(from).is_empty() {
                self.cost += self.graph.weight(from);
            }
            self.neighbours[from as usize].push(to);
        }
    }

    fn unlink(&mut self, [a, b]: Edge) {
        self.cost -= self.graph.edge(a, b);
        for (from, to) in [(a, b), (b, a)] {
            self.neighbours[from as usize].retain(|other| *other != to);
            if self.neighbours(from).is_empty() {
                self.cost -= self.graph.weight(from);
            }
        }
    }

    /// Removes the key path that starts with `edge`, adds it to `removed`, and returns its far end.
    pub(super) fn cut(&mut self, mut edge: Edge, removed: &mut Vec<Edge>) -> Node {
        loop {
            let is_end = self.is_key(edge[1]);
            self.unlink(edge);
            removed.push(edge);
            match self.neighbours(edge[1]) {
                &[next] if !is_end => edge = [edge[1], next],
                _ => return edge[1],
            }
        }
    }

    /// Removes the dead end that stops at `node`, if there is one.
    pub(super) fn prune(&mut self, mut node: Node) {
        while !self.is_terminal(node)
            && let &[next] = self.neighbours(node)
        {
            self.unlink([node, next]);
            node = next;
        }
    }
}
