//! What the searches ask of a graph.

pub(crate) type Node = u32;
pub(crate) type Cost = u64;

/// The weight of a node that cannot be used, and the distance of one not reached. Real sums stay
/// below half of it, so adding to it never overflows and searches need no test for it.
pub(crate) const BLOCKED: Cost = 1 << 62;

pub(super) const NONE: u32 = u32::MAX;

/// A greedy network in the making.
#[derive(Default)]
pub(crate) struct HeadStart {
    /// In the parts that are finished.
    pub(crate) network: Vec<Node>,
    /// The other terminals, each group with the network that has grown from its first.
    pub(crate) unfinished: Vec<(Vec<Node>, Vec<Node>)>,
}

impl HeadStart {
    pub(crate) fn none(terminals: &[Node]) -> Self {
        Self { network: Vec::new(), unfinished: vec![(terminals.into(), Vec::new())] }
    }
}

/// An undirected graph. A tree costs the sum of its nodes' weights and its edges' costs.
pub(crate) trait Graph {
    fn weights(&self) -> &[Cost];

    /// The neighbours of `from`, each with the cost of the edge.
    fn arcs(&self, from: Node) -> impl Iterator<Item = (Node, Cost)>;

    /// As much of a greedy network as there is a quicker way to than a flood.
    fn head_start(&self, terminals: &[Node]) -> HeadStart {
        HeadStart::none(terminals)
    }

    /// Lowers the `costs` of the neighbours that are cheaper by way of `from`, and tells `lower`.
    #[inline]
    fn relax(&self, from: Node, cost: Cost, costs: &mut [Cost], mut lower: impl FnMut(Node, Cost)) {
        let weights = &self.weights()[..costs.len()];
        // A chain of iterators unrolls only when it drives the loop itself.
        self.arcs(from).for_each(|(to, edge)| {
            let cost = cost + edge + weights[to as usize];
            if cost < costs[to as usize] {
                costs[to as usize] = cost;
                lower(to, cost);
            }
        });
    }

    /// A network that is no dearer than `start`, if there is a quicker way to a good one than
    /// [`best`](super::best()).
    fn improve_quickly(
        &self,
        _terminals: &[Node],
        _start: &[Node],
        _effort: u32,
    ) -> Option<Vec<Node>> {
        None
    }

    /// The cost of the edge between two neighbours.
    fn edge(&self, a: Node, b: Node) -> Cost {
        self.arcs(a).find(|arc| arc.0 == b).map_or(BLOCKED, |arc| arc.1)
    }

    /// About the cheapest step that is not free. It only tunes the search queue.
    fn least_step(&self) -> Cost;

    #[inline]
    fn len(&self) -> usize {
        self.weights().len()
    }

    #[inline]
    fn weight(&self, node: Node) -> Cost {
        self.weights()[node as usize]
    }
}
