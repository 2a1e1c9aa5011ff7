//! When a unit looks for a detour, when it gives up and rests, and when it wakes again.

use super::member::{Member, Rest};
use super::obstacle::Obstacle;
use super::scout::Scout;
use super::stage::Stage;
use crate::dice::scatter;
use crate::floor::Floor;
use crate::goal::Need;

/// The tiles that the scout may see in a tick, and one more for each unit.
const SCOUTING: usize = 1500;
/// The least and the most steps between a blocked unit's looks for a way.
const NAP: (u32, u32) = (4, 128);
/// A group has gathered within so many steps of its place, whatever stands on that.
const HEART: u32 = 2;
/// A unit is nearly at its group's place within so many steps as the crow flies.
const NEARLY: u32 = 8;
/// After so many tries that have brought it no nearer, a unit takes a long rest: one that is
/// nearly at its group's place, and any other.
const VAIN_TRIES: (u32, u32) = (4, 48);

impl Stage {
    /// Finds a detour or a rest for each unit that has nothing but obstacles ahead.
    pub(super) fn review(&mut self, floor: &Floor, scout: &mut Scout) {
        let count = self.members.len();
        let (first, mut scouting) = (scatter(self.now) % count.max(1) as u64, SCOUTING + count);
        for unit in (first as usize..count).chain(0..first as usize) {
            if self.needs_detour(floor, unit) && scouting > 0 {
                if self.despairs(unit) || !self.take_detour(floor, scout, unit) {
                    self.give_up(floor, unit);
                }
                scouting = scouting.saturating_sub(scout.tiles_seen());
            }
        }
    }

    /// It also wakes a unit whose way has cleared.
    #[inline]
    fn needs_detour(&mut self, floor: &Floor, unit: usize) -> bool {
        let member = &self.members[unit];
        if !member.is_ready()
            || member.trip.rest == Some(Rest::There)
            || self.keeps_detour(floor, unit)
        {
            return false;
        }
        let Member { trip, today, .. } = &self.members[unit];
        // Once it has gathered it only steps onto free tiles, or groups that overlap would never rest.
        if today.need == Need::Nearby && trip.has_arrived {
            self.members[unit].trip.rest = Some(Rest::Gathered);
        }
        let rest = self.members[unit].trip.rest;
        let is_clear = |obstacle: Obstacle| match rest {
            Some(Rest::Gathered) => obstacle == Obstacle::None,
            _ if self.despairs(unit) => obstacle == Obstacle::None,
            _ => obstacle.is_passing_or_none(),
        };
        if self.ahead(floor, unit).any(is_clear) {
            self.members[unit].trip.rest = None;
            return false;
        }
        match rest {
            None => self.members[unit].today.distance > 0,
            Some(Rest::Blocked) => self.is_due_to_look(floor, unit),
            Some(_) => false,
        }
    }

    /// Of a queue, only those at the front look again. The others wake when those move.
    fn is_due_to_look(&mut self, floor: &Floor, unit: usize) -> bool {
        if self.ahead(floor, unit).any(|obstacle| obstacle == Obstacle::Fixed) {
            self.note_delay(unit);
        }
        let is_queue = |obstacle| match obstacle {
            Obstacle::Peer(other) => self.members[other].trip.rest == Some(Rest::Blocked),
            _ => false,
        };
        self.now >= self.members[unit].trip.review_at && !self.ahead(floor, unit).all(is_queue)
    }

    fn despairs(&self, unit: usize) -> bool {
        let member = &self.members[unit];
        member.trip.tries >= VAIN_TRIES.1
            || (member.trip.tries >= VAIN_TRIES.0 && self.is_nearly_gathered(member))
    }

    fn is_nearly_gathered(&self, member: &Member) -> bool {
        let pos = self.grid().pos(member.at as usize);
        let steps =
            member.group().and_then(|slot| self.guides[slot].goal.crow_flight(self.grid(), pos));
        member.today.need == Need::Nearby && steps.is_some_and(|steps| steps <= NEARLY)
    }

    fn give_up(&mut self, floor: &Floor, unit: usize) {
        if self.ahead(floor, unit).any(|obstacle| obstacle == Obstacle::Dawdler) {
            return;
        }
        let (member, is_at_dead_end) = (&self.members[unit], self.downhill(unit).next().is_none());
        if let Some(slot) = member.today.lead.filter(|_| is_at_dead_end) {
            return self.guides[slot].outdate();
        }
        let nap = if self.despairs(unit) {
            NAP.1
        } else {
            (member.trip.rested_for / self.beat).clamp(NAP.0, NAP.1)
        };
        let (rest, review_at) = (self.kind_of_rest(floor, unit), self.after(nap));
        let trip = &mut self.members[unit].trip;
        (trip.rest, trip.review_at) = (Some(rest), review_at);
    }

    fn kind_of_rest(&self, floor: &Floor, unit: usize) -> Rest {
        let member = &self.members[unit];
        let has_arrived = |obstacle| match obstacle {
            Obstacle::Peer(other) | Obstacle::Stranger(other) => {
                self.members[other].need_to_stay() != Need::None
            }
            _ => false,
        };
        let is_at_heart = member.today.distance <= HEART * self.walker(unit).terrain().stride();
        let has_gathered = member.today.need == Need::Nearby
            && (is_at_heart || self.ahead(floor, unit).any(has_arrived));
        if has_gathered { Rest::Gathered } else { Rest::Blocked }
    }

    /// What is on each tile that would bring `unit` nearer.
    #[inline]
    fn ahead(&self, floor: &Floor, unit: usize) -> impl Iterator<Item = Obstacle> {
        self.downhill(unit).map(move |tile| self.obstacle(floor, unit, tile))
    }
}
