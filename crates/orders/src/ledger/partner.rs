//! Sharing a team with another player.

use world::BuildingId;

use super::Ledger;
use crate::{Handle, Order, Sharing, entry::Origin};

impl<T: Clone> Ledger<T> {
    /// Whether a partner commands the team too.
    pub fn sharing(&self) -> Sharing {
        self.sharing
    }

    /// Says whether a partner commands the team too. That may change at any time; orders that are
    /// waiting and that a partner would not want are dropped.
    pub fn set_sharing(&mut self, sharing: Sharing) {
        if std::mem::replace(&mut self.sharing, sharing) == sharing || sharing == Sharing::Alone {
            return;
        }
        for entry in &mut self.entries {
            let mut wishes = std::mem::take(&mut entry.wishes);
            wishes.retain(|wish| sharing.allows(wish.change, entry));
            entry.wishes = wishes;
            let stands = |order: &Order| match entry.building {
                Some(building) => entry.wishes_for(|change| change.order(building.id) == *order),
                None => true,
            };
            self.outbox.retain(|(about, order, _)| *about != Some(entry.handle) || stands(order));
        }
    }

    /// Hands over the building or flag that has this id at the next [`observe`](Self::observe).
    pub fn give(&mut self, id: BuildingId) {
        if !self.gifts.contains(&id) {
            self.gifts.push(id);
        }
    }

    /// Whether it takes our orders: all do, but on a shared team only what we ordered or were given.
    pub fn commands(&self, handle: Handle) -> bool {
        let origin = self.find(handle).map(|index| self.entries[index].origin);
        origin.is_some_and(|origin| self.sharing == Sharing::Alone || origin != Origin::Found)
    }
}
