//! Lower bounds by Wong's dual ascent.
//!
//! Direct the tree away from a root. Any set of nodes that holds a terminal but not the root must
//! then be entered by one of its arcs, so the cheapest entering arc's cost can be added to the bound
//! and taken off all of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::compact::Compact;
use super::flood::Flood;
use super::graph::{BLOCKED, Cost, Graph, Node};

/// A graph whose arcs have other lengths, and whose nodes weigh nothing.
struct Lengths<'a, F> {
    graph: &'a Compact,
    weights: Vec<Cost>,
    length: F,
}

impl<F: Fn(Node, usize) -> Cost> Graph for Lengths<'_, F> {
    fn weights(&self) -> &[Cost] {
        &self.weights
    }

    fn arcs(&self, from: Node) -> impl Iterator<Item = (Node, Cost)> {
        self.graph.arc_range(from).map(move |arc| (self.graph.head(arc), (self.length)(from, arc)))
    }

    fn least_step(&self) -> Cost {
        1
    }
}

pub(super) struct Ascent<'a> {
    graph: &'a Compact,
    /// Stored at the arc from a node to another: the cost of coming the opposite way, and what the
    /// last run left of it.
    costs: Vec<Cost>,
    slack: Vec<Cost>,
    /// The root, and the terminals that are not yet reached from another active one for free.
    active: Vec<bool>,
    /// The nodes that reach the current terminal for free, and the arcs that enter them.
    inside: Vec<bool>,
    members: Vec<Node>,
    cut: Vec<usize>,
    /// A bound that is cut short by this holds.
    pub(super) work_left: usize,
}

impl<'a> Ascent<'a> {
    pub(super) fn new(graph: &'a Compact, work: usize) -> Self {
        let entering = |node| graph.arcs(node).map(move |(_, edge)| edge + graph.weight(node));
        Self {
            graph,
            costs: (0..graph.len() as Node).flat_map(entering).collect(),
            slack: Vec::new(),
            inside: vec![false; graph.len()],
            active: vec![false; graph.len()],
            members: Vec::new(),
            cut: Vec::new(),
            work_left: work,
        }
    }

    /// A cost that no tree on `terminals` can beat.
    pub(super) fn run(&mut self, root: Node, terminals: &[Node]) -> Cost {
        self.slack.clone_from(&self.costs);
        for &terminal in terminals {
            self.active[terminal as usize] = true;
        }
        let others = terminals.iter().filter(|&&terminal| terminal != root);
        let mut queue: BinaryHeap<_> = others.map(|&terminal| Reverse((0, terminal))).collect();
        let mut bound = 0;
        // Small cuts go first: they use up the least slack for what they add.
        while self.work_left > 0
            && let Some(Reverse((_, terminal))) = queue.pop()
        {
            let rival = queue.peek().map_or(usize::MAX, |&Reverse((size, _))| size + size / 8);
            self.members.drain(..).for_each(|node| self.inside[node as usize] = false);
            self.cut.clear();
            self.admit(terminal);
            while self.grow(terminal) && self.work_left > 0 {
                if self.cut.len() > rival {
                    queue.push(Reverse((self.cut.len(), terminal)));
                    break;
                }
                let least = self.cut.iter().map(|&arc| self.slack[arc]).min().unwrap_or(0);
                self.cut.iter().for_each(|&arc| self.slack[arc] -= least);
                bound += least;
            }
        }
        bound
    }

    /// For each node, what a tree that leads through it costs beyond the last run's bound, at least:
    /// the slack on a way from the `root` to it, and on to another terminal.
    pub(super) fn surcharges(&mut self, root: Node, terminals: &[Node]) -> Vec<Cost> {
        self.work_left = self.work_left.saturating_sub(4 * self.costs.len());
        let graph = self.graph;
        let there =
            self.distances([root], |node, arc| self.slack[graph.arc(graph.head(arc), node)]);
        let others = terminals.iter().copied().filter(|&terminal| terminal != root);
        let onward = self.distances(others, |_, arc| self.slack[arc]);
        there.into_iter().zip(onward).map(|(there, onward)| there + onward).collect()
    }

    fn distances(
        &self,
        sources: impl IntoIterator<Item = Node>,
        length: impl Fn(Node, usize) -> Cost,
    ) -> Vec<Cost> {
        let lengths = Lengths { graph: self.graph, weights: vec![0; self.graph.len()], length };
        let mut flood = Flood::new(&lengths);
        sources.into_iter().for_each(|node| flood.add_source(node));
        while flood.advance(BLOCKED) {}
        flood.cost
    }

    fn admit(&mut self, node: Node) {
        self.inside[node as usize] = true;
        self.members.push(node);
        self.cut.extend(self.graph.arc_range(node));
    }

    /// Takes in all that reaches `terminal` for free, and says whether it is still active.
    fn grow(&mut self, terminal: Node) -> bool {
        let mut done = 0;
        while self.active[terminal as usize]
            && let Some(&arc) = self.cut.get(done)
        {
            done += 1;
            let other = self.graph.head(arc);
            if self.slack[arc] == 0 && !self.inside[other as usize] {
                self.active[terminal as usize] = !self.active[other as usize];
                self.admit(other);
            }
        }
        self.work_left = self.work_left.saturating_sub(done + 1);
        self.cut.retain(|&arc| !self.inside[self.graph.head(arc) as usize]);
        self.active[terminal as usize]
    }
}
