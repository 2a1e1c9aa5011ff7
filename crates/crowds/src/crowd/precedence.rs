//! In which order the units choose.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::member::Member;
use super::stage::Stage;
use crate::floor::{Floor, Scene};

/// The steps for which a unit pushes in vain before it lets the other out first.
const PATIENCE: u32 = 1;

#[derive(Clone, Debug, Default)]
pub(super) struct Precedence {
    /// For each guide, the highest rank among its units.
    ranks: Vec<u64>,
    queue: Vec<Place>,
}

/// A unit that wants to move, with what decides its place in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    rank: Reverse<u64>,
    distance: u32,
    own_rank: Reverse<u64>,
    unit: usize,
}

impl Precedence {
    /// Lets all choose who want to move. Peers share a rank and choose from the front to the back,
    /// which takes them through a door in one file.
    pub(super) fn take_turns(&mut self, stage: &mut Stage, floor: &mut Floor) {
        self.line_up(stage);
        self.queue.iter().for_each(|place| floor.take_turn(stage, place.unit));
        for &Place { rank: Reverse(rank), unit, .. } in &self.queue {
            let member = &mut stage.members[unit];

            member.trip.thwarted =
                if floor.is_thwarted(unit) { member.trip.thwarted.saturating_add(1) } else { 0 };
            if member.trip.thwarted > PATIENCE * stage.beat {
                stage.let_out(floor, unit, rank);
            }
        }
    }

    fn line_up(&mut self, stage: &Stage) {
        self.ranks.clear();
        self.ranks.resize(stage.guides.slots(), 0);
        let under_way = stage.members.iter().enumerate().filter(|(_, it)| it.is_under_way());
        for (_, member) in under_way.clone() {
            if let Some(slot) = member.group() {
                self.ranks[slot as usize] = self.ranks[slot as usize].max(member.rank());
            }
        }
        self.queue.clear();
        for (unit, member) in under_way.filter(|&(_, it)| it.is_ready() && !it.today.is_drilled) {
            let shared = member.group().map_or(member.rank(), |slot| self.ranks[slot as usize]);
            let (rank, own_rank) = (Reverse(shared), Reverse(member.rank()));
            self.queue.push(Place { rank, distance: member.today.distance, own_rank, unit });
        }
        self.queue.sort_unstable();
    }
}

impl Member {
    /// A goal, then priority, then seniority, then the guide. The last bits are left for lending.
    fn rank(&self) -> u64 {
        let priority = match self.today.priority {
            _ if !self.has_goal => 0,
            // Or it would push back at once whoever it has made way for.
            _ if self.trip.has_arrived => 1,
            priority => 1 + u64::from(priority),
        };
        let (seniority, guide) = (!(self.trip.since as u32), self.today.lead.unwrap_or(0) as u16);
        let own = priority << 54 | u64::from(seniority) << 22 | u64::from(guide) << 6;
        own.max(self.trip.lent_rank)
    }
}

impl Stage {
    /// Lends `rank` to the strangers that `unit` cannot push, since they may be cornered.
    fn let_out(&mut self, floor: &Floor, unit: usize, rank: u64) {
        let ahead = self.downhill(unit).flat_map(|origin| self.body(unit, origin));
        let holders = ahead.filter_map(|tile| floor.holder(tile));
        let mut strangers = holders.filter(|&other| other != unit && !self.are_alike(unit, other));
        let cornered = strangers.find(|&other| {
            let member = &self.members[other];
            member.is_under_way() && member.rank() <= rank
        });
        drop(strangers);
        self.members[unit].trip.thwarted = 0;
        if let Some(trip) = cornered.map(|other| &mut self.members[other].trip) {
            (trip.lent_rank, trip.thwarted) = (rank.saturating_add(1), 0);
        }
    }
}
