//! Which charts are drawn in a tick.

use alloc::{borrow::Cow, vec::Vec};
use core::cmp::Reverse;

use grid::Pos;

use super::expedition::Expedition;
use super::survey::{Drawing, Survey, Surveyor, TRIFLE};
use super::{Guide, Guides, Slot, State, most_wholes};
use crate::map::Walker;
use crate::{Tile, UNKNOWN};

/// The steps that a goal's units lose in traffic, all added up, before they look for another way.
const TOLERANCE: u64 = 48;
/// The steps for which a chart is kept before the traffic is looked at again.
const STEADY: u64 = 12;
/// The steps after which the traffic on a chart is too old to heed.
const MEMORY: u64 = 64;
/// Tiles that open do not have a large chart repaired more often than once in so many steps.
const LAG: u64 = 8;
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
        self.count_users(demand);
        self.pass_on_charts(now);
        self.expedition.take_if(|it| self.all[it.slot as usize].used_at != now);
        self.prune(grid, now);
        self.surveyors.resize_with(demand.walkers.len(), Surveyor::default);
        self.debt = self.debt.saturating_sub(demand.work);
        self.go_on(demand);
        for slot in self.queue(now, demand.beat) {
            if self.debt >= demand.work {
                break;
            }
            self.draw(slot, demand);
            self.go_on(demand);
        }
    }

    fn draw<Users, Traffic>(&mut self, slot: Slot, demand: &Demand<Users, Traffic>)
    where
        Users: Iterator<Item = User> + Clone,
        Traffic: Fn() -> Vec<(Tile, u16)>,
    {
        let mut survey = self.survey(slot, demand);
        let guide = &mut self.all[slot as usize];
        survey.shuns_traffic =
            guide.delay >= TOLERANCE * demand.beat || (guide.shuns_traffic && survey.is_troubled);
        if survey.shuns_traffic {
            survey.traffic = (demand.traffic)();
        }
        let (Drawing { work, left }, is_for_traffic) =
            (self.surveyors[guide.kind.index()].draw(guide, &survey), guide.state == State::Fresh);
        if is_for_traffic {
            let work = work + left.as_ref().map_or(0, |_| survey.toil());
            self.calm_until = demand.now.saturating_add(TRAFFIC_SHARE * work / demand.work);
        }
        match left {
            Some(places) => self.expedition = Some(Expedition::new(slot, &survey, places)),
            None => guide.note_drawn(demand.now, survey.shuns_traffic),
        }
        self.debt = self.debt.saturating_add(work);
    }

    /// Goes on with the expedition, if there is one, for as long as the work lasts.
    fn go_on<Traffic>(&mut self, demand: &Demand<impl Iterator<Item = User> + Clone, Traffic>) {
        while let Some(expedition) = self.expedition.as_mut().filter(|_| self.debt < demand.work) {
            self.debt += Expedition::TOIL;
            let Some(field) = expedition.advance() else { continue };
            let Expedition { slot, outcome, shuns_traffic, .. } = *expedition;
            let (survey, guide) = (self.survey(slot, demand), &mut self.all[slot as usize]);
            self.debt += survey.chart(guide, Cow::Owned(field));
            guide.note_drawn(demand.now, shuns_traffic);
            (guide.state, self.expedition) = (outcome, None);
        }
    }

    /// What the guide in `slot` needs, traffic apart.
    fn survey<'a, Traffic>(
        &self,
        slot: Slot,
        demand: &Demand<'a, impl Iterator<Item = User> + Clone, Traffic>,
    ) -> Survey<'a> {
        let (guide, walker) = (&self[slot], &demand.walkers[self[slot].kind.index()]);
        let own = demand.users.clone().filter(|user| user.slot == slot);
        let users: Vec<Pos> = own.map(|user| walker.grid().pos(user.tile as usize)).collect();
        // Half of the whole fields are kept for groups.
        let room = most_wholes(walker.grid()) / if users.len() > 1 { 1 } else { 2 };
        let wholes = self.all.iter().filter(|guide| guide.is_whole()).count();
        Survey {
            walker,
            users,
            traffic: Vec::new(),
            shuns_traffic: false,
            may_be_whole: guide.is_whole() || wholes < room,
            is_troubled: guide.troubled_at == demand.now,
            work: demand.work,
        }
    }

    fn count_users<Traffic>(
        &mut self,
        demand: &Demand<impl Iterator<Item = User> + Clone, Traffic>,
    ) {
        let (now, is_small) = (demand.now, demand.walkers[0].grid().area() as u64 <= TRIFLE);
        let lag = if is_small { 0 } else { LAG * demand.beat };
        for user in demand.users.clone() {
            let guide = &mut self[user.slot];
            if (guide.is_dated && now.saturating_sub(guide.revised_at) >= lag)
                || (guide.may_fall_short()
                    && guide.distance_from(&demand.walkers[guide.kind.index()], user.tile)
                        >= UNKNOWN)
            {
                guide.outdate();
            }
            if user.was_delayed {
                guide.troubled_at = now;
            }
            guide.users = if guide.used_at == now { guide.users + 1 } else { 1 };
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
        (self.is_dated, self.revised_at) = (false, now);
    }
}
