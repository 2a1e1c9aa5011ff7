//! Lower bounds by Wong's dual ascent.
//!
//! Direct the tree away from a root. Any set of nodes that holds a terminal but not the root must
//! then be entered by one of its arcs, so the cheapest entering arc's cost can be added to the bound
//! and taken off all of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::compact::{Compact, Part};
use super::graph::{Cost, Graph, Node};

/// The bound depends on the root, so several are tried.
const ROOTS: usize = 24;
/// The steps allowed for each arc of a graph, and for any graph. A bound that is cut short holds.
const WORK_PER_ARC: usize = 400;
const LEAST_WORK: usize = 20_000_000;

/// A cost that no network on `terminals` can beat.
pub(crate) fn lower_bound(graph: &impl Graph, terminals: &[Node]) -> Cost {
    Part::split(graph, terminals, &[], |_| true).iter().map(bound_part).sum()
}

fn bound_part(Part { graph, terminals, .. }: &Part) -> Cost {
    // Stored at the arc from `node` to `other`: the cost of coming the opposite way.
    let entering = |node| graph.arcs(node).map(move |(_, edge)| edge + graph.weight(node));
    let costs: Vec<Cost> = (0..graph.len() as Node).flat_map(entering).collect();
    let mut ascent = Ascent {
        graph,
        slack: Vec::new(),
        inside: vec![false; graph.len()],
        active: vec![false; graph.len()],
        members: Vec::new(),
        cut: Vec::new(),
        work_left: LEAST_WORK.max(WORK_PER_ARC * costs.len()),
    };
    let roots = terminals.iter().step_by(terminals.len().div_ceil(ROOTS));
    let bounds = roots.map(|&root| {
        ascent.slack.clone_from(&costs);
        ascent.run(root, terminals)
    });
    bounds.max().unwrap_or(0)
}

struct Ascent<'a> {
    graph: &'a Compact,
    slack: Vec<Cost>,
    /// The root, and the terminals that are not yet reached from another active one for free.
    active: Vec<bool>,
    /// The nodes that reach the current terminal for free, and the arcs that enter them.
    inside: Vec<bool>,
    members: Vec<Node>,
    cut: Vec<usize>,
    work_left: usize,
}

impl Ascent<'_> {
    fn run(&mut self, root: Node, terminals: &[Node]) -> Cost {
        for &terminal in terminals {
            self.active[terminal as usize] = true;
        }
        let others = terminals.iter().filter(|&&terminal| terminal != root);
        let mut queue: BinaryHeap<_> = others.map(|&terminal| Reverse((0, terminal))).collect();
        let mut bound = 0;
        // Small cuts go first: they use up the least slack for what they add.
        while self.work_left > 0
            && let Some(Reverse((_, terminal))) = queue.pop()
        {
            let rival = queue.peek().map_or(usize::MAX, |&Reverse((size, _))| size + size / 8);
            self.members.drain(..).for_each(|node| self.inside[node as usize] = false);
            self.cut.clear();
            self.admit(terminal);
            while self.grow(terminal) && self.work_left > 0 {
                if self.cut.len() > rival {
                    queue.push(Reverse((self.cut.len(), terminal)));
                    break;
                }
                let least = self.cut.iter().map(|&arc| self.slack[arc]).min().unwrap_or(0);
                self.cut.iter().for_each(|&arc| self.slack[arc] -= least);
                bound += least;
            }
        }
        bound
    }

    fn admit(&mut self, node: Node) {
        self.inside[node as usize] = true;
        self.members.push(node);
        self.cut.extend(self.graph.arc_range(node));
    }

    /// Takes in all that reaches `terminal` for free, and says whether it is still active.
    fn grow(&mut self, terminal: Node) -> bool {
        let mut done = 0;
        while self.active[terminal as usize]
            && let Some(&arc) = self.cut.get(done)
        {
            done += 1;
            let other = self.graph.head(arc);
            if self.slack[arc] == 0 && !self.inside[other as usize] {
                self.active[terminal as usize] = !self.active[other as usize];
                self.admit(other);
            }
        }
        self.work_left = self.work_left.saturating_sub(done + 1);
        self.cut.retain(|&arc| !self.inside[self.graph.head(arc) as usize]);
        self.active[terminal as usize]
    }
}
