//! Noticing that an attack gains nothing.

use context::prelude::*;

/// What the army has had to show for its time in the field.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct Stall {
    /// The finished enemy buildings and the tick, at the last look.
    standing: u32,
    looked: u32,
    /// The ticks afield since one last fell.
    fruitless: u32,
    /// The army stays at home until this tick.
    pub(super) until: u32,
}

impl Stall {
    /// Calls the army home once it has been afield for `patience` ticks in vain. Across a channel or a
    /// causeway its warriors arrive one by one, hungry, and never have the time to train.
    pub(super) fn observe(&mut self, world: &World, is_afield: bool, patience: Option<u32>) {
        let standing = world.enemy_buildings().filter(|it| it.phase != Phase::Construction);
        let standing = standing.count() as u32;
        if standing < self.standing || standing == 0 {
            self.fruitless = 0;
        } else if is_afield {
            self.fruitless = self.fruitless.saturating_add(world.tick.abs_diff(self.looked));
        }
        (self.standing, self.looked) = (standing, world.tick);
        if let Some(patience) = patience.filter(|&ticks| self.fruitless >= ticks) {
            (self.fruitless, self.until) = (0, world.tick.saturating_add(patience));
        }
    }
}
