//! Ways round or through units that do not move, to a tile that is nearer to the goal.

use alloc::vec::Vec;

use super::obstacle::Obstacle;
use super::scout::{Find, Scout};
use super::stage::Stage;
use crate::floor::{Floor, Scene};
use crate::goal::Need;
use crate::{Tile, UNKNOWN};

/// The most steps of a detour, and one more for each that the unit has waited.
const LONGEST: u32 = 24;
/// The steps that it is worth to leave a resting unit in peace.
const COURTESY: u64 = 2;
/// The steps that a unit may lose on a detour before it thinks again.
const SLACK: u32 = 4;

impl Stage {
    /// Whether `unit` is on a detour that still makes sense. Any other is dropped.
    #[inline]
    pub(super) fn keeps_detour(&mut self, floor: &Floor, unit: usize) -> bool {
        let member = &self.members[unit];
        let (Some(&end), Some(&next)) = (member.trip.detour.first(), member.trip.detour.last())
        else {
            return false;
        };
        let at_end = self.obstacle(floor, unit, end);
        let is_sound = self.now < member.trip.review_at
            && self.walker(unit).has_step(member.at, next)
            && self.obstacle(floor, unit, next) < Obstacle::Peer(0)
            && at_end < Obstacle::Peer(0);
        if !is_sound {
            self.members[unit].trip.detour.clear();
        }
        is_sound
    }

    /// Sends `unit` on a detour, if there is one.
    pub(super) fn take_detour(&mut self, floor: &Floor, scout: &mut Scout, unit: usize) -> bool {
        let Some(end) = self.explore(floor, scout, unit) else { return false };
        let counted_until = self.after(2 * SLACK);
        let trip = &mut self.members[unit].trip;
        if self.now >= trip.counted_until {
            (trip.tries, trip.counted_until) = (trip.tries.saturating_add(1), counted_until);
        }
        // Each peer on the way moves up to the place of the next, so that none has to come back.
        let mut leg = Vec::new();
        for tile in scout.way_back(end) {
            match floor.holder(tile) {
                Some(peer) if self.members[peer].at == tile && self.moves_up(peer, unit) => {
                    self.send(peer, core::mem::replace(&mut leg, Vec::from([tile])));
                }
                _ => leg.push(tile),
            }
        }
        true
    }

    fn moves_up(&self, other: usize, unit: usize) -> bool {
        other == unit || (self.members[other].is_resting() && self.are_alike(unit, other))
    }

    fn send(&mut self, unit: usize, detour: Vec<Tile>) {
        let review_at = self.after(2 * detour.len() as u32 + SLACK);
        let trip = &mut self.members[unit].trip;
        (trip.detour, trip.review_at, trip.rest) = (detour, review_at, None);
    }

    /// The end of the best detour.
    fn explore(&self, floor: &Floor, scout: &mut Scout, unit: usize) -> Option<Tile> {
        let member = &self.members[unit];
        let longest = LONGEST + member.trip.stall.max(member.trip.rested_for) / self.beat;
        let (mut nearest, mut nearest_stranger) = (member.today.distance, None);
        scout.begin(member.at);
        while let Some(find) = scout.next() {
            let (there, obstacle) =
                (self.distance(unit, find.tile), self.obstacle(floor, unit, find.tile));
            if there < member.today.distance && self.may_stop(floor, unit, there, obstacle) {
                return Some(find.tile);
            }
            if there < nearest {
                let is_passable = there > 0 && matches!(obstacle, Obstacle::Stranger(_));
                (nearest, nearest_stranger) = (there, is_passable.then_some(find.tile));
            }
            if find.steps < longest {
                self.look_on(floor, scout, unit, find, obstacle);
            }
        }
        // The way leads on through more resting strangers than the scout can see.
        nearest_stranger.filter(|_| scout.is_full())
    }

    fn look_on(&self, floor: &Floor, scout: &mut Scout, unit: usize, from: Find, here: Obstacle) {
        let stride = u64::from(self.walker(unit).terrain().stride());
        let member = &self.members[unit];
        // A peer is never sent further off, so that a group comes to rest.
        let farthest = match here {
            Obstacle::Peer(peer) => self.members[peer].today.distance,
            _ => UNKNOWN,
        };
        for exit in self.walker(unit).exits(from.tile) {
            if !scout.wants(exit.to) {
                continue;
            }
            let toll = match self.obstacle(floor, unit, exit.to) {
                Obstacle::None | Obstacle::Passing(_) => 0,
                // An idle unit does not disturb those that have arrived, just to get home.
                Obstacle::Stranger(other)
                    if member.today.need == Need::None && self.outranks(other, unit) =>
                {
                    continue;
                }
                Obstacle::Stranger(_) => COURTESY * stride,
                Obstacle::Peer(_) if self.is_small(unit) => COURTESY * stride,
                _ => continue,
            };
            let left = match self.distance(unit, exit.to) {
                left if left > farthest => continue,
                UNKNOWN => u64::from(member.today.distance) + from.cost,
                left => left.into(),
            };
            scout.step(from, exit.to, u64::from(exit.cost) + toll, 2 * left);
        }
    }

    /// Whether a detour may end on a tile that is `left` from the goal, and has `obstacle`.
    fn may_stop(&self, floor: &Floor, unit: usize, left: u32, obstacle: Obstacle) -> bool {
        let need = self.members[unit].today.need;
        match obstacle {
            Obstacle::None => true,
            Obstacle::Passing(other) => !self.are_alike(unit, other),
            Obstacle::Stranger(other) if left == 0 || need == Need::Nearby => {
                self.outranks(unit, other) || (left == 0 && self.can_move_up(floor, other))
            }
            _ => false,
        }
    }

    /// Whether `unit` has a free tile of its goal beside it.
    fn can_move_up(&self, floor: &Floor, unit: usize) -> bool {
        self.walker(unit).exits(self.members[unit].at).any(|exit| {
            self.distance(unit, exit.to) == 0
                && self.obstacle(floor, unit, exit.to) == Obstacle::None
        })
    }
}
