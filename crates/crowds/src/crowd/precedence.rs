//! In which order the units choose.

use alloc::vec::Vec;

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

/// A unit that wants to move, under what decides its turn. It is packed, so that it sorts quickly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place(u128);

impl Place {
    /// The highest rank comes first, then the nearest to its goal, then the most urgent.
    fn new(rank: u64, member: &Member, unit: usize) -> Self {
        let urgency = u32::from(member.today.priority).saturating_add(member.trip.stall).min(0xff);
        let turn = member.today.distance.min(0xff_ffff) << 8 | (0xff - urgency);
        Self(u128::from(!rank) << 64 | u128::from(turn) << 32 | unit as u128)
    }

    const fn rank(self) -> u64 {
        !(self.0 >> 64) as u64
    }

    const fn unit(self) -> usize {
        self.0 as u32 as usize
    }
}

impl Precedence {
    /// Lets all choose who want to move. Peers share a rank and choose from the front to the back,
    /// which takes them through a door in one file.
    pub(super) fn take_turns(&mut self, stage: &mut Stage, floor: &mut Floor) {
        self.line_up(stage);
        self.queue.iter().for_each(|place| floor.take_turn(stage, place.unit()));
        for place in &self.queue {
            let unit = place.unit();
            let member = &mut stage.members[unit];

            member.trip.thwarted =
                if floor.is_thwarted(unit) { member.trip.thwarted.saturating_add(1) } else { 0 };
            if member.trip.thwarted > PATIENCE * stage.beat {
                stage.let_out(floor, unit, place.rank());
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
            let rank =
                member.group().map_or_else(|| member.rank(), |slot| self.ranks[slot as usize]);

            self.queue.push(Place::new(rank, member, unit));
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
