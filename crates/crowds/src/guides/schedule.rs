//! Which charts are drawn in a tick.

use alloc::vec::Vec;
use core::cmp::Reverse;

use grid::Pos;

use super::survey::{Survey, Surveyor};
use super::{Guide, Guides, Slot, State, most_wholes};
use crate::Tile;
use crate::map::Walker;

/// The steps that a goal's units lose in traffic, all added up, before they look for another way.
const TOLERANCE: u64 = 48;
/// The steps for which a chart is kept before the traffic is looked at again.
const STEADY: u64 = 12;
/// The steps after which the traffic on a chart is too old to heed.
const MEMORY: u64 = 64;
/// Looking for ways round the traffic takes at most one part in so many of the work.
const TRAFFIC_SHARE: u64 = 8;

/// A unit that has a guide.
#[derive(Clone, Copy)]
pub(crate) struct User {
    pub(crate) slot: Slot,
    pub(crate) tile: Tile,
    /// Whether traffic has held it up on this trip.
    pub(crate) was_delayed: bool,
}

/// What the units need of their guides in this tick.
pub(crate) struct Demand<'a, Users, Traffic> {
    pub(crate) walkers: &'a [Walker],
    pub(crate) users: Users,
    /// Gives factors on the costs of crowded tiles.
    pub(crate) traffic: Traffic,
    pub(crate) now: u64,
    /// The ticks that a step takes.
    pub(crate) beat: u64,
    /// In tiles of a plain field.
    pub(crate) work: u64,
}

impl Guides {
    /// Draws the charts that are needed most, for as long as the work lasts.
    pub(crate) fn serve<Users, Traffic>(&mut self, demand: &Demand<Users, Traffic>)
    where
        Users: Iterator<Item = User> + Clone,
        Traffic: Fn() -> Vec<(Tile, u16)>,
    {
        let (grid, now) = (demand.walkers[0].grid(), demand.now);
        self.count_users(demand.users.clone(), now);
        self.pass_on_charts(now);
        let mut wholes = self.prune(grid, now);
        self.surveyors.resize_with(demand.walkers.len(), Surveyor::default);
        self.debt = self.debt.saturating_sub(demand.work);
        for slot in self.queue(now, demand.beat) {
            if self.debt >= demand.work {
                break;
            }
            let own = demand.users.clone().filter(|user| user.slot == slot);
            let users: Vec<Pos> = own.map(|user| grid.pos(user.tile as usize)).collect();
            let guide = &mut self.all[slot as usize];
            let is_troubled = guide.troubled_at == now;
            let shuns_traffic =
                guide.delay >= TOLERANCE * demand.beat || (guide.shuns_traffic && is_troubled);
            let traffic = if shuns_traffic { (demand.traffic)() } else { Vec::new() };
            // Half of the whole fields are kept for groups.
            let may_be_whole = wholes < most_wholes(grid) / if users.len() > 1 { 1 } else { 2 };
            let (walker, was_whole) = (&demand.walkers[guide.kind.index()], guide.is_whole());
            let survey =
                Survey { walker, users: &users, traffic: &traffic, may_be_whole, is_troubled };
            let work = self.surveyors[guide.kind.index()].draw(guide, &survey);
            wholes = wholes + usize::from(guide.is_whole()) - usize::from(was_whole);
            if guide.state == State::Fresh {
                self.calm_until = now.saturating_add(TRAFFIC_SHARE * work / demand.work);
            }
            guide.note_drawn(now, shuns_traffic);
            self.debt = self.debt.saturating_add(work);
        }
    }

    fn count_users(&mut self, users: impl Iterator<Item = User>, now: u64) {
        for user in users {
            let guide = &mut self[user.slot];
            if user.was_delayed {
                guide.troubled_at = now;
            }
            guide.used_at = now;
            guide.owed = guide.owed.saturating_add(match guide.state {
                State::Undrawn => 4,
                State::Stale => 1,
                State::Fresh => 0,
            });
        }
    }

    /// The guides in use whose charts are not fresh, and then one whose traffic has changed.
    fn queue(&self, now: u64, beat: u64) -> Vec<Slot> {
        let used = (0..).zip(&self.all).filter(|(_, guide)| guide.used_at == now);
        let due = used.clone().filter(|(_, guide)| guide.state != State::Fresh);
        let mut queue: Vec<_> = due.map(|(slot, _)| slot).collect();
        queue.sort_by_key(|&slot| Reverse(self[slot].owed));
        if now >= self.calm_until {
            let jammed = used.filter(|(_, guide)| guide.misjudges_traffic(now, beat));
            let worst = jammed.max_by_key(|(_, guide)| guide.delay.saturating_add(guide.age(now)));
            queue.extend(worst.map(|(slot, _)| slot));
        }
        queue
    }
}

impl Guide {
    const fn age(&self, now: u64) -> u64 {
        now.saturating_sub(self.drawn_at)
    }

    fn misjudges_traffic(&self, now: u64, beat: u64) -> bool {
        let is_jammed = self.delay >= TOLERANCE * beat && self.age(now) >= STEADY * beat;
        let is_outlived = self.shuns_traffic && self.age(now) >= MEMORY * beat;
        self.state == State::Fresh && (is_jammed || is_outlived)
    }

    /// A repair after an edit is no new look at the traffic, so it keeps the count of delays.
    fn note_drawn(&mut self, now: u64, shuns_traffic: bool) {
        if self.state != State::Stale || shuns_traffic {
            (self.drawn_at, self.delay) = (now, 0);
        }
        (self.state, self.owed, self.shuns_traffic) = (State::Fresh, 0, shuns_traffic);
    }
}
