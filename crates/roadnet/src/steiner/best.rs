//! Local search: cut a tree into a few pieces, join them again optimally, repeat.
//!
//! Two pieces are a key-path exchange. Three or more remove, move and insert junctions. With as many
//! pieces as terminals, the result is the optimum. What is left of the budget goes to fresh starts,
//! each of which is then combined with the best tree so far.

use std::collections::VecDeque;

use super::bound::Ascent;
use super::compact::{Compact, Part};
use super::construct::greedy;
use super::graph::{Cost, Graph, Node};
use super::rejoin::Rejoiner;
use super::surgery::{MAX_PIECES, Pieces, Surgeon, Window};
use super::tree::Edge;

/// A way to cut a tree, and into how many pieces.
#[derive(Clone, Copy)]
enum Move {
    Along(usize, Window),
    Across(usize),
}

const NARROW: Window = Window(8, 4);
const WIDE: Window = Window(150, 0);
/// The moves for the first tree and for one that is mended, for a fresh start, for trees combined, and for the best at the end.
/// Small ones gain the most for their work, and in a small graph large ones are cheap.
const FIRST: Move = Move::Along(3, NARROW);
const LOCAL: Move = Move::Along(5, Window(16, 8));
const FRESH: [Move; 2] = [Move::Along(3, WIDE), Move::Across(5)];
const COMBINED: [Move; 2] = [Move::Along(3, WIDE), Move::Across(7)];
const LAST: Move = Move::Across(7);
/// The effort that a graph's own quick way stands for.
const QUICK: u32 = 50_000;
/// A fresh start sees each cost raised by up to this many 256ths.
const NOISE: usize = 64;
/// One fresh start in so many may use the whole graph.
const UNGUIDED: u32 = 4;
/// How many recent trees are combined with the best.
const POOL: usize = 4;
/// The search ends early after this many fresh starts in a row without gain.
const PATIENCE: u32 = 40;

/// The nodes of a network that is no dearer than `start`, after `effort` steps for each terminal.
pub(crate) fn best(
    graph: &impl Graph,
    terminals: &[Node],
    start: &[Node],
    effort: u32,
) -> Vec<Node> {
    let quick = (effort > 0).then(|| graph.improve_quickly(terminals, start, effort)).flatten();
    let (start, effort) = match quick {
        Some(network) if effort <= QUICK => return network,
        Some(ref network) => (&network[..], effort - QUICK),
        None => (start, effort),
    };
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
        if part.terminals.len() > 1 {
            search.settle_at(LOCAL, near);
        }
        part.expand(&search.surgeon.tree.nodes())
    };
    parts.iter().flat_map(solve).collect()
}

struct Search<'a> {
    part: &'a Part,
    surgeon: Surgeon<'a, Compact>,
    rejoiner: Rejoiner<'a>,
    budget: u64,
}

impl<'a> Search<'a> {
    fn new(part: &'a Part, budget: u64) -> Self {
        Self {
            part,
            surgeon: Surgeon::new(&part.graph, &part.terminals, &part.start),
            rejoiner: Rejoiner::new(&part.graph),
            budget,
        }
    }

    /// A search in a `part` of its graph, with one share in so many of the budget.
    fn within<'b>(&self, part: &'b Part, share: u64) -> Search<'b> {
        let mut search = Search::new(part, self.budget / share);
        search.surgeon.random = self.surgeon.random.clone();
        search
    }

    /// Takes over the tree and the work of a search [within](Self::within) its graph.
    fn adopt(&mut self, search: &Search) {
        self.rejoiner.work += search.rejoiner.work;
        self.surgeon.random = search.surgeon.random.clone();
        self.surgeon.tree.span(&search.part.expand(&search.surgeon.tree.nodes()));
    }

    fn run(mut self) -> Vec<Node> {
        self.settle(&[FIRST]);
        if self.solve_exactly() {
            return self.surgeon.tree.nodes();
        }
        self.settle(&[LOCAL]);
        let (mut best, mut least) = (self.surgeon.tree.nodes(), self.surgeon.tree.cost());
        let (mut recent, mut in_vain) = (VecDeque::new(), 0);
        while self.has_budget() && in_vain < PATIENCE {
            in_vain += 1;
            let bound = if in_vain % UNGUIDED == 0 { None } else { self.follow_ascent() };
            match bound {
                Some(bound) if bound >= least => break,
                Some(_) => {}
                None => self.start_afresh(),
            }
            recent.push_front(self.surgeon.tree.nodes());
            recent.truncate(POOL);
            if self.surgeon.tree.cost() <= least {
                std::mem::swap(&mut best, &mut recent[0]);
            }
            self.recombine(&best, recent.iter().flatten());
            if self.rejoiner.work > self.budget - self.budget / 5 {
                self.settle(&[LAST]);
            }
            in_vain *= u32::from(self.surgeon.tree.cost() >= least);
            (best, least) = (self.surgeon.tree.nodes(), self.surgeon.tree.cost());
        }
        best
    }

    fn has_budget(&self) -> bool {
        self.rejoiner.work < self.budget
    }

    /// Cuts the whole tree away if there are few enough terminals, and says whether that finished.
    fn solve_exactly(&mut self) -> bool {
        let (terminals, whole) = (&self.part.terminals, Move::Along(usize::MAX, WIDE));
        terminals.len() <= MAX_PIECES && self.make(whole, terminals[0]).1.is_some()
    }

    fn settle(&mut self, moves: &[Move]) {
        for &kind in moves {
            self.settle_at(kind, vec![true; self.part.graph.len()]);
        }
    }

    /// Makes moves at the key nodes that are `due`, and again wherever one has helped.
    fn settle_at(&mut self, kind: Move, mut due: Vec<bool>) {
        let mut before = Cost::MAX;
        while self.surgeon.tree.cost() < std::mem::replace(&mut before, self.surgeon.tree.cost()) {
            for node in self.surgeon.tree.nodes() {
                if !due[node as usize] || !self.surgeon.tree.is_key(node) || !self.has_budget() {
                    continue;
                }
                let (cost, (pieces, edges)) = (self.surgeon.tree.cost(), self.make(kind, node));
                if self.surgeon.tree.cost() < cost {
                    edges.iter().flatten().flatten().for_each(|&new| due[new as usize] = true);
                } else {
                    pieces.cuts.iter().for_each(|&cut| due[cut as usize] = false);
                }
            }
        }
    }

    /// One move, with its new edges if it finished. Equally cheap ones are taken too, to cross plateaus.
    fn make(&mut self, kind: Move, node: Node) -> (Pieces, Option<Vec<Edge>>) {
        let pieces = match kind {
            Move::Along(count, window) => self.surgeon.cut(node, count, window),
            Move::Across(count) => {
                self.rejoiner.work += self.part.terminals.len() as u64;
                self.surgeon.cut_across(node, count, NARROW)
            }
        };
        let edges = self.rejoiner.solve(&self.surgeon.tree, &pieces, self.budget);
        self.surgeon.mend(&pieces, edges.as_deref());
        (pieces, edges)
    }

    /// Replaces the tree with a greedy one for slightly wrong costs, and improves that.
    fn start_afresh(&mut self) {
        let graph = &self.part.graph;
        let noise: Vec<u8> = (0..graph.len()).map(|_| self.surgeon.below(NOISE) as u8).collect();
        let weights = graph
            .weights()
            .iter()
            .zip(&noise)
            .map(|(&weight, &noise)| weight + (weight >> 8) * Cost::from(noise));
        let blurred = Noisy { graph, weights: weights.collect(), noise };
        let mut terminals = self.part.terminals.clone();
        let root = self.surgeon.below(terminals.len());
        terminals.swap(0, root);
        self.surgeon.tree.span(&greedy(&blurred, &terminals));
        self.rejoiner.work += 10 * graph.len() as u64;
        self.settle(&FRESH);
    }

    /// Starts afresh among the nodes that dual ascent leaves without a surcharge. They are few, and
    /// hold trees that are close to its lower bound, which is returned.
    fn follow_ascent(&mut self) -> Option<Cost> {
        let (Part { graph, terminals, .. }, work) = (self.part, (self.budget / 4) as usize);
        let (root, mut ascent) =
            (terminals[self.surgeon.below(terminals.len())], Ascent::new(graph, work));
        let (bound, surcharges) = (ascent.run(root, terminals), ascent.surcharges(root, terminals));
        self.rejoiner.work += (work - ascent.work_left) as u64;
        let is_kept =
            |node: Node| surcharges[node as usize] == 0 || self.surgeon.tree.is_terminal(node);
        let [part] = &Part::split(graph, terminals, &[], is_kept)[..] else { return None };
        let mut search = self.within(part, 4);
        search.start_afresh();
        self.adopt(&search);
        Some(bound)
    }

    /// Improves `start` using only its own nodes and those of other good trees.
    fn recombine<'n>(&mut self, start: &'n [Node], others: impl Iterator<Item = &'n Node>) {
        let Part { graph, terminals, .. } = self.part;
        let mut pooled = vec![false; graph.len()];
        for &node in others.chain(start) {
            pooled[node as usize] = true;
        }
        for part in Part::split(graph, terminals, start, |node| pooled[node as usize]) {
            let mut search = self.within(&part, 8);
            search.settle(&COMBINED);
            self.adopt(&search);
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
