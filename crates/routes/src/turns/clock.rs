//! Turns and points as one number, the time, of which less is better.
//!
//! A turn has one more moment than it has points, so that its end is not the next one's beginning.

use super::Stage;
use crate::error::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Payment {
    InFull,
    WhatIsLeft,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clock {
    pub(super) points: u32,
    /// The points of the first turn.
    pub(super) first: u32,
    pub(super) most_turns: u32,
    pub(super) payment: Payment,
}

impl Clock {
    pub(crate) const fn check(self) -> Result<(), Error> {
        if self.points == 0 || self.points == u32::MAX || self.first > self.points {
            return Err(Error::Points { each_turn: self.points, left: self.first });
        }
        Ok(())
    }

    pub(crate) const fn start(self) -> u32 {
        self.points - self.first
    }

    /// The last time that is allowed.
    pub(crate) const fn limit(self) -> u32 {
        match self.most_turns.checked_mul(self.points + 1) {
            Some(moments) => moments.saturating_sub(1),
            None => u32::MAX,
        }
    }

    #[inline]
    pub(crate) const fn stage(self, time: u32) -> Stage {
        Stage { turn: time / (self.points + 1) + 1, left: self.left(time) }
    }

    #[inline]
    pub(crate) const fn left(self, time: u32) -> u32 {
        self.points - time % (self.points + 1)
    }

    /// The points that a step takes of those that are `left`, if it can be taken.
    #[inline]
    pub(crate) fn charge(self, left: u32, price: u32) -> Option<u32> {
        (left > 0 && (price <= left || self.payment == Payment::WhatIsLeft))
            .then(|| price.min(left))
    }

    /// The beginning of the next turn, and its points.
    #[inline]
    pub(crate) const fn next_turn(self, time: u32, left: u32) -> (u32, u32) {
        (time.saturating_add(left + 1), self.points)
    }

    /// Whether a step may take fewer points than it costs.
    pub(crate) fn is_lenient(self) -> bool {
        self.payment == Payment::WhatIsLeft
    }

    /// The time after so many `steps` at one `price`, where any point that is left buys one.
    #[inline]
    pub(crate) fn after(self, time: u32, steps: u32, price: u32) -> u32 {
        let left = self.left(time);
        let Some(later) = steps.checked_sub(left.div_ceil(price) + 1) else {
            return time.saturating_add(steps.saturating_mul(price).min(left));
        };
        let per_turn = self.points.div_ceil(price);
        let last = (later % per_turn + 1).saturating_mul(price).min(self.points);
        let between = (later / per_turn).saturating_mul(self.points + 1);
        self.next_turn(time, left).0.saturating_add(between).saturating_add(last)
    }
}
