//! Sends units on detours, and calls them off.

use alloc::vec::Vec;
use core::mem;

use super::look::Look;
use super::obstacle::Obstacle;
use super::scout::Scout;
use super::stage::Stage;
use crate::floor::{Floor, Scene};

/// The steps that a unit may lose on a detour before it thinks again.
const SLACK: u32 = 4;

impl Stage {
    /// Whether `unit` is on a detour that still makes sense. Any other is dropped.
    #[inline]
    pub(super) fn keeps_detour(&mut self, floor: &Floor, unit: usize) -> bool {
        let (member, detour) = (&self.members[unit], &self.members[unit].trip.detour);
        let Some((&end, &next)) = detour.first().zip(detour.last()) else { return false };
        let gives_way = |tile| {
            let obstacle = self.obstacle(floor, unit, tile);
            matches!(obstacle, Obstacle::None | Obstacle::Passing(_) | Obstacle::Stranger(_))
        };
        let is_sound = self.now < member.trip.review_at
            && self.walker(unit).has_step(member.at, next)
            && gives_way(next)
            && gives_way(end);
        if !is_sound {
            self.members[unit].trip.detour.clear();
        }
        is_sound
    }

    /// Sends `unit` on a detour, if there is one. Each peer on the way moves up to the place of the
    /// next, so that none has to come back.
    pub(super) fn take_detour(&mut self, floor: &Floor, scout: &mut Scout, unit: usize) -> bool {
        let Some(end) = Look::new(self, floor, unit).find_end(scout) else { return false };
        self.count_try(unit);
        let review_at = self.after(2 * scout.way_back(end).count() as u32 + SLACK);
        let mut leg = Vec::new();
        for tile in scout.way_back(end) {
            let holder = floor.holder(tile).filter(|&holder| self.members[holder].at == tile);
            if let Some(mover) = holder.filter(|&holder| self.moves_up(holder, unit)) {
                let trip = &mut self.members[mover].trip;
                (trip.detour, trip.review_at, trip.rest) = (mem::take(&mut leg), review_at, None);
            }
            leg.push(tile);
        }
        true
    }

    fn moves_up(&self, other: usize, unit: usize) -> bool {
        other == unit || (self.members[other].is_resting() && self.are_alike(unit, other))
    }

    /// Detours that follow hard on each other count as one.
    fn count_try(&mut self, unit: usize) {
        let (until, trip) = (self.after(2 * SLACK), &mut self.members[unit].trip);
        if self.now >= trip.counted_until {
            (trip.tries, trip.counted_until) = (trip.tries.saturating_add(1), until);
        }
    }
}
