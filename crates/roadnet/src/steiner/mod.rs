//! Steiner trees in graphs with costs on nodes and edges: the core behind tile maps and `petgraph`.
//!
//! Terminals weigh nothing. A network is passed around as a list of its nodes.

mod best;
mod bound;
mod compact;
mod construct;
mod flood;
mod frontier;
mod rejoin;
mod sets;
mod tree;

pub(crate) use best::best;
pub(crate) use bound::lower_bound;
pub(crate) use compact::Compact;
pub(crate) use construct::{greedy, spanning};
pub(crate) use sets::DisjointSets;
pub(crate) use tree::Tree;

pub(crate) type Node = u32;
pub(crate) type Cost = u64;

/// The weight of a node that cannot be used, and the distance of one not reached. Real sums stay
/// below half of it, so adding to it never overflows and searches need no test for it.
pub(crate) const BLOCKED: Cost = 1 << 62;

const NONE: u32 = u32::MAX;

/// An undirected graph. A tree costs the sum of its nodes' weights and its edges' costs.
pub(crate) trait Graph {
    fn weights(&self) -> &[Cost];

    /// The neighbours of `from`, each with the cost of the edge.
    fn arcs(&self, from: Node) -> impl Iterator<Item = (Node, Cost)>;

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
