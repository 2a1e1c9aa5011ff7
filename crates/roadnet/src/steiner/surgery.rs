//! One move of the local search: a tree is cut into a few pieces, which are joined again.

use std::mem;

use grid::search::{DisjointSets, flood};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use smallvec::{SmallVec, smallvec};

use super::graph::{Cost, Graph, Node};
use super::tree::{Edge, Tree};

/// The most pieces in one move, whose work is exponential in them.
pub(super) const MAX_PIECES: usize = 8;
/// A cut across takes the path at one in so many of the nodes that it meets.
const SPARING: usize = 3;

/// The pieces of a cut tree, each as the nodes that a new path may end on. The last is the root.
pub(crate) struct Pieces {
    pub(crate) nodes: Vec<Vec<Node>>,
    /// Whether all nodes of the tree that are not listed are in the root. If not, they are barred.
    pub(super) rest_is_root: bool,
    /// What was cut out, and what that cost.
    pub(crate) removed: Vec<Edge>,
    pub(crate) bound: Cost,
    /// The key nodes at which it was cut.
    pub(crate) cuts: SmallVec<[Node; MAX_PIECES]>,
}

/// How far into each piece new paths may end: so many nodes, and more for each that was cut out.
#[derive(Clone, Copy)]
pub(crate) struct Window(pub(crate) usize, pub(crate) usize);

impl Window {
    const fn of(self, removed: usize, pieces: usize) -> usize {
        self.0.saturating_add(self.1 * removed / pieces)
    }
}

pub(crate) struct Surgeon<'a, G> {
    graph: &'a G,
    pub(crate) tree: Tree<'a, G>,
    pub(super) random: ChaCha8Rng,
}

impl<'a, G: Graph> Surgeon<'a, G> {
    pub(crate) fn new(graph: &'a G, terminals: &'a [Node], start: &[Node]) -> Self {
        let mut tree = Tree::new(graph, terminals);
        tree.span(start);
        Self { graph, tree, random: ChaCha8Rng::seed_from_u64(0) }
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.random.next_u32()) * count as u64) >> 32) as usize
    }

    /// Removes adjoining key paths at `node` until there are about `count` pieces.
    pub(crate) fn cut(&mut self, node: Node, count: usize, window: Window) -> Pieces {
        let (before, mut removed) = (self.tree.cost(), Vec::new());
        let (mut ends, mut cuts) = (vec![node], SmallVec::new());
        while ends.len() < count {
            // A junction goes with all its paths, or it would be left as a dead end.
            let added = |end: Node| {
                if self.tree.is_terminal(end) { 1 } else { self.tree.neighbours(end).len() - 1 }
            };
            let fits = |&end: &Node| {
                !self.tree.neighbours(end).is_empty() && ends.len() + added(end) <= MAX_PIECES
            };
            let choices: SmallVec<[Node; MAX_PIECES]> = ends.iter().copied().filter(fits).collect();
            let Some(&end) = choices.get(self.below(choices.len())) else { break };
            let mut paths = SmallVec::<[Node; 4]>::from_slice(self.tree.neighbours(end));
            if self.tree.is_terminal(end) {
                paths = smallvec![paths[self.below(paths.len())]];
            } else {
                ends.retain(|&other| other != end);
            }
            cuts.push(end);
            ends.extend(paths.into_iter().map(|next| self.tree.cut([end, next], &mut removed)));
        }
        let window = window.of(removed.len(), ends.len());
        let nodes = self.surroundings(&ends, window);
        let rest_is_root = nodes.iter().rev().skip(1).all(|piece| piece.len() < window);
        Pieces { nodes, rest_is_root, removed, bound: before - self.tree.cost(), cuts }
    }

    /// Removes key paths that are near `node` in the graph, however far apart they are along the tree,
    /// until there are about `count` pieces. This takes time in step with the whole tree.
    pub(super) fn cut_across(&mut self, node: Node, count: usize, window: Window) -> Pieces {
        let (before, mut removed) = (self.tree.cost(), Vec::new());
        let (mut ends, mut cuts) = (Vec::new(), SmallVec::new());
        let (mut is_near, mut near) = (vec![false; self.graph.len()], vec![node]);
        is_near[node as usize] = true;
        flood(&mut near, |node, near| {
            let beside = self.tree.neighbours(node).len();
            if ends.len() / 2 + 1 == count {
                return;
            }
            // Some are passed over, so that the same node has other moves.
            if beside > 0 && (ends.is_empty() || self.below(SPARING) == 0) {
                let side = self.below(beside);
                let edge = self.tree.start_of_path([node, self.tree.neighbours(node)[side]]);
                ends.extend([edge[0], self.tree.cut(edge, &mut removed)]);
                cuts.push(edge[0]);
            }
            let onward = self.graph.arcs(node).map(|arc| arc.0);
            near.extend(onward.filter(|&next| !mem::replace(&mut is_near[next as usize], true)));
        });
        ends.retain(|&end| self.tree.has(end));
        let window = window.of(removed.len(), count);
        for node in ends.iter().flat_map(|&end| self.tree.nearest(end, window)) {
            is_near[node as usize] = true;
        }
        let piece = |&end: &Node| {
            let mut nodes = if is_near[end as usize] {
                self.tree.nearest(end, usize::MAX)
            } else {
                return None;
            };
            nodes.retain(|&node| mem::take(&mut is_near[node as usize]));
            Some(nodes)
        };
        let mut nodes: Vec<_> = ends.iter().filter_map(piece).collect();
        nodes.sort_by_key(Vec::len);
        Pieces { nodes, rest_is_root: false, removed, bound: before - self.tree.cost(), cuts }
    }

    /// The nodes of each piece that lie near the cut, the largest piece last.
    fn surroundings(&mut self, ends: &[Node], window: usize) -> Vec<Vec<Node>> {
        let mut nodes: Vec<_> = ends.iter().map(|&end| self.tree.nearest(end, window)).collect();
        // The order of the pieces and of their nodes decides ties.
        for piece in &mut nodes {
            let turn = self.below(piece.len());
            piece.rotate_left(turn);
        }
        nodes.sort_by_key(Vec::len);
        nodes
    }

    /// Joins `pieces` with `edges`, leaving out those that close a cycle; or else as they were.
    pub(crate) fn mend(&mut self, pieces: &Pieces, edges: Option<&[Edge]>) {
        let Some(edges) = edges else {
            return pieces.removed.iter().for_each(|&edge| self.tree.link(edge));
        };
        let (count, mut nodes) = (pieces.nodes.len(), edges.concat());
        nodes.sort_unstable();
        nodes.dedup();
        let number = |(at, node): (usize, &Node)| {
            let is_old = self.tree.has(*node);
            let piece = || pieces.nodes.iter().position(|piece| piece.contains(node));
            (if is_old { piece().unwrap_or(count - 1) } else { count + at }) as u32
        };
        let numbers: Vec<_> = nodes.iter().enumerate().map(number).collect();
        let mut joined = DisjointSets::new(count + nodes.len());
        for &edge in edges {
            let [a, b] = edge.map(|node| numbers[nodes.partition_point(|&other| other < node)]);
            if joined.join(a, b) {
                self.tree.link(edge);
            }
        }
        for node in nodes {
            self.tree.prune(node);
        }
    }
}
