//! What the searches ask of a graph.

pub(crate) type Node = u32;
pub(crate) type Cost = u64;

/// The weight of a node that cannot be used, and the distance of one not reached. Real sums stay
/// below half of it, so adding to it never overflows and searches need no test for it.
pub(crate) const BLOCKED: Cost = 1 << 62;

pub(super) const NONE: u32 = u32::MAX;

/// An undirected graph. A tree costs the sum of its nodes' weights and its edges' costs.
pub(crate) trait Graph {
    fn weights(&self) -> &[Cost];

    /// The neighbours of `from`, each with the cost of the edge.
    fn arcs(&self, from: Node) -> impl Iterator<Item = (Node, Cost)>;

    /// The start of a greedy network from the first of `terminals`, if there is a quicker way to it
    /// than a flood.
    fn head_start(&self, _terminals: &[Node]) -> Vec<Node> {
        Vec::new()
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
