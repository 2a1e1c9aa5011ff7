//! Which of some tiles are still joined, in time for the smaller sides of a cut.
//!
//! A front spreads from each tile, all in step, and fronts that meet become one. A front that runs
//! out of tiles has found a whole part. The search ends when only one is still going.

use alloc::vec::Vec;

use crate::sets::Sets;

#[derive(Clone, Debug, Default)]
pub(crate) struct Fronts {
    /// For each tile, one more than the front that reached it first, or 0.
    owners: Vec<u32>,
    /// Every tile reached, in order.
    queue: Vec<u32>,
    merged: Sets,
    /// For each merged front, how many of its tiles wait in the queue.
    waiting: Vec<u32>,
}

impl Fronts {
    /// Spreads from the different tiles `starts`, over the neighbours that `next` lists, and says
    /// whether they lie in more than one part.
    pub(crate) fn separate<I: Iterator<Item = usize>>(
        &mut self,
        area: usize,
        starts: &[u32],
        mut next: impl FnMut(usize) -> I,
    ) -> bool {
        self.restart(area, starts);
        let (mut going, mut head, mut is_cut) = (starts.len(), 0, false);
        while going > 1 {
            let tile = self.queue[head] as usize;
            let front = self.merged.root(self.owners[tile] - 1);
            for to in next(tile) {
                going -= usize::from(self.reach(front, to));
            }
            head += 1;
            self.waiting[front as usize] -= 1;
            if self.waiting[front as usize] == 0 {
                is_cut |= going > 1;
                going -= 1;
            }
        }
        is_cut
    }

    /// The merged front that reached `tile`.
    pub(crate) fn front_of(&mut self, tile: u32) -> u32 {
        self.merged.root(self.owners[tile as usize] - 1)
    }

    /// Each tile of the parts that were found whole, with its front.
    pub(crate) fn enclosed(&mut self) -> impl Iterator<Item = (usize, u32)> {
        self.queue.iter().filter_map(|&tile| {
            let front = self.merged.root(self.owners[tile as usize] - 1);
            (self.waiting[front as usize] == 0).then_some((tile as usize, front))
        })
    }

    fn restart(&mut self, area: usize, starts: &[u32]) {
        self.queue.drain(..).for_each(|tile| self.owners[tile as usize] = 0);
        if self.owners.len() < area {
            // Fresh zeroes cost nothing until they are touched.
            self.owners = alloc::vec![0; area];
        }
        self.queue.extend(starts);
        starts.iter().zip(1..).for_each(|(&tile, owner)| self.owners[tile as usize] = owner);
        self.merged.reset(starts.len());
        self.waiting.clear();
        self.waiting.resize(starts.len(), 1);
    }

    /// Gives `tile` to `front`, and says whether that swallowed another front.
    #[inline]
    fn reach(&mut self, front: u32, tile: usize) -> bool {
        let Some(owner) = self.owners[tile].checked_sub(1) else {
            self.owners[tile] = front + 1;
            self.queue.push(tile as u32);
            self.waiting[front as usize] += 1;
            return false;
        };
        let other = self.merged.root(owner);
        if other != front {
            self.merged.merge(front, other);
            self.waiting[front as usize] += self.waiting[other as usize];
        }
        other != front
    }
}
