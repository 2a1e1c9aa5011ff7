//! Joins the few pieces of a cut tree again, at the least possible cost.
//!
//! This is Dreyfus and Wagner's dynamic programme with each piece as one terminal: for every set of
//! pieces, a search finds the cheapest tree from that set to each node. A rule of Hougardy, Silvanus
//! and Vygen keeps it local: once a set's search meets another piece, no dearer tree for that set can
//! be part of an optimum. Most sets then have nothing to search at all.

use smallvec::SmallVec;

use super::compact::Compact;
use super::frontier::Frontier;
use super::graph::{BLOCKED, Cost, Graph, NONE, Node};
use super::surgery::Pieces;
use super::tree::{Edge, Tree};

/// A set of pieces, one bit each.
type Set = usize;

/// What a node is to the search, where it is not in the piece of that number.
const FREE: u8 = u8::MAX;
const UNSEEN: u8 = u8::MAX - 1;

/// A tree that joins some set of pieces to `node`, made of up to two earlier labels.
#[derive(Clone, Copy)]
struct Label {
    cost: Cost,
    node: Node,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    /// A piece by itself.
    Piece,
    /// One edge on from this label.
    Step(u32),
    /// This label, at another node of the same piece.
    Across(u32),
    /// Two trees that meet here.
    Merge(u32, u32),
}

/// A finished label, in the list of those at its node.
struct Entry {
    cost: Cost,
    set: u32,
    label: u32,
    next: u32,
}

/// The reusable memory of the search.
pub(crate) struct Rejoiner<'a, G = Compact> {
    graph: &'a G,
    frontier: Frontier,
    labels: Vec<Label>,
    entries: Vec<Entry>,
    /// By node: its piece, the cost and label in the running search, and its newest entry.
    piece: Vec<u8>,
    cost: Vec<Cost>,
    label: Vec<u32>,
    newest: Vec<u32>,
    /// The nodes that the running search has labelled, and those that any has seen.
    reached: Vec<Node>,
    seen: Vec<Node>,
    /// By set: the labels that its search starts from.
    seeds: Vec<Vec<Label>>,
    /// By piece: the sets whose searches met it.
    meetings: Vec<SmallVec<[(Set, u32); 8]>>,
    /// The steps taken so far.
    pub(crate) work: u64,
}

impl<'a, G: Graph> Rejoiner<'a, G> {
    pub(crate) fn new(graph: &'a G) -> Self {
        Self {
            graph,
            frontier: Frontier::new(graph.least_step()),
            labels: Vec::new(),
            entries: Vec::new(),
            piece: vec![UNSEEN; graph.len()],
            cost: vec![BLOCKED; graph.len()],
            label: vec![NONE; graph.len()],
            newest: vec![NONE; graph.len()],
            reached: Vec::new(),
            seen: Vec::new(),
            seeds: Vec::new(),
            meetings: Vec::new(),
            work: 0,
        }
    }

    /// The cheapest edges that join `pieces` for no more than was cut out; `None` if there are none, or if
    /// the work done passes `deadline` first. Where edges cost nothing they may hold a cycle.
    pub(crate) fn solve(
        &mut self,
        tree: &Tree<G>,
        pieces: &Pieces,
        deadline: u64,
    ) -> Option<Vec<Edge>> {
        self.reset(pieces);
        let (count, bound) = (pieces.nodes.len(), pieces.bound);
        // The cheapest tree for a set that can go on from anywhere in one of its pieces.
        let mut through = vec![NONE; count << count];
        for set in 1..1 << count {
            let has_root = set >> (count - 1) == 1;
            // A set with the root goes on only from there.
            let first = if has_root { count - 1 } else { 0 };
            for piece in (first..count).filter(|&piece| set >> piece & 1 == 1) {
                through[set * count + piece] =
                    self.attach(set, piece, bound, |set| through[set * count + piece]);
            }
            if !has_root {
                self.start(set, pieces, &through[set * count..][..count]);
                let limit = self.search(set, tree, pieces, bound);
                self.finish(set, limit, bound);
            }
            if self.work > deadline {
                return None;
            }
        }
        through.last().filter(|&&label| label != NONE).map(|&label| self.edges(label))
    }

    fn reset(&mut self, pieces: &Pieces) {
        for node in self.seen.drain(..) {
            (self.piece[node as usize], self.newest[node as usize]) = (UNSEEN, NONE);
        }
        for (piece, nodes) in pieces.nodes.iter().enumerate() {
            for &node in nodes {
                self.piece[node as usize] = piece as u8;
            }
            self.seen.extend(nodes);
        }
        self.work += 4 * self.seen.len() as u64;
        self.labels.clear();
        self.entries.clear();
        let sets = 1 << (pieces.nodes.len() - 1);
        self.seeds.resize(self.seeds.len().max(sets), Vec::new());
        self.seeds[..sets].iter_mut().for_each(Vec::clear);
        self.meetings = vec![SmallVec::new(); pieces.nodes.len()];
    }

    fn add(&mut self, label: Label) -> u32 {
        self.labels.push(label);
        self.labels.len() as u32 - 1
    }

    /// The cheapest way to hang the rest of `set` on `piece`, given those for smaller sets.
    fn attach(&mut self, set: Set, piece: usize, bound: Cost, smaller: impl Fn(Set) -> u32) -> u32 {
        if set == 1 << piece {
            return self.add(Label { cost: 0, node: NONE, origin: Origin::Piece });
        }
        self.work += 1 + self.meetings[piece].len() as u64 / 4;
        let within = self.meetings[piece].iter().filter(|(met, _)| met & !set == 0);
        let ways = within.filter_map(|&(met, label)| {
            let rest = smaller(set & !met);
            let cost = self.labels.get(rest as usize)?.cost + self.labels[label as usize].cost;
            (cost <= bound).then_some(Label {
                cost,
                node: NONE,
                origin: Origin::Merge(label, rest),
            })
        });
        ways.min_by_key(|way| way.cost).map_or(NONE, |way| self.add(way))
    }

    fn start(&mut self, set: Set, pieces: &Pieces, through: &[u32]) {
        for (nodes, &label) in pieces.nodes.iter().zip(through).filter(|(_, label)| **label != NONE)
        {
            let cost = self.labels[label as usize].cost;
            for &node in nodes {
                self.offer(Label { cost, node, origin: Origin::Across(label) });
            }
        }
        let seeds = std::mem::take(&mut self.seeds[set]);
        for &seed in &seeds {
            self.offer(seed);
        }
        self.seeds[set] = seeds;
    }

    #[inline]
    fn offer(&mut self, label: Label) {
        let node = label.node as usize;
        if label.cost < self.cost[node] {
            if self.cost[node] == BLOCKED {
                self.reached.push(label.node);
            }
            self.cost[node] = label.cost;
            self.label[node] = self.add(label);
            self.frontier.push(label.cost, label.node);
        }
    }

    /// Spreads the labels of `set` until they meet another piece, and returns the cost of that.
    fn search(&mut self, set: Set, tree: &Tree<G>, pieces: &Pieces, mut limit: Cost) -> Cost {
        let graph = self.graph;
        let mut met = SmallVec::<[(usize, Label); 4]>::new();
        while let Some((cost, node)) = self.frontier.pop(limit) {
            if cost != self.cost[node as usize] || cost > limit {
                continue;
            }
            self.work += 4 + graph.arcs(node).size_hint().0 as u64;
            let origin = Origin::Step(self.label[node as usize]);
            for (next, edge) in graph.arcs(node) {
                let (arrival, weight) = (cost + edge, graph.weight(next));
                if arrival + weight >= self.cost[next as usize] {
                    continue;
                }
                let piece = self.classify(next, tree, pieces);
                if piece == FREE {
                    self.offer(Label { cost: arrival + weight, node: next, origin });
                } else if usize::from(piece) < pieces.nodes.len()
                    && set >> piece & 1 == 0
                    && arrival <= limit
                {
                    if arrival < limit {
                        limit = arrival;
                        met.clear();
                    }
                    if met.iter().all(|&(other, _)| other != piece.into()) {
                        met.push((piece.into(), Label { cost: arrival, node: next, origin }));
                    }
                }
            }
        }
        self.frontier.clear();
        for (piece, label) in met {
            let label = self.add(label);
            self.meetings[piece].push((set, label));
        }
        limit
    }

    #[inline]
    fn classify(&mut self, node: Node, tree: &Tree<G>, pieces: &Pieces) -> u8 {
        if self.piece[node as usize] == UNSEEN {
            let unlisted = pieces.nodes.len() as u8 - u8::from(pieces.rest_is_root);
            self.piece[node as usize] =
                if tree.neighbours(node).is_empty() { FREE } else { unlisted };
            self.seen.push(node);
        }
        self.piece[node as usize]
    }

    /// Merges the labels of `set` with those of disjoint sets, as seeds for their unions.
    fn finish(&mut self, set: Set, limit: Cost, bound: Cost) {
        for node in self.reached.drain(..) {
            let cost = std::mem::replace(&mut self.cost[node as usize], BLOCKED);
            if self.piece[node as usize] != FREE || cost - self.graph.weight(node) > limit {
                continue;
            }
            let (label, arrival) = (self.label[node as usize], cost - self.graph.weight(node));
            let mut next = self.newest[node as usize];
            self.newest[node as usize] = self.entries.len() as u32;
            self.entries.push(Entry { cost, set: set as u32, label, next });
            while let Some(other) = self.entries.get(next as usize) {
                if other.set as Set & set == 0 && arrival + other.cost <= bound {
                    let origin = Origin::Merge(label, other.label);
                    self.seeds[set | other.set as Set].push(Label {
                        cost: arrival + other.cost,
                        node,
                        origin,
                    });
                }
                next = other.next;
                self.work += 1;
            }
        }
    }

    fn edges(&self, label: u32) -> Vec<Edge> {
        let (mut edges, mut pending) = (Vec::new(), vec![label]);
        while let Some(label) = pending.pop() {
            let Label { node, origin, .. } = self.labels[label as usize];
            match origin {
                Origin::Piece => {}
                Origin::Step(from) => {
                    edges.push([node, self.labels[from as usize].node]);
                    pending.push(from);
                }
                Origin::Across(from) => pending.push(from),
                Origin::Merge(a, b) => pending.extend([a, b]),
            }
        }
        edges
    }
}
