//! Takes a trip through the searches that it needs, a little at a time, so that it can pause anywhere.

mod detour;
mod ends;
mod estimate;
mod frontier;
mod line;
mod march;
mod marching;
mod nearest;
mod probe;
mod request;
mod seeking;
mod shortlist;
mod trace;
mod trail;

use alloc::{boxed::Box, vec::Vec};

use grid::Pos;

use crate::aids::Aids;
use crate::cells::Cells;
use crate::error::Error;
use crate::jumps::Jumps;
use crate::map::{Chart, Flow, Ground, Sheet};
use crate::route::Route;
use crate::turns::Halts;
use ends::Ends;
pub(crate) use ends::{End, end_at};
use estimate::Estimate;
use frontier::Frontier;
pub(crate) use frontier::Scene;
use march::March;
use nearest::Nearest;
use probe::Probe;
pub(crate) use request::{Request, copy_on_map};
use shortlist::Shortlist;
use trace::Trace;
use trail::Trail;
pub(crate) use trail::{Stop, Stride};

/// A search goes on from so many tiles between the turns of a probe, which gets an eighth as many.
const STINT: u64 = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    #[default]
    Idle,
    /// Searching by jump points.
    Leaping,
    /// Searching by cells.
    Crossing,
    /// Searching by tiles.
    Seeking,
    /// Following the route that has been found by tiles, at this cost.
    Tracing(u32),
    /// Searching by turns or bends.
    Marching,
    /// Looking around the goals for the nearest places that may be in reach.
    Looking,
    /// Choosing them from the shore of the start's island, from this row on.
    Combing(i32),
    /// Choosing them from the shore of all that the probe has flooded, from this tile of it on.
    Sifting(usize),
    /// Choosing them from all that is within the budget, with the label of the best so far.
    Flooding(usize),
    Found,
    NoWay,
    Overflowed,
}

impl Phase {
    #[inline]
    pub(crate) const fn is_under_way(self) -> bool {
        !matches!(self, Self::Idle | Self::Found | Self::NoWay | Self::Overflowed)
    }
}

/// How far one search has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Paused,
    Found(u32),
    /// There is no way, unless the budget has cut it off.
    Exhausted {
        is_cut: bool,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    pub(crate) phase: Phase,
    pub(crate) request: Request,
    pub(crate) route: Route,
    /// Whether the map has been edited since it began, so that its route may no longer hold.
    pub(crate) is_stale: bool,
    pub(crate) jumps: Jumps,
    /// Only a prepared finder has them.
    pub(crate) cells: Option<Box<Cells>>,
    /// The positions that it heads for: at the goals, or after a detour near them.
    arrivals: Vec<Pos>,
    detours: u32,
    ends: Ends,
    shortlist: Shortlist,
    estimate: Estimate,
    sheet: Sheet,
    frontier: Frontier,
    march: March,
    probe: Probe,
    /// The work that has been done since the probe's last turn.
    stint: u64,
    nearest: Nearest,
    trace: Trace,
    stops: Vec<Stop>,
    trail: Trail,
}

impl Search {
    /// Sets out on the request.
    #[inline]
    pub(crate) fn restart(&mut self, ground: &impl Ground, aids: &Aids) {
        (self.detours, self.stint, self.is_stale) = (0, 0, false);
        self.route.start(self.request.start);
        if !self.request.is_plain() {
            self.begin_march(ground, aids);
        } else if !self.go_straight(ground) {
            self.shortlist.start(ground, self.request.start, &self.request.goals);
            self.head_for_goals(ground, aids);
        }
    }

    /// Goes on from at most `work` tiles, which it counts down. Says whether there is a route once
    /// that is known.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        ground: &impl Ground,
        aids: &Aids,
        halts: &Halts,
        work: &mut u64,
    ) -> Result<Option<bool>, Error> {
        loop {
            match self.phase {
                Phase::Idle => return Err(Error::NotBegun),
                Phase::Overflowed => return Err(Error::Overflow),
                Phase::Found => return Ok(Some(true)),
                Phase::NoWay => return Ok(Some(false)),
                _ if *work == 0 => return Ok(None),
                Phase::Leaping => self.leap(ground, aids, work),
                Phase::Crossing => self.cross(ground, aids, work),
                Phase::Seeking => self.seek(ground, aids, work),
                Phase::Tracing(total) => self.retrace(ground, aids, total, work),
                Phase::Marching => self.march_on(ground, aids, halts, work),
                Phase::Looking => self.look(ground, aids, work),
                Phase::Combing(row) => self.comb(ground, aids, row, work),
                Phase::Sifting(next) => self.sift(ground, aids, next, work),
                Phase::Flooding(best) => self.flood(ground, aids, halts, best, work),
            }
        }
    }

    /// A straight line that costs the least conceivable needs no search. Says whether there is one.
    #[inline]
    fn go_straight(&mut self, ground: &impl Ground) -> bool {
        let Request { start, budget, .. } = self.request;
        let &[goal] = &self.request.goals[..] else { return false };
        let least = ground.lattice().least_cost(start, goal) * u64::from(ground.cheapest_tile());
        let is_open = least <= budget.min(frontier::DEAREST).into()
            && ground.links().is_empty()
            && ground.fits(start)
            && self.trail.add_line(ground, goal, least as u32, &mut self.route.tiles);
        if is_open {
            self.publish(least);
        }
        is_open
    }

    /// Counts `done` towards a stint. Says whether that has shown the two ends not to be joined.
    fn is_parted(&mut self, ground: &impl Ground, aids: &Aids, done: u64) -> bool {
        self.stint += done;
        if self.stint < STINT {
            return false;
        }
        self.stint = 0;
        let Ends { outsets, finishes, .. } = &self.ends;
        let (from, to) = match self.phase {
            Phase::Marching => ((&finishes[..], Flow::Backwards), outsets),
            _ => ((&outsets[..], Flow::Forwards), finishes),
        };
        if exact_chart(ground, aids).is_some()
            || self.probe.has_met
            || !self.probe.advance(ground, &mut self.sheet, from, STINT / 8)
        {
            return false;
        }
        self.probe.has_met = Probe::holds_any(&self.sheet, to);
        !self.probe.has_met
    }

    #[inline]
    fn publish(&mut self, cost: u64) {
        (self.route.cost, self.route.arrives) = (cost as u32, self.detours == 0);
        self.phase = if cost > frontier::DEAREST.into() { Phase::Overflowed } else { Phase::Found };
    }
}

/// The chart, if its islands say just what is in reach.
#[inline]
fn exact_chart<'a>(ground: &'a impl Ground, aids: &Aids) -> Option<&'a Chart> {
    ground.chart().filter(|chart| aids.islands.is_some() && chart.is_two_way())
}
