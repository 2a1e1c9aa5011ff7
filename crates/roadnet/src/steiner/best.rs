//! Local search: cut a tree into a few pieces, join them again optimally, repeat.
//!
//! Two pieces are a key-path exchange. Three or more remove, move and insert junctions. With as many
//! pieces as terminals, the result is the optimum. What is left of the budget goes to fresh starts,
//! each of which is then combined with the best tree so far.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use smallvec::{SmallVec, smallvec};

use grid::search::DisjointSets;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::compact::{Compact, Part};
use super::construct::greedy;
use super::graph::{Cost, Graph, Node};
use super::rejoin::{Pieces, Rejoiner};
use super::tree::{Edge, Tree};

/// The usual and the greatest number of pieces in one move, whose work is exponential in them.
const PIECES: usize = 5;
const MAX_PIECES: usize = 8;
/// How far into each piece new paths may end, in multiples of what was cut out.
const WINDOW: usize = 8;
/// A fresh start sees each cost raised by up to this many 256ths.
const NOISE: usize = 64;
/// How many recent trees are combined with the best.
const POOL: usize = 2;
/// The search ends early after this many fresh starts in a row without gain.
const PATIENCE: u32 = 40;

/// The nodes of a network that is no dearer than `start`, after `effort` steps for each terminal.
pub(crate) fn best(
    graph: &impl Graph,
    terminals: &[Node],
    start: &[Node],
    effort: u32,
) -> Vec<Node> {
    let parts = Part::split(graph, terminals, start, |_| true);
    let solve = |part: &Part| match part.terminals.len() {
        1 => part.expand(&part.terminals),
        count => part.expand(&Search::new(part, u64::from(effort) * count as u64).run()),
    };
    parts.iter().flat_map(solve).collect()
}

/// Like [`best`], but uses only the nodes that `is_kept`, and makes moves only at those `is_near`.
pub(crate) fn best_near(
    graph: &impl Graph,
    terminals: &[Node],
    start: &[Node],
    effort: u32,
    is_kept: &[bool],
    is_near: impl Fn(Node) -> bool,
) -> Vec<Node> {
    let parts = Part::split(graph, terminals, start, |node| is_kept[node as usize]);
    let solve = |part: &Part| {
        let near = part.select(&is_near);
        let places = part.terminals.iter().filter(|&&terminal| near[terminal as usize]).count();
        let mut search = Search::new(part, u64::from(effort) * (places as u64 + 1));
        search.near = Some(near);
        if part.terminals.len() > 1 {
            search.descend(PIECES..=PIECES);
        }
        part.expand(&search.tree.nodes())
    };
    parts.iter().flat_map(solve).collect()
}

struct Search<'a> {
    part: &'a Part,
    tree: Tree<'a>,
    rejoiner: Rejoiner<'a>,
    random: ChaCha8Rng,
    budget: u64,
    /// The nodes at which moves are made, if not all.
    near: Option<Vec<bool>>,
}

impl<'a> Search<'a> {
    fn new(part: &'a Part, budget: u64) -> Self {
        let mut tree = Tree::new(&part.graph, &part.terminals);
        tree.span(&part.start);
        Self {
            part,
            tree,
            rejoiner: Rejoiner::new(&part.graph),
            random: ChaCha8Rng::seed_from_u64(0),
            budget,
            near: None,
        }
    }

    fn run(mut self) -> Vec<Node> {
        // Small moves gain the most for their work, which matters if the budget ends early.
        self.descend(3..=PIECES - 1);
        if self.solve_exactly() {
            return self.tree.nodes();
        }
        self.descend(PIECES..=PIECES);
        let (mut best, mut least) = (self.tree.nodes(), self.tree.cost());
        let mut recent = VecDeque::new();
        let mut patience = PATIENCE;
        while self.has_budget() && patience > 0 {
            self.restart();
            self.descend(PIECES..=PIECES);
            recent.push_front(self.tree.nodes());
            recent.truncate(POOL);
            if self.tree.cost() <= least {
                std::mem::swap(&mut best, &mut recent[0]);
            }
            self.recombine(&best, recent.iter().flatten());
            patience = if self.tree.cost() < least { PATIENCE } else { patience - 1 };
            (best, least) = (self.tree.nodes(), self.tree.cost());
        }
        best
    }

    fn has_budget(&self) -> bool {
        self.rejoiner.work < self.budget
    }

    fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.random.next_u32()) * count as u64) >> 32) as usize
    }

    /// Cuts the whole tree away if there are few enough terminals, and says whether that finished.
    fn solve_exactly(&mut self) -> bool {
        let terminals = &self.part.terminals;
        terminals.len() <= MAX_PIECES && self.rebuild_around(terminals[0], usize::MAX)
    }

    /// Sweeps over the key nodes with ever larger moves, while that helps.
    fn descend(&mut self, sizes: RangeInclusive<usize>) {
        let mut pieces = *sizes.start();
        while sizes.contains(&pieces) && self.has_budget() {
            let before = self.tree.cost();
            for node in self.tree.nodes() {
                let is_near = self.near.as_ref().is_none_or(|near| near[node as usize]);
                if is_near && self.tree.is_key(node) && self.has_budget() {
                    self.rebuild_around(node, pieces);
                }
            }
            if self.tree.cost() == before {
                pieces += 1;
            }
        }
    }

    /// Replaces the tree with a greedy one for slightly wrong costs.
    fn restart(&mut self) {
        let graph = &self.part.graph;
        let noise: Vec<u8> = (0..graph.len()).map(|_| self.below(NOISE) as u8).collect();
        let weights = graph
            .weights()
            .iter()
            .zip(&noise)
            .map(|(&weight, &noise)| weight + (weight >> 8) * Cost::from(noise));
        let blurred = Noisy { graph, weights: weights.collect(), noise };
        let mut terminals = self.part.terminals.clone();
        let root = self.below(terminals.len());
        terminals.swap(0, root);
        self.tree.span(&greedy(&blurred, &terminals));
        self.rejoiner.work += 10 * graph.len() as u64;
    }

    /// Improves `start` using only its own nodes and those of other good trees. In so small a graph
    /// large moves are cheap.
    fn recombine<'n>(&mut self, start: &'n [Node], others: impl Iterator<Item = &'n Node>) {
        let mut pooled = vec![false; self.part.graph.len()];
        for &node in others.chain(start) {
            pooled[node as usize] = true;
        }
        for part in
            Part::split(&self.part.graph, &self.part.terminals, start, |node| pooled[node as usize])
        {
            let mut search = Search::new(&part, self.budget / 8);
            search.random = self.random.clone();
            search.descend(PIECES - 1..=PIECES + 1);
            self.rejoiner.work += search.rejoiner.work;
            self.tree.span(&part.expand(&search.tree.nodes()));
        }
    }

    /// One move. Equally cheap results are taken too, to cross plateaus. Says whether it finished.
    fn rebuild_around(&mut self, node: Node, pieces: usize) -> bool {
        let before = self.tree.cost();
        let mut removed = Vec::new();
        let ends = self.cut_around(node, pieces, &mut removed);
        let pieces = self.pieces(&ends, removed.len());
        let edges =
            self.rejoiner.solve(&self.tree, &pieces, before - self.tree.cost(), self.budget);
        match &edges {
            Some(edges) => self.add_without_cycles(edges, ends.len()),
            None => removed.into_iter().for_each(|edge| self.tree.link(edge)),
        }
        edges.is_some()
    }

    /// Removes adjoining key paths until there are about `pieces` pieces; returns a node of each.
    fn cut_around(&mut self, node: Node, pieces: usize, removed: &mut Vec<Edge>) -> Vec<Node> {
        let mut ends = vec![node];
        while ends.len() < pieces {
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
            ends.extend(paths.into_iter().map(|next| self.tree.cut([end, next], removed)));
        }
        ends
    }

    /// The nodes of each piece that lie near the cut, the largest piece last.
    fn pieces(&mut self, ends: &[Node], removed: usize) -> Pieces {
        let window = 16 + WINDOW * removed / ends.len();
        let mut nodes: Vec<_> = ends.iter().map(|&end| self.tree.nearest(end, window)).collect();
        // The order of the pieces and of their nodes decides ties.
        for piece in &mut nodes {
            let turn = self.below(piece.len());
            piece.rotate_left(turn);
        }
        nodes.sort_by_key(Vec::len);
        Pieces { rest_is_root: nodes.iter().rev().skip(1).all(|piece| piece.len() < window), nodes }
    }

    fn add_without_cycles(&mut self, edges: &[Edge], pieces: usize) {
        let mut nodes = edges.concat();
        nodes.sort_unstable();
        let mut joined = DisjointSets::new(pieces + nodes.len());
        for &edge in edges {
            let fresh = |node| pieces + nodes.partition_point(|&other| other < node);
            let [a, b] =
                edge.map(|node| self.rejoiner.piece_of(node).unwrap_or_else(|| fresh(node)));
            if joined.join(a as u32, b as u32) {
                self.tree.link(edge);
            }
        }
        for node in nodes {
            self.tree.prune(node);
        }
    }
}

/// A graph with every cost raised by a random share.
struct Noisy<'a> {
    graph: &'a Compact,
    weights: Vec<Cost>,
    noise: Vec<u8>,
}

impl Graph for Noisy<'_> {
    fn weights(&self) -> &[Cost] {
        &self.weights
    }

    fn arcs(&self, from: Node) -> impl Iterator<Item = (Node, Cost)> {
        let raise = |(to, cost): (Node, Cost)| {
            (to, cost + ((cost * Cost::from(self.noise[to as usize]) + 128) >> 8))
        };
        self.graph.arcs(from).map(raise)
    }

    fn least_step(&self) -> Cost {
        self.graph.least_step()
    }
}
