//! The cheapest tree for every set of a few terminals (Dreyfus and Wagner, 1971).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::steiner::{BLOCKED, Compact, Cost, Graph, Node};

/// The most steps that it is worth.
const WORK: u64 = 60_000_000;
/// What the search of one set takes for each node, in steps.
const SEARCH: u64 = 40;

#[derive(Clone, Copy)]
enum Origin {
    Terminal,
    Step(Node),
    /// This set and the rest meet here.
    Merge(u32),
}

/// By set and node, the cheapest tree that holds both.
pub(super) struct Subsets(Vec<Vec<(Cost, Origin)>>);

impl Subsets {
    /// `None` if that would take too long.
    pub(super) fn new(graph: &Compact, weights: &[Cost], terminals: &[Node]) -> Option<Self> {
        let count = terminals.len() as u32;
        let steps = 3_u64.checked_pow(count)? / 2 + (SEARCH << count);
        if steps.saturating_mul(graph.len() as u64) > WORK {
            return None;
        }
        let mut trees: Vec<Vec<(Cost, Origin)>> = vec![Vec::new()];
        for set in 1..1_usize << count {
            let mut own = vec![(BLOCKED, Origin::Terminal); graph.len()];
            if set.is_power_of_two() {
                let terminal = terminals[set.ilog2() as usize] as usize;
                own[terminal].0 = weights[terminal];
            }
            for half in (1..set).filter(|half| half & !set == 0 && *half < set ^ half) {
                let both = trees[half].iter().zip(&trees[set ^ half]).zip(weights);
                for (own, ((one, other), weight)) in own.iter_mut().zip(both) {
                    if one.0 + other.0 - weight < own.0 {
                        *own = (one.0 + other.0 - weight, Origin::Merge(half as u32));
                    }
                }
            }
            spread(graph, weights, &mut own);
            trees.push(own);
        }
        Some(Self(trees))
    }

    /// The nodes of the cheapest tree for `set`, of which `terminal` is one.
    pub(super) fn tree(&self, set: usize, terminal: Node) -> Vec<Node> {
        let (mut nodes, mut pending) = (Vec::new(), vec![(set, terminal)]);
        while let Some((set, node)) = pending.pop() {
            nodes.push(node);
            match self.0[set][node as usize].1 {
                Origin::Terminal => {}
                Origin::Step(from) => pending.push((set, from)),
                Origin::Merge(half) => {
                    pending.extend([(half as usize, node), (set ^ half as usize, node)]);
                }
            }
        }
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }
}

fn spread(graph: &Compact, weights: &[Cost], trees: &mut [(Cost, Origin)]) {
    let known = (0..).zip(&*trees).filter(|(_, tree)| tree.0 < BLOCKED);
    let mut queue: BinaryHeap<_> = known.map(|(node, tree)| Reverse((tree.0, node))).collect();
    while let Some(Reverse((cost, node))) = queue.pop() {
        if cost > trees[node as usize].0 {
            continue;
        }
        for (next, _) in graph.arcs(node) {
            let cost = cost + weights[next as usize];
            if cost < trees[next as usize].0 {
                trees[next as usize] = (cost, Origin::Step(node));
                queue.push(Reverse((cost, next)));
            }
        }
    }
}
