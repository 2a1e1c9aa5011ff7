//! A search from the start, for what depends on how the unit got to a tile: turns and bends.
//!
//! Each way to a tile is a label, and is kept unless another beats it. Earlier is better where the
//! unit can wait. Where it cannot, a later way with more points left is kept too.

use alloc::vec::Vec;

use grid::Pos;
use grid::search::Queue;

use super::ends::End;
use super::estimate::Estimate;
use super::request::Request;
use crate::map::{Flag, Flow, Ground, Node, Sheet, directions};
use crate::reach::{NO_VISIT, Visit};
use crate::turns::{Clock, Halts};

/// The heading at the start and after a link, from which no step bends.
const NO_HEADING: u8 = 8;

#[derive(Clone, Copy, Debug)]
struct Label {
    node: Node,
    /// The label before it at its tile.
    rival: u32,
    heading: u8,
    may_stop: bool,
    is_beaten: bool,
}

/// How the time that is left to go is bounded.
#[derive(Clone, Copy, Debug, Default)]
enum Outlook {
    #[default]
    Blind,
    ByCost,
    /// Each step gains at most `gain` of the estimate, and costs at least `price`.
    BySteps {
        gain: u32,
        price: u32,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct March {
    /// Where and when each label is.
    pub(super) visits: Vec<Visit>,
    labels: Vec<Label>,
    queue: Queue,
    clock: Option<Clock>,
    bend: u32,
    limit: u32,
    estimate: Estimate,
    outlook: Outlook,
    /// The goals at which the unit does not fit, in order.
    blocked_goals: Vec<Pos>,
}

/// What a march has come to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pace {
    /// The label of this number is the best way to stop at its tile.
    Stop(usize),
    Passing,
    Ended,
}

/// A step that may be taken from a label.
#[derive(Clone, Copy)]
struct Stride {
    to: Node,
    price: u32,
    heading: u8,
}

impl March {
    /// Sets out for everywhere.
    pub(super) fn start(&mut self, ground: &impl Ground, sheet: &mut Sheet, request: &Request) {
        (self.clock, self.bend, self.outlook) = (request.clock, request.bend, Outlook::Blind);
        self.limit = request.clock.map_or(request.budget, Clock::limit);
        self.blocked_goals.clear();
        self.visits.clear();
        self.labels.clear();
        self.queue.clear();
        sheet.clear();
        let (pos, time) = (request.start, request.clock.map_or(0, Clock::start));
        let stride = Stride { to: sheet.node(ground, pos), price: 0, heading: NO_HEADING };
        self.add(sheet, Visit { pos, time, cost: 0, before: NO_VISIT }, stride, true, 0);
    }

    /// Heads for `arrivals`, which are in order, by way of `finishes`.
    pub(super) fn aim(&mut self, ground: &impl Ground, arrivals: &[Pos], finishes: &[End]) {
        self.blocked_goals.extend(arrivals.iter().filter(|&&pos| !ground.fits(pos)));
        self.estimate.aim(ground, Flow::Forwards, finishes.iter().map(|end| End::at(end.pos)));
        let [straight, .., diagonal] =
            ground.lattice().lengths.map(|it| it * u32::from(ground.cheapest_tile()));
        self.outlook = if !self.clock.is_some_and(Clock::is_lenient) {
            Outlook::ByCost
        } else if ground.links().is_empty() {
            Outlook::BySteps { gain: straight.max(diagonal), price: straight.min(diagonal) }
        } else {
            Outlook::Blind
        };
    }

    /// Goes on from the next label.
    #[inline]
    pub(super) fn advance(
        &mut self,
        ground: &impl Ground,
        sheet: &mut Sheet,
        halts: &Halts,
    ) -> Pace {
        let mut queued = core::iter::from_fn(|| self.queue.pop()).map(|(_, number)| number);
        let Some(number) = queued.find(|&it| !self.labels[it].is_beaten) else {
            return Pace::Ended;
        };
        let label = self.labels[number];
        if number == 0 || sheet.fits(label.node) {
            self.expand(ground, sheet, halts, number);
        }
        if label.may_stop && sheet.raise(label.node, Flag::Settled) {
            Pace::Stop(number)
        } else {
            Pace::Passing
        }
    }

    #[inline]
    fn expand(&mut self, ground: &impl Ground, sheet: &mut Sheet, halts: &Halts, number: usize) {
        let (lattice, label, Visit { pos, time, .. }) =
            (ground.lattice(), self.labels[number], self.visits[number]);
        let around = sheet.around(ground, label.node, pos);
        let mut ways = sheet.past_corners(ground, &around);
        if self.blocked_goals.is_empty() {
            ways &= around.sift(|next| sheet.marks[next as usize] > time.min(u32::MAX - 1));
        }
        for way in directions(ways) {
            let to = around.nodes[way % 8];
            let toll =
                if lattice.has_edges { ground.toll(pos, way, sheet.pos(to)) } else { Some(0) };
            let factor = if sheet.fits(to) {
                sheet.costs[to as usize]
            } else {
                ground.entry_cost(sheet.pos(to))
            };
            let bend = if label.heading == NO_HEADING || label.heading == way as u8 {
                0
            } else {
                self.bend
            };
            if let Some(toll) = toll {
                let price = (lattice.lengths[way % 8] * u32::from(factor))
                    .saturating_add(toll)
                    .saturating_add(bend);
                let heading = if self.bend == 0 { NO_HEADING } else { way as u8 };
                self.offer(ground, sheet, halts, number, Stride { to, price, heading });
            }
        }
        for hop in ground.links().at(pos, Flow::Forwards) {
            let stride =
                Stride { to: sheet.node(ground, hop.far), price: hop.cost, heading: NO_HEADING };
            self.offer(ground, sheet, halts, number, stride);
        }
    }

    /// Takes a step at once, and in the next turn if that may be of use.
    #[inline]
    fn offer(
        &mut self,
        ground: &impl Ground,
        sheet: &mut Sheet,
        halts: &Halts,
        from: usize,
        stride: Stride,
    ) {
        let (last, pos) = (self.visits[from], sheet.pos(stride.to));
        if !sheet.fits(stride.to) && self.blocked_goals.binary_search(&pos).is_err() {
            return;
        }
        let (cost, before) = (last.cost.saturating_add(stride.price), from as u32);
        let Some(clock) = self.clock else {
            return self.weigh(
                ground,
                sheet,
                Visit { pos, time: cost, cost, before },
                stride,
                true,
            );
        };
        let (ends_turn, may_stop) =
            (halts.ends_turn(last.pos, pos), pos == self.visits[0].pos || halts.may_stop(pos));
        let now = (last.time, clock.left(last.time));
        let later = self.labels[from].may_stop.then(|| clock.next_turn(now.0, now.1));
        for (time, left) in [now].into_iter().chain(later) {
            let Some(charge) = clock.charge(left, stride.price) else { continue };
            let time = time.saturating_add(if ends_turn { left } else { charge });
            self.weigh(ground, sheet, Visit { pos, time, cost, before }, stride, may_stop);
            if may_stop {
                break;
            }
        }
    }

    /// Adds a label, unless it is too late or another beats it.
    #[inline]
    fn weigh(
        &mut self,
        ground: &impl Ground,
        sheet: &mut Sheet,
        visit: Visit,
        stride: Stride,
        may_stop: bool,
    ) {
        let node = stride.to as usize;
        let is_labelled = sheet.has(stride.to, Flag::Labelled);
        if visit.time > self.limit
            || is_labelled
                && sheet.fits(stride.to)
                && visit.time >= sheet.marks[node]
                && sheet.marks[node] < u32::MAX
        {
            return;
        }
        let has_as_much = |one: u32, other: u32| {
            may_stop || self.clock.is_none_or(|it| it.left(one) >= it.left(other))
        };
        let mut rival = if is_labelled { sheet.parents[node] } else { NO_VISIT };
        while let Some(label) = self.labels.get_mut(rival as usize) {
            let time = self.visits[rival as usize].time;
            if label.heading == stride.heading && !label.is_beaten {
                if time <= visit.time && has_as_much(time, visit.time) {
                    return;
                }
                label.is_beaten = visit.time <= time && has_as_much(visit.time, time);
            }
            rival = label.rival;
        }
        let bound = if sheet.fits(stride.to) { self.bound(ground, visit) } else { visit.time };
        if bound <= self.limit {
            self.add(sheet, visit, stride, may_stop, bound);
        }
    }

    #[inline]
    fn add(&mut self, sheet: &mut Sheet, visit: Visit, stride: Stride, may_stop: bool, bound: u32) {
        let (Stride { to: node, heading, .. }, number) = (stride, self.labels.len());
        let before = core::mem::replace(&mut sheet.parents[node as usize], number as u32);
        let rival = if sheet.raise(node, Flag::Labelled) { NO_VISIT } else { before };
        // No way that gets here at the time of the mark or later is of any use, whatever its heading.
        if may_stop && (self.bend == 0 || self.clock.is_none()) {
            let mark = &mut sheet.marks[node as usize];
            *mark = visit.time.saturating_add(self.bend).min(*mark);
        }
        self.labels.push(Label { node, rival, heading, may_stop, is_beaten: false });
        self.visits.push(visit);
        self.queue.push(bound.max(self.queue.level()), number);
    }

    /// No route by way of `visit` arrives earlier.
    #[inline]
    fn bound(&self, ground: &impl Ground, visit: Visit) -> u32 {
        let left = || self.estimate.by_beacons(ground, visit.pos) as u32;
        match (self.outlook, self.clock) {
            (Outlook::ByCost, _) => visit.time.saturating_add(left()),
            (Outlook::BySteps { gain, price }, Some(clock)) => {
                clock.after(visit.time, left().div_ceil(gain), price)
            }
            _ => visit.time,
        }
    }
}
