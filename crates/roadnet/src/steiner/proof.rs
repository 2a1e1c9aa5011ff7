//! Lower bounds: dual ascent, raised by branch and bound as far as a budget allows.
//!
//! To rule out a cost, drop every node that only a dearer tree could use, and ascend again in what is
//! left. When no more can be dropped, try one node both ways: in the tree, and out of it.

use super::best::best;
use super::bound::Ascent;
use super::compact::{Compact, Part};
use super::construct::greedy;
use super::graph::{Cost, Graph, Node};
use super::tree::Tree;

/// The bound depends on the root, so several are tried: at first, and in each branch.
const ROOTS: usize = 24;
const BRANCH_ROOTS: usize = 6;
/// The steps allowed for the first bound, for each arc of a graph and for any graph.
const WORK_PER_ARC: usize = 400;
const LEAST_WORK: usize = 20_000_000;
/// The steps allowed for raising the bounds of all parts, and the deepest branch.
const PROOF_WORK: usize = 100_000_000;
const MAX_DEPTH: usize = 64;
/// The effort for the tree whose cost is not worth trying to rule out.
const EFFORT: u32 = 20_000;
/// Raising a bound takes many ascents, so it is not begun if the budget has room for fewer than this.
const LEAST_ASCENTS: usize = 100;

/// A cost that no network on `terminals` can beat.
pub(crate) fn lower_bound(graph: &impl Graph, terminals: &[Node]) -> Cost {
    let mut prover = Prover { work_left: PROOF_WORK };
    Part::split(graph, terminals, &[], |_| true).iter().map(|part| prover.bound(part)).sum()
}

struct Prover {
    work_left: usize,
}

impl Prover {
    fn bound(&mut self, Part { graph, terminals, .. }: &Part) -> Cost {
        let work = LEAST_WORK.max(WORK_PER_ARC * graph.arc_count());
        let mut ascent = Ascent::new(graph, work);
        let bounds: Vec<_> =
            roots(terminals, ROOTS).map(|root| ascent.run(root, terminals)).collect();
        let mut bound = bounds.iter().copied().max().unwrap_or(0);
        let each = (work - ascent.work_left) / bounds.len() + graph.arc_count();
        if terminals.len() < 3 || ascent.work_left == 0 || each * LEAST_ASCENTS > self.work_left {
            return bound;
        }

        let known =
            tree(graph, terminals, &best(graph, terminals, &greedy(graph, terminals), EFFORT))
                .cost();
        // Every cost is a multiple of this. Each step is harder than the last, so they are small.
        let arcs = (0..graph.len() as Node).flat_map(|node| graph.arcs(node)).map(|arc| arc.1);
        let unit = arcs.chain(graph.weights().iter().copied()).fold(0, gcd).max(1);
        while bound < known {
            let next = bound + (known - bound).div_ceil(16 * unit) * unit;
            if !self.rules_out(graph, terminals, next - unit, 0) {
                break;
            }
            bound = next;
        }
        bound
    }

    /// Whether it can be shown that every tree on `terminals` costs more than `cost`.
    fn rules_out(&mut self, graph: &Compact, terminals: &[Node], cost: Cost, depth: usize) -> bool {
        if self.work_left == 0 || depth > MAX_DEPTH {
            return false;
        }
        let Some(least) = self.least_costs(graph, terminals, cost) else { return true };
        let is_useful = |node: Node| least[node as usize] <= cost;
        let useful = (0..graph.len() as Node).filter(|&node| is_useful(node)).count();
        if useful < graph.len() - graph.len() / 8 {
            return self.rules_out_within(graph, terminals, cost, depth, is_useful);
        }

        let tree = tree(graph, terminals, &greedy(graph, terminals));
        let choices = tree.nodes().into_iter().filter(|&node| !tree.is_terminal(node));
        let node = choices.max_by_key(|&node| (tree.neighbours(node).len(), graph.weight(node)));
        let Some(node) = node.filter(|_| tree.cost() > cost) else { return false };
        self.rules_out_within(graph, terminals, cost, depth, |other| {
            other != node && is_useful(other)
        }) && cost.checked_sub(graph.weight(node)).is_none_or(|rest| {
            let terminals = [terminals, &[node]].concat();
            self.rules_out_within(&graph.with_free(node), &terminals, rest, depth, is_useful)
        })
    }

    /// [`Self::rules_out`] for the trees whose other nodes all pass `keep`.
    fn rules_out_within(
        &mut self,
        graph: &Compact,
        terminals: &[Node],
        cost: Cost,
        depth: usize,
        keep: impl Fn(Node) -> bool,
    ) -> bool {
        self.work_left = self.work_left.saturating_sub(4 * graph.arc_count());
        match Part::split(graph, terminals, &[], |node| keep(node) || terminals.contains(&node))
            .as_slice()
        {
            [part] => self.rules_out(&part.graph, &part.terminals, cost, depth + 1),
            _ => true,
        }
    }

    /// For each node that is no terminal, the least that a tree through it costs; `None` if all trees
    /// cost more than `cost`.
    fn least_costs(
        &mut self,
        graph: &Compact,
        terminals: &[Node],
        cost: Cost,
    ) -> Option<Vec<Cost>> {
        let mut ascent = Ascent::new(graph, self.work_left);
        let mut least = vec![0; graph.len()];
        let is_possible = roots(terminals, BRANCH_ROOTS).all(|root| {
            let bound = ascent.run(root, terminals);
            if bound <= cost {
                for (least, surcharge) in least.iter_mut().zip(ascent.surcharges(root, terminals)) {
                    *least = (bound + surcharge).max(*least);
                }
            }
            bound <= cost
        });
        self.work_left = ascent.work_left;
        for &terminal in terminals {
            least[terminal as usize] = 0;
        }
        is_possible.then_some(least)
    }
}

fn roots(terminals: &[Node], count: usize) -> impl Iterator<Item = Node> {
    terminals.iter().copied().step_by(terminals.len().div_ceil(count))
}

fn tree<'a>(graph: &'a Compact, terminals: &'a [Node], nodes: &[Node]) -> Tree<'a> {
    let mut tree = Tree::new(graph, terminals);
    tree.span(nodes);
    tree
}

fn gcd(a: Cost, b: Cost) -> Cost {
    if b == 0 { a } else { gcd(b, a % b) }
}
