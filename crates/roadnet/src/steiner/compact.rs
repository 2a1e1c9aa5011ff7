//! Graphs in adjacency arrays, and how a problem is cut down to them.

use grid::search::flood;

use super::graph::{BLOCKED, Cost, Graph, NONE, Node};

/// A graph whose arcs are stored node by node, sorted by their heads.
#[derive(Clone, Debug)]
pub(crate) struct Compact {
    weights: Vec<Cost>,
    starts: Vec<usize>,
    heads: Vec<Node>,
    /// Edges come from `u32` costs; on tile maps all are 0.
    costs: Vec<u32>,
    least_step: Cost,
}

impl Compact {
    /// `list` adds the arcs of a node to an empty vector. Of parallel arcs the cheapest is kept.
    pub(crate) fn new(
        weights: Vec<Cost>,
        mut list: impl FnMut(Node, &mut Vec<(Node, Cost)>),
    ) -> Self {
        let (mut starts, mut heads, mut costs, mut arcs) =
            (vec![0], Vec::new(), Vec::new(), Vec::new());
        let mut least_step =
            weights.iter().copied().filter(|&weight| weight > 0).min().unwrap_or(BLOCKED);
        for node in 0..weights.len() as Node {
            list(node, &mut arcs);
            arcs.sort_unstable();
            arcs.dedup_by_key(|arc| arc.0);
            for (head, cost) in arcs.drain(..).filter(|arc| arc.0 != node) {
                heads.push(head);
                costs.push(cost as u32);
                if cost > 0 {
                    least_step = least_step.min(cost);
                }
            }
            starts.push(heads.len());
        }
        Self { weights, starts, heads, costs, least_step }
    }

    /// The numbers of the arcs that leave `node`.
    #[inline]
    pub(super) fn arc_range(&self, node: Node) -> std::ops::Range<usize> {
        self.starts[node as usize]..self.starts[node as usize + 1]
    }

    /// The same graph, but `node` weighs nothing.
    pub(super) fn with_free(&self, node: Node) -> Self {
        let mut graph = self.clone();
        graph.weights[node as usize] = 0;
        graph
    }

    pub(crate) fn with_weights(&self, weights: Vec<Cost>) -> Self {
        let least_step = weights.iter().copied().filter(|&weight| weight > 0).min().unwrap_or(1);
        Self { weights, least_step, ..self.clone() }
    }

    pub(super) fn head(&self, arc: usize) -> Node {
        self.heads[arc]
    }

    pub(super) const fn arc_count(&self) -> usize {
        self.heads.len()
    }

    /// The number of the arc between two neighbours.
    pub(super) fn arc(&self, a: Node, b: Node) -> usize {
        let arcs = self.arc_range(a);
        arcs.start + self.heads[arcs].partition_point(|&head| head < b)
    }
}

impl Graph for Compact {
    #[inline]
    fn weights(&self) -> &[Cost] {
        &self.weights
    }

    #[inline]
    fn arcs(&self, from: Node) -> impl Iterator<Item = (Node, Cost)> {
        let arcs = self.arc_range(from);
        self.heads[arcs.clone()].iter().zip(&self.costs[arcs]).map(|(&to, &cost)| (to, cost.into()))
    }

    fn edge(&self, a: Node, b: Node) -> Cost {
        self.costs[self.arc(a, b)].into()
    }

    fn least_step(&self) -> Cost {
        self.least_step
    }
}

/// A connected part of a graph, with each stretch of free nodes and edges (the old roads) contracted
/// to one node.
pub(crate) struct Part {
    pub(crate) graph: Compact,
    /// Distinct, and at least one.
    pub(crate) terminals: Vec<Node>,
    /// The nodes of the starting network that lie here.
    pub(super) start: Vec<Node>,
    members: Members,
}

impl Part {
    /// The parts of `graph` that hold terminals, using only the nodes that `keep` accepts.
    pub(crate) fn split(
        graph: &impl Graph,
        terminals: &[Node],
        start: &[Node],
        keep: impl Fn(Node) -> bool,
    ) -> Vec<Self> {
        let mut parts: Vec<Self> = Vec::new();
        let mut local = vec![NONE; graph.len()];
        let mut part_of = vec![NONE; graph.len()];
        for &terminal in terminals {
            if local[terminal as usize] == NONE {
                let members = Members::explore(graph, terminal, &mut local, &keep);
                members.nodes.iter().for_each(|&node| part_of[node as usize] = parts.len() as u32);
                let graph = members.contract(graph, &local);
                parts.push(Self { graph, terminals: Vec::new(), start: Vec::new(), members });
            }
            parts[part_of[terminal as usize] as usize].terminals.push(local[terminal as usize]);
        }
        for &node in start {
            if let Some(part) = parts.get_mut(part_of[node as usize] as usize) {
                part.start.push(local[node as usize]);
            }
        }
        for part in &mut parts {
            part.terminals.sort_unstable();
            part.terminals.dedup();
        }
        parts
    }

    /// For each node of this part, whether it stands for any that passes `test`.
    pub(super) fn select(&self, test: impl Fn(Node) -> bool) -> Vec<bool> {
        let passes = |node| self.members.of(node).iter().any(|&member| test(member));
        (0..self.graph.len() as Node).map(passes).collect()
    }

    /// The nodes of the whole graph that `node` stands for.
    pub(crate) fn members(&self, node: Node) -> &[Node] {
        self.members.of(node)
    }

    /// The nodes of the whole graph that `nodes` of this part stand for.
    pub(crate) fn expand(&self, nodes: &[Node]) -> Vec<Node> {
        nodes.iter().flat_map(|&node| self.members.of(node)).copied().collect()
    }
}

/// The original nodes behind each contracted one.
struct Members {
    nodes: Vec<Node>,
    starts: Vec<u32>,
}

impl Members {
    /// Numbers all that can be reached from `from`, in `local`.
    fn explore(
        graph: &impl Graph,
        from: Node,
        local: &mut [Node],
        keep: impl Fn(Node) -> bool,
    ) -> Self {
        let (mut nodes, mut starts, mut group) = (Vec::new(), vec![0], Vec::new());
        let mut add_group = |first, nodes: &mut Vec<Node>, local: &mut [Node]| {
            Self::gather(graph, first, starts.len() as Node - 1, local, &mut group);
            nodes.append(&mut group);
            starts.push(nodes.len() as u32);
        };
        add_group(from, &mut nodes, local);
        flood(&mut nodes, |node, nodes| {
            for (next, _) in graph.arcs(node) {
                if local[next as usize] == NONE && graph.weight(next) < BLOCKED && keep(next) {
                    add_group(next, nodes, local);
                }
            }
        });
        Self { nodes, starts }
    }

    /// Puts `first` in `group` under `number` and, if it is free, all that it reaches for free.
    fn gather(
        graph: &impl Graph,
        first: Node,
        number: Node,
        local: &mut [Node],
        group: &mut Vec<Node>,
    ) {
        local[first as usize] = number;
        group.push(first);
        if graph.weight(first) > 0 {
            return;
        }
        flood(group, |node, group| {
            for (next, edge) in graph.arcs(node) {
                if edge + graph.weight(next) == 0 && local[next as usize] == NONE {
                    local[next as usize] = number;
                    group.push(next);
                }
            }
        });
    }

    fn of(&self, group: Node) -> &[Node] {
        &self.nodes[self.starts[group as usize] as usize..self.starts[group as usize + 1] as usize]
    }

    fn contract(&self, graph: &impl Graph, local: &[Node]) -> Compact {
        let groups = 0..self.starts.len() as Node - 1;
        Compact::new(
            groups.map(|group| graph.weight(self.of(group)[0])).collect(),
            |group, list| {
                for &node in self.of(group) {
                    let arcs = graph.arcs(node).map(|(to, cost)| (local[to as usize], cost));
                    list.extend(arcs.filter(|arc| arc.0 != NONE));
                }
            },
        )
    }
}
