use alloc::{vec, vec::Vec};
use core::mem;

use super::fronts::Fronts;
use super::{Graph, flood};

/// The label of a node that is not in the graph.
const NONE: u32 = u32::MAX;

/// The connected components of a graph, kept up to date as it changes.
#[derive(Clone, Debug, Default)]
pub struct Components {
    labels: Vec<u32>,
    /// By label. During an update, `first` is only a bound from below.
    list: Vec<Component>,
    /// The labels that no node has.
    spare: Vec<u32>,
    /// The labels that may have lost their first node.
    shrunk: Vec<u32>,
    /// The ends of lost edges, by label.
    ends: Vec<u32>,
    reached: Vec<u32>,
    moved: Vec<(u32, u32)>,
    fronts: Fronts,
}

/// Nodes that are joined. It says the same whatever changes led to the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Component {
    /// Its lowest node.
    pub first: u32,
    /// How many nodes it has.
    pub size: u32,
}

impl Components {
    /// Labels the nodes of `graph`, which are below `count`.
    pub fn new(graph: &impl Graph, count: usize) -> Self {
        let mut components = Self { labels: vec![NONE; count], ..Self::default() };
        for node in 0..count {
            if components.labels[node] == NONE && graph.holds(node) {
                let label = components.new_label();
                components.relabel_around(graph, node, label);
            }
        }
        components.reached = Vec::new();
        components
    }

    /// The component of `node`, if it is in the graph.
    #[inline]
    pub fn of(&self, node: usize) -> Option<Component> {
        self.list.get(self.labels[node] as usize).copied()
    }

    /// The label of `node`, if it is in the graph. It depends on the changes that led there.
    #[inline]
    pub fn label(&self, node: usize) -> Option<u32> {
        Some(self.labels[node]).filter(|&label| label != NONE)
    }

    /// The component that has `label`, or had it and is now empty.
    #[inline]
    pub fn with_label(&self, label: u32) -> Component {
        self.list[label as usize]
    }

    /// The nodes that the last update gave another label, each with one that it had or `u32::MAX`.
    pub fn moved(&self) -> &[(u32, u32)] {
        &self.moved
    }

    /// Every component, in no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = Component> {
        self.list.iter().copied().filter(|component| component.size > 0)
    }

    /// Follows a change, in time for the smaller side of each component that joins or parts.
    /// `gained` has the nodes that came and both ends of each edge that did, and `lost` the same for
    /// those that went. Either may have further nodes.
    pub fn update(&mut self, graph: &impl Graph, gained: &[u32], lost: &[u32]) {
        self.moved.clear();
        let is_held = |node: &&u32| graph.holds(**node as usize);
        for &node in lost.iter().filter(|node| !is_held(node)) {
            self.relabel(node as usize, NONE);
        }
        gained.iter().filter(is_held).for_each(|&node| self.admit(node as usize));
        for &node in gained.iter().filter(is_held) {
            graph.neighbours(node as usize, |next| self.join(graph, node as usize, next));
        }
        let mut ends = mem::take(&mut self.ends);
        ends.clear();
        ends.extend(lost.iter().filter(is_held));
        self.split(graph, &mut ends);
        self.ends = ends;
        self.find_firsts();
    }

    /// Makes a new node a component of its own.
    fn admit(&mut self, node: usize) {
        if self.labels[node] == NONE {
            let label = self.new_label();
            self.relabel(node, label);
        }
    }

    /// Gives the smaller side of an edge the label of the larger.
    #[inline]
    fn join(&mut self, graph: &impl Graph, one: usize, other: usize) {
        if self.labels[one] != self.labels[other] {
            let size = |node| self.of(node).map_or(0, |component| component.size);
            let (small, large) = if size(one) < size(other) { (one, other) } else { (other, one) };
            let old = self.labels[small];
            self.relabel_around(graph, small, self.labels[large]);
            self.moved.extend(self.reached.iter().map(|&node| (node, old)));
        }
    }

    /// Gives new labels to the pieces that have come apart. Each piece has one of `ends`.
    fn split(&mut self, graph: &impl Graph, ends: &mut Vec<u32>) {
        ends.sort_unstable_by_key(|&end| (self.labels[end as usize], end));
        ends.dedup();
        let (mut fronts, mut rest) = (mem::take(&mut self.fronts), &ends[..]);
        while let Some(&first) = rest.first() {
            let label = |node: u32| self.labels[node as usize];
            let alike;
            (alike, rest) = rest.split_at(rest.partition_point(|&end| label(end) == label(first)));
            if fronts.separate(graph, self.labels.len(), alike) {
                self.relabel_enclosed(&mut fronts, alike.len());
            }
        }
        self.fronts = fronts;
    }

    fn relabel_enclosed(&mut self, fronts: &mut Fronts, count: usize) {
        let mut by_front = mem::take(&mut self.reached);
        by_front.clear();
        by_front.resize(count, NONE);
        for (node, front) in fronts.enclosed() {
            let label = &mut by_front[front as usize];
            if *label == NONE {
                *label = self.new_label();
            }
            self.relabel(node, *label);
        }
        self.reached = by_front;
    }

    fn find_firsts(&mut self) {
        while let Some(label) = self.shrunk.pop() {
            let Component { first, size: 1.. } = &mut self.list[label as usize] else { continue };
            let later = self.labels[*first as usize..].iter();
            *first += later.take_while(|&&other| other != label).count() as u32;
        }
    }

    /// Gives `label` to `start`, and to all that nodes of its old label join it to.
    fn relabel_around(&mut self, graph: &impl Graph, start: usize, label: u32) {
        let labels = &mut self.labels[..];
        let (old, mut first) = (mem::replace(&mut labels[start], label), start as u32);
        self.reached.clear();
        self.reached.push(first);
        flood(&mut self.reached, |node, reached| {
            first = first.min(node);
            graph.neighbours(node as usize, |next| {
                if labels[next] == old {
                    labels[next] = label;
                    reached.push(next as u32);
                }
            });
        });
        self.transfer(Component { first, size: self.reached.len() as u32 }, old, label);
    }

    #[inline]
    fn relabel(&mut self, node: usize, label: u32) {
        let old = mem::replace(&mut self.labels[node], label);
        self.moved.push((node as u32, old));
        self.transfer(Component { first: node as u32, size: 1 }, old, label);
    }

    /// Keeps count of nodes that have `moved` from one label to another.
    #[inline]
    fn transfer(&mut self, moved: Component, from: u32, to: u32) {
        if let Some(gainer) = self.list.get_mut(to as usize) {
            (gainer.first, gainer.size) = (gainer.first.min(moved.first), gainer.size + moved.size);
        }
        if let Some(loser) = self.list.get_mut(from as usize) {
            loser.size -= moved.size;
            if loser.size == 0 {
                loser.first = NONE;
                self.spare.push(from);
            } else if loser.first == moved.first {
                self.shrunk.push(from);
            }
        }
    }

    fn new_label(&mut self) -> u32 {
        self.spare.pop().unwrap_or_else(|| {
            self.list.push(Component { first: NONE, size: 0 });
            self.list.len() as u32 - 1
        })
    }
}
