//! Has the guides' charts drawn, and reads off them how each unit is doing.

use alloc::vec::Vec;

use super::member::{Gain, Member, Rest, Today};
use super::stage::Stage;
use crate::floor::Scene;
use crate::goal::Need;
use crate::guides::{Demand, Slot, User};
use crate::map::Walker;
use crate::{NEVER, Status, Tile, UNKNOWN};

/// The steps that a unit may lose in a row before it counts as held up.
const GRACE: u32 = 2;
/// Units contend for the places of their goal within so many steps of it.
const CONTEST: u32 = 32;
/// The factor on the cost of a tile whose unit does not move.
const STANDSTILL: u16 = 250;
/// The most that a queue makes a tile cost.
const LONGEST_WAIT: u32 = 32;
/// Fewer units than this that wait are not worth going round.
const HEAVY: usize = 16;

impl Stage {
    /// Draws charts for about `work` tiles of a plain field.
    pub(super) fn take_bearings(&mut self, work: u64) {
        let Self { walkers, members, now, beat, guides, .. } = self;
        let users = members.iter().filter_map(|member| {
            Some(User {
                slot: member.guide?,
                tile: member.at,
                was_delayed: member.trip.was_delayed,
            })
        });
        let traffic = || traffic(walkers, members, *beat);
        guides.serve(&Demand { walkers, users, traffic, now: *now, beat: (*beat).into(), work });
        for unit in 0..self.members.len() {
            self.find_lead(unit);
            self.note_progress(unit);
        }
    }

    /// The unit's guide, and how far that says it is.
    #[inline]
    fn read_chart(&self, unit: usize) -> Option<(Slot, u32)> {
        let (slot, at) = (self.members[unit].guide?, self.members[unit].at);
        Some((slot, self.guides[slot].distance_from(self.walker(unit), at)))
    }

    fn find_lead(&mut self, unit: usize) {
        let Some((slot, distance)) = self.read_chart(unit) else {
            return self.members[unit].today.distance = self.distance(unit, self.members[unit].at);
        };
        let (guide, member) = (&mut self.guides[slot], &mut self.members[unit]);
        if distance == UNKNOWN {
            guide.outdate();
        }
        member.today.excuse = match distance {
            _ if !guide.is_drawn() => Some(Status::Moving),
            UNKNOWN => Some(Status::Moving),
            NEVER if guide.is_barred() => Some(Status::GoalBarred),
            NEVER => Some(Status::Unreachable),
            _ => None,
        };
        if distance >= UNKNOWN {
            return self.members[unit].today.distance = self.distance(unit, self.members[unit].at);
        }
        (member.today.lead, member.today.distance) = (Some(slot), distance);
        if member.has_goal {
            (member.home, member.today.need) = (member.at, guide.goal.need());
        }
    }

    fn note_progress(&mut self, unit: usize) {
        let Member { ref trip, today: Today { distance, .. }, at, .. } = self.members[unit];
        let beats = |tile| tile != at && distance < self.distance(unit, tile);
        let gain = match beats(trip.best) {
            true if trip.record.is_none_or(beats) => Gain::Record,
            true => Gain::Recent,
            false => Gain::None,
        };
        let is_close = distance <= CONTEST * self.walker(unit).terrain().stride();
        let is_contested = self.is_contested(unit);
        let member = &mut self.members[unit];
        let is_contending = is_contested && is_close && member.is_under_way();
        let trip = &mut member.trip;
        trip.is_contested = is_contested;
        trip.strife = trip.strife.saturating_add(is_contending.into());
        trip.detour.pop_if(|next| *next == member.at);
        if distance == 0 && trip.detour.is_empty() {
            trip.rest = Some(Rest::There);
        } else if trip.rest == Some(Rest::There) {
            trip.rest = None;
        }
        member.count_tick(gain, self.now, self.beat);
        if member.is_under_way() && member.trip.stall > GRACE * self.beat {
            self.note_delay(unit);
        }
    }

    #[inline]
    fn is_contested(&self, unit: usize) -> bool {
        let today = &self.members[unit].today;
        match today.need {
            Need::OneOfSeveral => true,
            Need::ThisTile => today.lead.is_some_and(|slot| self.guides[slot].users > 1),
            Need::None | Need::Nearby => false,
        }
    }

    pub(super) fn note_delay(&mut self, unit: usize) {
        let member = &mut self.members[unit];
        member.trip.was_delayed = true;
        if let Some(slot) = member.today.lead {
            self.guides[slot].note_delay();
        }
    }
}

/// A factor for each crowded tile: about the steps that it takes to get across.
fn traffic(walkers: &[Walker], members: &[Member], beat: u32) -> Vec<(Tile, u16)> {
    let wait = |member: &Member| {
        let is_queueing = member.is_under_way() && !member.trip.has_arrived;
        Some(member.trip.stall / beat).filter(|&steps| is_queueing && steps > 0)
    };
    let is_heavy = members.iter().filter_map(wait).count() >= HEAVY;
    let factor = |member: &Member| match wait(member) {
        _ if member.is_fixed() => Some(STANDSTILL),
        // On average, a unit is half way through its wait.
        Some(steps) if is_heavy => Some((2 * steps.min(LONGEST_WAIT / 2)) as u16),
        _ => None,
    };
    let crowded = members.iter().filter_map(|member| Some((member, factor(member)?)));
    let tiles = crowded.flat_map(|(member, factor)| {
        walkers[member.kind.index()].body(member.at).map(move |tile| (tile, factor))
    });
    tiles.collect()
}
