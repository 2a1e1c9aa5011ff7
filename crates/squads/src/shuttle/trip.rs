//! What one gatherer will do, and how it keeps to that.

use std::collections::VecDeque;

use world::{Action, Activity, BuildingId};

use super::{Pace, short};
use crate::board::Board;
use crate::labour;
use crate::prospects::Vein;

/// So many trips in a row of which no work has come are a jam.
const MOST_SETBACKS: u8 = 6;

/// An action with the ticks at which it is to begin and end.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Deed {
    pub(super) action: Action,
    pub(super) begin: u32,
    pub(super) end: u32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Trip {
    pub(super) deeds: VecDeque<Deed>,
    post: Option<BuildingId>,
    /// When the first deed was commanded, if it has been.
    begun: Option<u32>,
    setbacks: u8,
}

impl Trip {
    /// Gives it up, for a unit that does something else.
    pub(crate) fn cancel(&mut self) {
        self.deeds.clear();
        self.begun = None;
    }

    pub(super) fn adopt(&mut self, deeds: VecDeque<Deed>, post: BuildingId) {
        (self.deeds, self.post) = (deeds, Some(post));
    }

    /// Gives it up, if the unit `at` cannot go on with it for `post`.
    pub(super) fn review(&mut self, board: &Board, at: usize, post: BuildingId, vein: &Vein) {
        if self.post != Some(post) || !self.is_feasible(board, at, vein) {
            self.abandon();
        }
    }

    fn abandon(&mut self) {
        self.setbacks = self.setbacks.saturating_add((!self.deeds.is_empty()).into());
        self.cancel();
    }

    /// Whether it has been given up so often that it counts as a jam. The count then begins anew.
    pub(super) fn take_jam(&mut self) -> bool {
        let is_jammed = self.setbacks >= MOST_SETBACKS;
        self.setbacks *= u8::from(!is_jammed);
        is_jammed
    }

    /// Takes leave of the deed that the unit `at` has ended, and learns from it what `pace` is.
    pub(super) fn conclude(&mut self, board: &Board, at: usize, pace: &mut Pace) -> Pace {
        let (unit, now) = (board.unit(at), board.world.tick);
        let Some((begun, deed)) =
            self.begun.take().and_then(|it| Some((it, self.deeds.pop_front()?)))
        else {
            return *pace;
        };
        let took = short(now.saturating_sub(begun));
        match deed.action {
            Action::Move(to) if to == unit.pos => pace.step = took,
            Action::Gather(_) if unit.cargo.is_some() => {
                (pace.gathering, self.setbacks) = (took, 0);
            }
            Action::BringBack(_) if unit.cargo.is_none() => {
                (pace.delivery, self.setbacks) = (took, 0);
            }
            _ => self.abandon(),
        }
        if now != deed.end {
            self.cancel();
        }
        *pace
    }

    /// Whether the next deed can be done at its time, as far as is known.
    fn is_feasible(&self, board: &Board, at: usize, vein: &Vein) -> bool {
        let (now, from) = (board.world.tick, board.unit(at).pos);
        self.deeds.front().is_some_and(|deed| match deed.action {
            _ if deed.begin != now => deed.begin > now,
            Action::Move(to) => board.is_free(to) && board.exits(from).any(|it| it == to),
            Action::Gather(tile) => labour::may_gather(board, vein, tile),
            _ => true,
        })
    }

    /// Whether it is time to think further: so long before the next walk that others can plan round it.
    pub(super) fn is_running_out(&self, now: u32) -> bool {
        self.deeds.len() <= 1 && self.deeds.front().is_none_or(|last| last.begin == now)
    }

    pub(super) fn go_on(&mut self, board: &Board, at: usize, vein: &Vein) -> Option<Action> {
        let (next, now) = (*self.deeds.front()?, board.world.tick);
        if next.begin > now || !self.is_feasible(board, at, vein) {
            return Some(Action::Wait);
        }
        self.begun = Some(now);
        Some(next.action)
    }

    /// Whether a unit with this `activity` is on time for it.
    pub(super) fn is_kept(&self, now: u32, activity: Option<Activity>) -> bool {
        self.deeds.front().is_some_and(|deed| {
            let until = activity.map(|it| it.until).filter(|&it| it < u32::MAX);
            deed.end >= until.unwrap_or(now)
        })
    }
}
