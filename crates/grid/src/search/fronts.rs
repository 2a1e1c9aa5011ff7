use alloc::vec::Vec;

use super::Graph;
use super::sets::DisjointSets;

/// Tells which of some nodes are still joined, in time for the smaller sides of a cut.
///
/// A front spreads from each node, all in step, and fronts that meet become one. A front that runs
/// out of nodes has found a whole part. The search ends when only one is still going.
#[derive(Clone, Debug, Default)]
pub struct Fronts {
    /// For each node, one more than the front that reached it first, or 0.
    owners: Vec<u32>,
    /// Every node reached, in order.
    queue: Vec<u32>,
    merged: DisjointSets,
    /// For each merged front, how many of its nodes wait in the queue.
    waiting: Vec<u32>,
}

impl Fronts {
    /// Spreads from the different nodes `starts` of a graph whose nodes are below `count`, and says
    /// whether they lie in more than one part.
    pub fn separate(&mut self, graph: &impl Graph, count: usize, starts: &[u32]) -> bool {
        self.restart(count, starts);
        let (mut going, mut head, mut is_cut) = (starts.len(), 0, false);
        while going > 1 {
            let node = self.queue[head] as usize;
            let front = self.merged.find(self.owners[node] - 1);
            graph.neighbours(node, |to| going -= usize::from(self.reach(front, to)));
            head += 1;
            self.waiting[front as usize] -= 1;
            if self.waiting[front as usize] == 0 {
                is_cut |= going > 1;
                going -= 1;
            }
        }
        is_cut
    }

    /// The merged front that reached `node`.
    pub fn front_of(&mut self, node: u32) -> u32 {
        self.merged.find(self.owners[node as usize] - 1)
    }

    /// Each node of the parts that were found whole, with its front.
    pub(super) fn enclosed(&mut self) -> impl Iterator<Item = (usize, u32)> {
        self.queue.iter().filter_map(|&node| {
            let front = self.merged.find(self.owners[node as usize] - 1);
            (self.waiting[front as usize] == 0).then_some((node as usize, front))
        })
    }

    fn restart(&mut self, count: usize, starts: &[u32]) {
        self.queue.drain(..).for_each(|node| self.owners[node as usize] = 0);
        if self.owners.len() < count {
            // Fresh zeroes cost nothing until they are touched.
            self.owners = alloc::vec![0; count];
        }
        self.queue.extend(starts);
        starts.iter().zip(1..).for_each(|(&node, owner)| self.owners[node as usize] = owner);
        self.merged.reset(starts.len());
        self.waiting.clear();
        self.waiting.resize(starts.len(), 1);
    }

    /// Gives `node` to `front`, and says whether that swallowed another front.
    #[inline]
    fn reach(&mut self, front: u32, node: usize) -> bool {
        let Some(owner) = self.owners[node].checked_sub(1) else {
            self.owners[node] = front + 1;
            self.queue.push(node as u32);
            self.waiting[front as usize] += 1;
            return false;
        };
        let other = self.merged.find(owner);
        if other != front {
            self.merged.absorb(front, other);
            self.waiting[front as usize] += self.waiting[other as usize];
        }
        other != front
    }
}
