//! Brings the ledger in step with the world.

use world::{Building, World};

use super::Ledger;
use crate::{
    Lapse,
    entry::{Change, Origin},
    matching,
};

/// A lapse is remembered for this many times the patience, so that it is not retried at once.
const LAPSE_MEMORY: u32 = 10;

impl<T: Clone> Ledger<T> {
    /// Adopts what has appeared, forgets what is gone, and expires what is overdue. Call it
    /// before each round of decisions.
    pub fn observe(&mut self, world: &World) {
        (self.tick, self.most_staff) = (world.tick, world.catalogue.most_staff);
        let pairs = matching::pair(&self.entries, world);
        let mut seen = vec![false; self.entries.len()];
        for (building, index) in world.buildings.iter().zip(pairs) {
            let index = index.unwrap_or_else(|| {
                seen.push(true);
                self.open(building.kind, building.pos, self.origin_of(building, world))
            });
            let entry = &mut self.entries[index];
            (entry.building, entry.pos, seen[index]) = (Some(*building), building.pos, true);
            if entry.origin == Origin::Found && self.gifts.contains(&building.id) {
                entry.origin = Origin::Given;
            }
            self.follow_up(index);
        }
        self.gifts.clear();
        self.close_unseen(&seen);
        let memory = self.patience.saturating_mul(LAPSE_MEMORY);
        self.lapses.retain(|lapse| world.tick.abs_diff(lapse.tick) <= memory);
    }

    /// What we ordered is ours even if it comes after we gave up on it.
    fn origin_of(&self, newcomer: &Building, world: &World) -> Origin {
        let is_late = |lapse: &Lapse| matching::is_at(newcomer, lapse.kind, lapse.pos, world);
        if self.lapses.iter().any(is_late) { Origin::Given } else { Origin::Found }
    }

    /// Sends the wishes that waited for an id, and drops those that are met or overdue.
    fn follow_up(&mut self, index: usize) {
        let entry = &mut self.entries[index];
        let Some(building) = entry.building else { return };
        for mut wish in std::mem::take(&mut entry.wishes) {
            let is_overdue = wish.sent.is_some_and(|sent| self.tick.abs_diff(sent) > self.patience);
            match wish.change {
                change if change.is_met(&building) || !self.sharing.allows(change, entry) => {
                    continue;
                }
                Change::Improve { .. } if is_overdue => {
                    self.lapses.push(entry.lapse(self.tick));
                    continue;
                }
                // A removal is repeated, since its caller has let go of the handle.
                Change::Remove if is_overdue => wish.sent = None,
                _ if is_overdue => continue,
                _ => {}
            }
            if wish.sent.is_none() {
                let order = wish.change.order(building.id);
                self.outbox.push_back((Some(entry.handle), order, wish.tag.clone()));
                wish.sent = Some(self.tick);
            }
            entry.wishes.push(wish);
        }
    }

    /// Forgets what is gone, and gives up on what should have appeared by now.
    fn close_unseen(&mut self, seen: &[bool]) {
        let mut seen = seen.iter();
        let closed = self.entries.extract_if(.., |entry| {
            seen.next() == Some(&false) && !entry.is_awaited(self.tick, self.patience)
        });
        for entry in closed {
            if entry.building.is_none() {
                self.lapses.push(entry.lapse(self.tick));
            }
            self.outbox.retain(|&(about, ..)| about != Some(entry.handle));
        }
    }
}
