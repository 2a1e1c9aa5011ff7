//! When a unit looks for a detour, when it gives up and rests, and when it wakes again.

use super::member::Rest;
use super::obstacle::Obstacle;
use super::scout::Scout;
use super::stage::Stage;
use crate::dice::scatter;
use crate::floor::{Floor, Scene};
use crate::goal::Need;

/// The tiles that the scout may see in a tick, and one more for each unit.
const SCOUTING: usize = 1500;
/// The least and the most steps between a blocked unit's looks for a way.
const SHORTEST_NAP: u32 = 4;
const LONGEST_NAP: u32 = 128;
/// A group has gathered within so many steps of its place, whatever stands on that.
const HEART: u32 = 2;
/// A unit is nearly at its group's place within so many steps as the crow flies.
const NEARLY: u32 = 8;
/// A unit despairs after so many tries in vain, and sooner if it is nearly at its group's place.
const TRIES: u32 = 48;
const TRIES_TO_GATHER: u32 = 8;
/// Or once it has contended for a place for so many steps, and come no nearer than it had been.
const STRIFE: u32 = 96;
/// A unit rests once it has lost its place at its goal so often.
const OUSTINGS: u8 = 4;

impl Stage {
    /// Finds a detour or a rest for each unit that has nothing but obstacles ahead, and wakes those
    /// whose way has cleared.
    pub(super) fn review(&mut self, floor: &Floor, scout: &mut Scout) {
        let count = self.members.len();
        let first = (scatter(self.now) % count.max(1) as u64) as usize;
        let mut scouting = SCOUTING + count;
        for unit in (first..count).chain(0..first) {
            if self.cedes_seat(floor, unit) || !self.is_in_doubt(floor, unit) {
                continue;
            }
            if self.despairs(unit) {
                self.despair(floor, unit);
            } else if self.has_way_on(floor, unit) {
                self.members[unit].trip.rest = None;
            } else if self.is_due_to_look(floor, unit) && scouting > 0 {
                if !self.take_detour(floor, scout, unit) {
                    self.give_up(floor, unit);
                }
                scouting = scouting.saturating_sub(scout.tiles_seen());
            }
        }
    }

    /// Where goals overlap, two units can take a tile from each other for ever. So one gives it up.
    #[inline]
    fn cedes_seat(&mut self, floor: &Floor, unit: usize) -> bool {
        let member = &self.members[unit];
        let Some(seat) = member.trip.seat.filter(|_| member.is_under_way()) else { return false };
        let is_rival = |other: usize| {
            self.members[other].trip.rest == Some(Rest::There) && !self.outranks(unit, other)
        };
        if !member.is_ready() || !floor.holder(seat).is_some_and(is_rival) {
            return false;
        }
        let trip = &mut self.members[unit].trip;
        (trip.seat, trip.oustings) = (None, trip.oustings.saturating_add(1));
        let cedes = trip.oustings >= OUSTINGS;
        if cedes {
            trip.detour.clear();
            self.put_to_rest(unit, Rest::Weary, LONGEST_NAP);
        }
        cedes
    }

    /// Most units need no review: they are busy, have arrived, or get on.
    #[inline]
    fn is_in_doubt(&mut self, floor: &Floor, unit: usize) -> bool {
        let member = &mut self.members[unit];
        if !member.is_ready() || member.trip.rest == Some(Rest::There) {
            return false;
        }
        // Once it has gathered it only steps onto free tiles, or groups that overlap would never rest.
        if member.today.need == Need::Nearby && member.trip.has_arrived {
            member.trip.rest = Some(Rest::Gathered);
        }
        let (has_moved, trip) = (member.today.has_moved, &member.trip);
        match trip.rest {
            Some(Rest::Gathered) => has_moved || (self.now ^ unit as u64) & 1 == 0,
            Some(Rest::Weary) => self.now >= trip.review_at,
            Some(_) => true,
            // One that has moved and now cannot is reviewed a tick later.
            None => {
                let is_held_up = !has_moved || trip.tries >= TRIES_TO_GATHER;
                !self.keeps_detour(floor, unit) && is_held_up
            }
        }
    }

    fn has_way_on(&self, floor: &Floor, unit: usize) -> bool {
        let may_push = self.members[unit].trip.rest != Some(Rest::Gathered);
        self.ahead(floor, unit).any(|obstacle| match obstacle {
            Obstacle::None => true,
            Obstacle::Passing(_) => may_push,
            _ => false,
        })
    }

    /// Of a queue, only those at the front look again. The others wake when those move.
    fn is_due_to_look(&mut self, floor: &Floor, unit: usize) -> bool {
        let trip = &self.members[unit].trip;
        let (rest, is_due) = (trip.rest, self.now >= trip.review_at);
        if rest != Some(Rest::Blocked) {
            return rest != Some(Rest::Gathered) && self.members[unit].today.distance > 0;
        }
        if self.ahead(floor, unit).any(|obstacle| obstacle == Obstacle::Fixed) {
            self.note_delay(unit);
        }
        let is_queue = |obstacle| match obstacle {
            Obstacle::Peer(other) => self.members[other].trip.rest == Some(Rest::Blocked),
            _ => false,
        };
        is_due && !self.ahead(floor, unit).all(is_queue)
    }

    fn give_up(&mut self, floor: &Floor, unit: usize) {
        if self.ahead(floor, unit).any(|obstacle| obstacle == Obstacle::Dawdler) {
            return;
        }
        let (member, is_off_chart) = (&self.members[unit], self.downhill(unit).next().is_none());
        if let Some(slot) = member.today.lead.filter(|_| is_off_chart) {
            return self.guides[slot].outdate();
        }
        let nap = (member.trip.rested_for / self.beat).clamp(SHORTEST_NAP, LONGEST_NAP);
        let rest = if self.has_gathered(floor, unit) { Rest::Gathered } else { Rest::Blocked };
        self.put_to_rest(unit, rest, nap);
    }

    fn has_gathered(&self, floor: &Floor, unit: usize) -> bool {
        let has_arrived = |obstacle| match obstacle {
            Obstacle::Peer(other) | Obstacle::Stranger(other) => {
                self.members[other].need_to_stay() != Need::None
            }
            _ => false,
        };
        let today = self.members[unit].today;
        let is_at_heart = today.distance <= HEART * self.walker(unit).terrain().stride();
        today.need == Need::Nearby && (is_at_heart || self.ahead(floor, unit).any(has_arrived))
    }

    /// Each time it does so sooner.
    fn despairs(&self, unit: usize) -> bool {
        let trip = &self.members[unit].trip;
        trip.tries >= (TRIES >> trip.despairs.min(2))
            || trip.strife >= (STRIFE >> trip.despairs.min(2)) * self.beat
            || (trip.tries >= TRIES_TO_GATHER && self.is_nearly_gathered(unit))
    }

    /// Stops a unit that gets nowhere, each time for longer, rather than have it dance for ever.
    fn despair(&mut self, floor: &Floor, unit: usize) {
        let rest = match self.ahead(floor, unit).min() {
            _ if self.is_nearly_gathered(unit) => Rest::Gathered,
            Some(Obstacle::None | Obstacle::Passing(_)) => Rest::Weary,
            _ if self.members[unit].trip.despairs > 0 => Rest::Weary,
            _ => Rest::Blocked,
        };
        let trip = &mut self.members[unit].trip;
        let nap = (LONGEST_NAP / 2) << trip.despairs.min(2);
        (trip.tries, trip.strife, trip.despairs) = (0, 0, trip.despairs.saturating_add(1));
        self.put_to_rest(unit, rest, nap);
    }

    fn is_nearly_gathered(&self, unit: usize) -> bool {
        let (member, grid) = (&self.members[unit], self.grid());
        let steps = |slot| self.guides[slot].goal.crow_flight(grid, grid.pos(member.at as usize));
        member.today.need == Need::Nearby
            && member.group().and_then(steps).is_some_and(|it| it <= NEARLY)
    }

    fn put_to_rest(&mut self, unit: usize, rest: Rest, steps: u32) {
        let review_at = self.after(steps);
        let trip = &mut self.members[unit].trip;
        (trip.rest, trip.review_at) = (Some(rest), review_at);
    }
}
