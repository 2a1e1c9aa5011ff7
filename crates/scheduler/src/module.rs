use alloc::boxed::Box;

use crate::Status;

/// One action of one module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The iteration, counted from 1.
    pub iteration: u64,
    /// The module's index.
    pub module: usize,
    /// The action, counted from 0.
    pub action: usize,
}

/// What an action says when it returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The next turn belongs to the next action.
    Done,
    /// It wants the next turn too, up to [`Scheduler::MAX_REPEATS`](crate::Scheduler::MAX_REPEATS)
    /// times in a row.
    Again,
}

/// The context in which modules act.
pub trait Host {
    /// Runs before each action: the place for shared upkeep, such as refreshing one cached field.
    fn begin_turn(&mut self, _turn: Turn) {}
}

/// One concern of an AI, cut into actions that are each short enough for one tick.
pub trait Module<C> {
    /// What the status report calls it: by default, what its type is called.
    fn name(&self) -> &str {
        let path = core::any::type_name::<Self>().split('<').next();
        path.and_then(|path| path.rsplit("::").next()).unwrap_or_default()
    }

    /// How many actions it has.
    fn actions(&self) -> usize {
        1
    }

    /// Runs one action, counted from 0.
    fn act(&mut self, action: usize, context: &mut C) -> Progress;

    /// Describes its state under its own branch of the status report.
    fn report(&self, _status: &mut Status) {}
}

impl<C, M: Module<C> + ?Sized> Module<C> for Box<M> {
    fn name(&self) -> &str {
        (**self).name()
    }

    fn actions(&self) -> usize {
        (**self).actions()
    }

    fn act(&mut self, action: usize, context: &mut C) -> Progress {
        (**self).act(action, context)
    }

    fn report(&self, status: &mut Status) {
        (**self).report(status);
    }
}
