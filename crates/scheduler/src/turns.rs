use alloc::vec::Vec;

use crate::{Host, Module, Progress, Turn};

/// When turns happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pace {
    warm_up: u32,
    ticks_per_turn: u32,
}

impl Pace {
    /// No turn before the timer reads `warm_up`; then one whenever the timer is just short of a
    /// multiple of `ticks_per_turn`, where 0 counts as 1.
    pub const fn new(warm_up: u32, ticks_per_turn: u32) -> Self {
        Self { warm_up, ticks_per_turn }
    }

    fn has_turn_at(self, timer: u64) -> bool {
        let period = u64::from(self.ticks_per_turn.max(1));
        timer >= self.warm_up.into() && timer % period == period - 1
    }
}

/// Hands out turns. The caller keeps the modules, so it can read them, and save them its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scheduler {
    pace: Pace,
    rota: Vec<usize>,
    timer: u64,
    iteration: u64,
    slot: usize,
    action: usize,
    repeats: u8,
}

impl Scheduler {
    /// How many extra turns in a row an action can have by returning [`Progress::Again`].
    pub const MAX_REPEATS: u8 = 8;

    /// A scheduler that visits the modules with the indices in `rota`, in that order.
    pub fn new(pace: Pace, rota: impl IntoIterator<Item = usize>) -> Self {
        let rota: Vec<_> = rota.into_iter().collect();
        Self { pace, slot: rota.len(), rota, timer: 0, iteration: 0, action: 0, repeats: 0 }
    }

    /// How often [`tick`](Self::tick) has been called.
    pub fn timer(&self) -> u64 {
        self.timer
    }

    /// The present iteration, counted from 1; 0 before the first turn.
    pub fn iteration(&self) -> u64 {
        self.iteration
    }

    /// Whether the next call of [`tick`](Self::tick) brings a turn.
    pub fn turn_is_due(&self) -> bool {
        !self.rota.is_empty() && self.pace.has_turn_at(self.timer.wrapping_add(1))
    }

    /// Whether the next turn begins a new iteration.
    pub fn is_between_iterations<C>(&self, modules: &[impl Module<C>]) -> bool {
        let actions = |&index: &usize| modules.get(index).map_or(0, Module::actions);
        let mut left = self.rota.iter().skip(self.slot).map(actions);
        left.next().is_none_or(|count| self.action >= count) && left.all(|count| count == 0)
    }

    /// Advances the timer and, if a turn is due, runs it. Indices on the rota that name no module
    /// are passed over.
    pub fn tick<C: Host>(
        &mut self,
        modules: &mut [impl Module<C>],
        context: &mut C,
    ) -> Option<Turn> {
        let due = self.turn_is_due();
        self.timer = self.timer.wrapping_add(1);
        if due { self.act(modules, context) } else { None }
    }

    /// Runs the next action now, and leaves the timer as it is.
    pub fn act<C: Host>(
        &mut self,
        modules: &mut [impl Module<C>],
        context: &mut C,
    ) -> Option<Turn> {
        let turn = self.seek(|index| modules.get(index).map_or(0, Module::actions))?;
        context.begin_turn(turn);
        let progress = modules[turn.module].act(turn.action, context);
        if progress == Progress::Again && self.repeats < Self::MAX_REPEATS {
            self.repeats += 1;
        } else {
            (self.action, self.repeats) = (self.action + 1, 0);
        }
        Some(turn)
    }

    /// Moves to the next action that exists, in a new iteration if this one has no more.
    fn seek(&mut self, actions: impl Fn(usize) -> usize) -> Option<Turn> {
        while self.rota.get(self.slot).is_some_and(|&module| self.action >= actions(module)) {
            (self.slot, self.action) = (self.slot + 1, 0);
        }
        if self.slot >= self.rota.len() {
            self.slot = self.rota.iter().position(|&module| actions(module) > 0)?;
            (self.action, self.iteration) = (0, self.iteration.wrapping_add(1));
        }
        Some(Turn { iteration: self.iteration, module: self.rota[self.slot], action: self.action })
    }
}
